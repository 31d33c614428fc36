"""The bundled Code Royale bots and the starters, in real games."""
import pytest

from harness import results_of

# No test may depend on how fast the machine is.
UNHURRIED = ("--set", "turn-ms=60000", "--set", "first-turn-ms=60000")
LEAGUES = (1, 2, 3, 4)


def play(sensei, league, *arguments):
    sensei("run", "royale", *arguments, "--seed", 1, "--set", f"league={league}", *UNHURRIED)
    games = sensei.json("games")
    assert {player["status"] for game in games for player in game["players"]} == {"ok"}
    return games


def margins(games, bot):
    return [sum(p["score"] if p["bot"] == bot else -p["score"] for p in game["players"])
            for game in games]


@pytest.mark.parametrize("league", LEAGUES)
def test_chokudai_beats_rush_which_beats_idle(sensei, league):
    assert sum(margins(play(sensei, league, "chokudai", "rush", "--seeds", 2), "chokudai")) > 0
    assert min(margins(play(sensei, league, "rush", "idle", "--seeds", 2), "rush")) > 0


@pytest.mark.parametrize("language, ending", [("c", "c"), ("cpp", "cpp"), ("python", "py")])
def test_a_starter_beats_idle_in_every_league(sensei, language, ending):
    sensei("new", "royale", "my", "--lang", language)
    for league in LEAGUES:
        games = play(sensei, league, f"my/my.{ending}", "idle", "--seeds", 1)
        assert min(margins(games, "my")) > 0


def test_they_rank_the_same_in_the_arena(sensei):
    arena = ("--seeds", 2, "--set", "rules=arena")
    assert sum(margins(play(sensei, 4, "chokudai", "rush", *arena), "chokudai")) > 0
    assert min(margins(play(sensei, 4, "rush", "idle", *arena), "rush")) > 0


def test_chokudai_plays_on_with_everything_switched_off(sensei):
    plain = "plain=chokudai:search=0,cover=0,tangents=0,skip-empty=0,keep-away=0,advance=0"
    assert sum(margins(play(sensei, 4, "chokudai", plain, "--seeds", 2), "chokudai")) > 0


def test_chokudai_repeats_its_games(sensei):
    one, two = (play(sensei, 4, "chokudai", "rush", "--seeds", 2, "--jobs", n) for n in (1, 4))
    assert results_of(one) == results_of(two)
