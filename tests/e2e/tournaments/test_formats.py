import collections
import re

import pytest

from harness import plugin
from serving import AMPLE_TIME

# For tests that depend on who wins.
REPEATABLE = ("--seed", 1, *AMPLE_TIME)


def meetings(sensei, round=1):
    """How often each ordered pair of bots met."""
    return collections.Counter("".join(player["bot"] for player in game["players"])
                               for game in sensei.json("games") if game["round"] == round)


def from_both_seats(*pairs, seeds=2):
    return {order: seeds for pair in pairs for order in (pair, pair[::-1])}


def ranks(sensei):
    return [(row["rank"], row["bot"]) for row in sensei.json("standings")]


def test_in_a_round_robin_every_pair_plays_each_seed_from_both_seats(sensei):
    sensei("run", "royale", "a=idle", "b=rush", "c=rush", "--seeds", 2, *REPEATABLE)
    assert meetings(sensei) == from_both_seats("ab", "ac", "bc")
    first, second, last = sensei.json("standings")
    assert ranks(sensei) == [(1, "b"), (1, "c"), (3, "a")]
    assert first["low"] < first["rating"] < first["high"] and first["close_to_next"]
    assert (last["wins"], last["losses"], last["prior_bound"]) == (0, 8, True)
    assert first["rating"] + second["rating"] + last["rating"] == pytest.approx(0, abs=1e-3)
    assert "C  a@1  0-0-4  0-0-4      ." in sensei("standings").stdout


def test_in_a_gauntlet_the_first_bot_meets_the_rest(sensei):
    sensei("run", "royale", "a=rush", "b=idle", "c=idle", "--seeds", 2, "--format", "gauntlet",
           "--name", "g")
    sensei("run", "royale", "d=idle", "--name", "g")
    assert meetings(sensei) == from_both_seats("ab", "ac", "ad")


def test_a_gauntlet_among_versions_of_one_bot_is_no_round_robin(sensei):
    def pairs():
        return {tuple(sorted(player["version"] for player in game["players"]))
                for game in sensei.json("games")}

    (sensei.folder / "my.sh").write_text("#!/bin/sh\n")
    (sensei.folder / "my.sh").chmod(0o755)
    gauntlet = ("run", "royale", "--format", "gauntlet", "--seeds", 1)
    sensei(*gauntlet, "./my.sh:a=1", "./my.sh:a=2", "./my.sh:a=3")
    assert pairs() == {(1, 2), (1, 3)}
    sensei(*gauntlet, "my@3", "my@1", "my@2", "--name", "newest")
    (sensei.folder / "my.sh").write_text("#!/bin/sh\nexit\n")
    sensei(*gauntlet, "./my.sh", "--name", "newest")
    assert pairs() == {(1, 3), (2, 3), (1, 4), (2, 4), (3, 4)}


def test_a_duel_knockout_has_byes_fresh_seeds_and_a_tie_break(sensei):
    out = sensei("run", "royale", "a=idle", "b=idle", "c=idle", "d=idle", "e=rush", "--seeds", 2,
                 "--format", "knockout", "--name", "k", *REPEATABLE).stdout
    assert meetings(sensei, 1) == from_both_seats("de")
    assert meetings(sensei, 2) == from_both_seats("ae", "bc")
    assert meetings(sensei, 3) == from_both_seats("eb")
    assert ranks(sensei)[:2] == [(1, "e"), (2, "b")]
    assert sorted(ranks(sensei)[2:]) == [(3, "a"), (3, "c"), (5, "d")]
    assert len({game["seed"] for game in sensei.json("games")}) == 6
    assert out.count("bye") == 3 and out.count("on the tie-break") == 1
    assert "has been drawn" in sensei.refusal("run", "royale", "f=idle", "--name", "k")
    assert "seeds in a round is 2" in sensei.refusal("run", "royale", "--name", "k", "--seeds", 3)


def test_a_solo_knockout_drops_the_lower_half_each_round(sensei):
    silent = plugin("steady") + ":reply=NONE"
    sensei("run", "tetris", f"a={silent}", f"b={plugin('steady')}", "c=greedy", f"d={silent}",
           f"e={plugin('steady')}", "--seeds", 2, "--format", "knockout", "--set", "ticks=6",
           *REPEATABLE)
    assert [sorted(meetings(sensei, round)) for round in (1, 2, 3)] == [
        list("abcde"), list("bce"), list("bc")]
    # In six ticks, all that drop their pieces score the same, so the order of entry decides.
    assert ranks(sensei) == [(1, "b"), (2, "c"), (3, "e"), (4, "a"), (4, "d")]
    assert len({game["seed"] for game in sensei.json("games")}) == 6


def test_a_sweeps_variants_play_the_others_and_not_each_other(sensei):
    (sensei.folder / "p.py").write_text("while True: print('WAIT\\nTRAIN')")
    sweep = ("run", "royale", "./p.py", "--sweep", "turn=500,600", "--seeds", 1)
    assert "name an opponent" in sensei.refusal(*sweep)
    assert "knockout" in sensei.refusal(*sweep, "r=rush", "--format", "knockout")
    out = sensei(*sweep, "r=rush").stdout
    assert meetings(sensei) == from_both_seats("pr")
    assert "turn=500" in out and "turn=600" in out


@pytest.mark.parametrize("arguments, message", [
    (["royale", "idle"], "needs at least 2 bots"),
    (["royale", "idle", "rush", "--format", "all"], "round-robin, gauntlet, knockout"),
    (["tetris", "random", "--format", "knockout"], "needs at least 2 bots"),
    (["tetris"], "needs bots"),
])
def test_a_format_that_does_not_suit_is_refused_before_any_game(sensei, arguments, message):
    assert message in sensei.refusal("run", *arguments)
    assert not sensei.db.exists()


def test_the_others_stand_as_if_a_withdrawn_bot_had_never_entered(sensei):
    def table(name):
        return [(row["bot"], row["games"], row["wins"], row["rating"], row["scores"])
                for row in sensei.json("standings", name)]

    sensei("run", "royale", "a=rush", "b=idle", "--seeds", 3, *REPEATABLE, "--name", "two")
    sensei("run", "royale", "a", "b", "c=rush", "--seeds", 3, *REPEATABLE, "--name", "three")
    whole = table("three")
    assert "(choices: a@1, b@1, c@1)" in sensei.refusal("withdraw", "three", "zz", status=1)
    sensei("withdraw", "three", "c@1")
    assert table("three") == table("two")
    assert len(sensei.json("games", "three")) == 18
    assert "nothing new" in sensei("run", "royale", "c", "--name", "three").stderr
    assert table("three") == whole


def test_sums_that_are_made_afresh_equal_those_kept_game_by_game(sensei):
    def sums():
        return sensei.sql("SELECT * FROM summary") + sensei.sql("SELECT * FROM pairing")

    (sensei.folder / "bad.sh").write_text("#!/bin/sh\n")
    (sensei.folder / "bad.sh").chmod(0o755)
    sensei("run", "royale", "./bad.sh", "idle", "rush", "twin=rush", "--seeds", 3, "--name", "cup")
    before = sums()
    sensei("withdraw", "cup", "rush")
    assert len(sums()) == 3 + 3
    sensei("run", "royale", "rush", "--name", "cup")
    assert sums() == [pytest.approx(row) for row in before]


def test_a_fault_against_a_withdrawn_bot_is_not_quoted(sensei):
    (sensei.folder / "bad.sh").write_text("#!/bin/sh\n")
    (sensei.folder / "bad.sh").chmod(0o755)
    sensei("run", "royale", "./bad.sh", "idle", "rush", "--seeds", 1, "--name", "cup")
    sensei("withdraw", "cup", "idle")
    quoted = int(re.search(r"had 2 faults. In game (\d+)", sensei("standings").stdout)[1])
    assert sensei.sql("SELECT bot FROM results WHERE game_id = ? ORDER BY bot", quoted) == [
        ("bad",), ("rush",)]


def test_withdrawing_a_solo_bot_gives_its_neighbours_to_each_other(sensei):
    sensei("run", "tetris", "a=greedy", "b=greedy", "c=greedy", "--seeds", 3, "--set", "ticks=20")
    sensei("withdraw", "tetris-1", "b")
    assert [(row["bot"], row["close_to_next"]) for row in sensei.json("standings")] == [
        ("a", True), ("c", False)]


def test_withdrawing_a_bot_takes_its_games_off_the_plan(sensei):
    run = ("run", "tetris", "--seeds", 4, "--set", "ticks=5", "--name", "cup")
    sensei(*run, "a=random")
    sensei(*run, "b=random", "c=random", "--shard", "1/2")
    for bot, plan in (("b", (10, False)), ("c", (8, True))):
        sensei("withdraw", "cup", bot)
        [row] = sensei.json("tournaments")
        assert (row["planned_games"], row["finished"]) == plan


def test_bots_without_games_are_unrated(sensei):
    sensei("run", "royale", "a=rush", "b=idle", "c=idle", "--seeds", 1, "--format", "gauntlet")
    sensei("withdraw", "royale-1", "a")
    assert [(row["rank"], row["rating"], row["games"]) for row in sensei.json("standings")] == [
        (None, None, 0)] * 2
    assert "nan" not in sensei("standings").stdout.lower()
