"""`compare` and /compare in a referee's games: more seats, costs as scores, and no seed."""
import pytest

from refereeing import add_sums, adder
from serving import Server

QUICK = ("--set", "turn-ms=60000", "--set", "first-turn-ms=60000", "--seed", 1)
LOWER = ("--lower-is-better",)


def lineups(sensei):
    return [tuple(player["bot"] for player in game["players"]) for game in sensei.json("games")]


@pytest.mark.parametrize("seats, method, games", [
    (2, "pairs", [("low", "high"), ("high", "low")]),
    (3, "shares", [("low", "high", "low"), ("high", "low", "high")]),
])
def test_two_versions_fill_the_seats_and_are_judged_by_rank(sensei, seats, method, games):
    add_sums(sensei, "--turns 1", seats=seats, more=LOWER)
    report = sensei.json("compare", "sums", adder(sensei, "low", 1), adder(sensei, "high", 2),
                         *QUICK, "--seeds", 2)
    assert sorted(lineups(sensei)) == sorted(2 * games)
    assert (report["method"], report["seeds"], report["won"]) == (method, 2, 2)
    assert report["difference"] > 0 and report["worst"][0]["difference"] > 0
    with Server(sensei) as server:
        shared = server.json("/compare", a="high", b="low")["shared"]
        assert (shared["lost"], shared["a_mean"], shared["b_mean"]) == (2, 2, 1)
        assert shared["difference"] == pytest.approx(-report["difference"])


def test_opponents_fill_the_other_seats(sensei):
    add_sums(sensei, "--turns 1", seats=3)
    new, old, weak, strong = (adder(sensei, *bot) for bot in
                              (("new", 3), ("old", 2), ("weak", 1), ("strong", 3)))
    report = sensei.json("compare", "sums", new, old, "--against", weak, "--against", strong,
                         *QUICK, "--seeds", 1)
    tables = [(own, "weak", "strong") for own in ("new", "old")]
    assert sorted(lineups(sensei)) == sorted(table[turn:] + table[:turn]
                                             for table in tables for turn in range(3))
    assert [(row["bot"], row["candidate_share"], row["baseline_share"])
            for row in report["opponents"]] == [("weak", 1, 1), ("strong", 0.5, 0)]


def test_an_unseeded_solo_game_of_costs_has_no_seeds_to_show(sensei):
    add_sums(sensei, "--turns 1", seats=1, seeded=False, more=LOWER)
    low, test = adder(sensei, "low", 1), (*QUICK, "--seeds", 2, "--margin", 1, "--cap", 9)
    out = sensei("compare", "sums", low, adder(sensei, "high", 4), *test).stdout
    assert "+3" in out and "a gain is a lower score" in out
    assert "cannot be seeded" in out and "Worst seeds" not in out
    with Server(sensei) as server:
        shared = server.json("/compare", a="high", b="low")["shared"]
        assert (shared["difference"], shared["paired"], shared["by_seed"]) == (-3, False, [])
        text = server.page("/compare", a="high", b="low").text
        assert "not paired" in text and "Worst seeds" not in text
    broken = adder(sensei, "broken", 0, "sys.exit(1)")
    assert sensei.json("compare", "sums", broken, low, *test)["lost"] == 2, "its -1 is no low cost"
    assert "played alone" in sensei.refusal("compare", "sums", low, "high", "--against", broken)
