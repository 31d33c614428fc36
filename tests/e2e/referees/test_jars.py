"""CodinGame jars, played by a mock. Each start of Java is dear, so a test has several traps."""
import os
import shutil
import zipfile

import pytest

from harness import BUILD, processes_under
from mock_jars import write_jar
from refereeing import stored_asks

SEED = -9000000000000000007
GENEROUS = ("--set", "turn-ms=5000", "--set", "first-turn-ms=5000")
BOT = """\
import os, sys, time
input()
for line in sys.stdin:
    turn, lines, target = map(int, line.split())
    reply = "BID {bid}"
    {statements}
    print(f"{{reply}}\\n" * lines, end="", flush=True)
"""


def bidder(sensei, name, bid, statements="pass"):
    (sensei.folder / f"{name}.py").write_text(BOT.format(bid=bid, statements=statements))
    return f"./{name}.py"


def play(sensei, *bots, options=GENEROUS, status=0):
    """A new tournament on one seed. Returns what sensei said, and how often Java was started."""
    runs = sensei.folder / "runs.txt"
    before = runs.read_text().count("\n")
    done = sensei("run", "bids", *bots, f"--seed-list={SEED}", *options, status=status)
    return done.stderr, runs.read_text().count("\n") - before


def results(sensei, columns="score, status"):
    """By bot, which must have had the same in every game."""
    rows = sensei.sql(f"SELECT DISTINCT bot, {columns} FROM results")
    assert len(rows) == len({bot for bot, *_ in rows}), rows
    return {bot: tuple(rest) for bot, *rest in rows}


@pytest.fixture
def add(sensei, tmp_path_factory, worker_id):
    """Adds a fork as the game `bids`, and returns what sensei said. All tests share one cache."""
    base = tmp_path_factory.getbasetemp()
    runs = sensei.folder / "runs.txt"
    runs.touch()
    sensei.env.update(XDG_CACHE_HOME=str((base if worker_id == "master" else base.parent) / "java"),
                      MOCK_REFEREE_RUNS=str(runs))

    def add(*flags, path="bids.jar", status=0, **choices):
        write_jar(BUILD, sensei.folder / path, **choices)
        done = sensei("referee", "bids", path, *flags, status=status)
        return " ".join((done.stderr if status else done.stdout).split())

    yield add
    assert not {"-s", "-r", "-server"} & set(runs.read_text().split())
    assert not {"eague", "vl"} & set(os.listdir(sensei.folder))


def test_a_recent_fork_plays_by_our_stopwatch(sensei, add):
    said = add(path="my jars/it's $1.jar", engine="4.7", turn_ms=60, first_turn_ms=2000, lines=2,
               padding=30000, trap="noise starts-twice animates")
    assert "It takes a seed as -seed N." in said
    assert "a league as -league N. It plays league 3 unless you give --set league=N." in said
    assert "2000 ms for the first turn and 60 ms for the others, as in the game." in said
    assert "clock" not in said

    bots = bidder(sensei, "slow", 1, "time.sleep(0.12)"), bidder(sensei, "fast", 2)
    _, runs = play(sensei, *bots, options=[*GENEROUS, "--set", "league=5"])
    assert results(sensei) == {"slow": (6, "ok"), "fast": (12, "ok")}
    assert runs == sensei.stored_games() == 2  # so the trial has left an archive, too
    assert (sensei.folder / "runs.txt").read_text().endswith(f"-seed\t{SEED}\t-league\t5\n")
    asks = stored_asks(sensei)
    assert [seat for seat, *_ in asks] == [0, 1] * 4 and asks[0][1].startswith("0 2 5\n1 1 ")
    assert asks[3][2:] == ("BID 2\nBID 2", "$0 has 3 points\n$1 has 6 points")


def test_faults_are_told_apart_where_no_score_is_negative(sensei, add):
    said = add("--seats", 5, seed="-d", league="-lvl", flags=5, seats="5-5", lines=2,
               faulty="points", complaint="What is %s?", trap="no-wait")
    assert "a seed as -d seed=N." in said and "a league as -lvl N." in said
    assert "The trial did not show the game's own limit" in said

    faults = {"crash": "os.abort()", "babble": "reply = 'hello'", "resign": "reply = 'RESIGN'",
              "short": "lines = 1", "good": "pass"}
    play(sensei, *(bidder(sensei, name, 1, f"if turn == 2: {fault}")
                   for name, fault in faults.items()),
         options=["--set", "turn-ms=1000", "--set", "first-turn-ms=5000"])
    assert results(sensei) == {"crash": (1, "crashed"), "babble": (1, "invalid"), "good": (3, "ok"),
                               "resign": (1, "ok"), "short": (1, "timeout")}
    assert results(sensei, "cause, fault_turn")["babble"] == (
        "the referee rejected its reply: What is hello?", 1)


def test_a_fork_of_2018_has_no_seed_and_hangs_when_it_throws(sensei, add):
    said = add(engine="2018", seed="none", league="property", turns=3)
    assert "It cannot be seeded" in said and "takes a seed" not in said
    assert "a league as -Dleague.level=N. It plays league 1 unless" in said
    [row] = sensei.json("referee")
    assert (row["seeded"], row["seed_flag"]) == (False, None)
    assert row["league_flag"] == "-Dleague.level=N"

    bots = bidder(sensei, "slow", 1, "time.sleep(0.12)"), bidder(sensei, "fast", 2)
    _, runs = play(sensei, *bots, options=[*GENEROUS, "--set", "league=2"])
    assert results(sensei) == {"slow": (3, "ok"), "fast": (6, "ok")} and runs == 2
    assert stored_asks(sensei)[0][1].startswith("0 2 2\n")

    sensei.env["MOCK_REFEREE_TRAP"] = "throws"
    said, _ = play(sensei, *bots, options=[*GENEROUS, "--set", "referee-ms=600000"], status=1)
    assert "one of its threads threw" in said and "the rules broke in turn 3" in said
    assert sensei.stored_games() == 2 and processes_under(sensei.folder) == []


def test_a_game_is_run_again_if_the_engines_clock_cannot_be_replaced(sensei, add):
    said = add(league="fixed", trap="own-agent", turn_ms=1000)
    assert "It takes no league flag." in said
    assert "own clock stays on, since this jar's engine is not the usual one" in said

    (sensei.folder / "pause").touch()
    _, runs = play(sensei, bidder(sensei, "low", 1), bidder(sensei, "high", 2))
    assert results(sensei) == {"low": (4, "ok"), "high": (8, "ok")} and runs > 2


def test_a_game_that_throws_or_drops_the_seed_is_our_error(sensei, add):
    assert "Added bids, a game for 3," in add(seats="3-3")
    sensei.env["MOCK_REFEREE_TRAP"] = "throws"
    bots = [bidder(sensei, name, 1) for name in "abc"]
    said, _ = play(sensei, *bots, options=[*GENEROUS, "--jobs", 1], status=1)
    assert "its game failed: java.lang.IllegalStateException: the rules broke in turn 3" in said

    sensei.env["MOCK_REFEREE_TRAP"] = "drops-seed"
    said, _ = play(sensei, *bots, options=[*GENEROUS, "--jobs", 1], status=1)
    assert f"it did not play the seed {SEED} that it was given" in said
    assert sensei.stored_games() == 0


@pytest.mark.parametrize("seats, choices, reason", [
    ("2", {"seats": "3-4"}, "with --seats 3, but not with 2 players: its game failed: "
                            "java.lang.IndexOutOfBoundsException"),
    ("2-3", {"flags": 2}, "with --seats 2, but not with 3 players: "),
    ("2-3", {"trap": "drops-players"}, "its log has 2 scores for 3 players"),
    ("3", {"seats": "2-3", "trap": "asks-two"}, "of 3 players it asks only 2; give --seats 2"),
    ("1", {}, "but not with 1 player: it wrote no log. It printed: usage: -p1"),
])
def test_wrong_seats_are_explained(sensei, add, seats, choices, reason):
    assert reason in add("--seats", seats, status=2, **choices)
    assert sensei.json("referee") == []


def test_what_is_no_referee_is_refused(sensei, add):
    assert "cannot add no.jar: there is no such file" in sensei.refusal("referee", "a", "no.jar")
    assert "a colon" in add(path="a:b.jar", status=2)
    (sensei.folder / "page.jar").write_text("<html>Not Found</html>")
    with zipfile.ZipFile(sensei.folder / "library.jar", "w") as jar:
        jar.writestr("META-INF/MANIFEST.MF", "Manifest-Version: 1.0\n")
    for name, words in ("page.jar", "corrupt jarfile"), ("library.jar", "no main manifest"):
        said = sensei.refusal("referee", "a", name, status=1)
        assert "did not play a game as a CodinGame referee does" in said and words in said


def test_java_is_needed_but_its_compiler_is_not(sensei, add):
    programs = sensei.folder / "bin"
    programs.mkdir()
    java, path = shutil.which("java"), sensei.env["PATH"]
    sensei.env["PATH"] = str(programs)
    assert "install the package default-jdk-headless" in add(status=1)
    (programs / "java").write_text(f'#!/bin/sh\nexec {java} --limit-modules java.base "$@"\n')
    (programs / "java").chmod(0o755)
    sensei.env["PATH"] = f"{programs}:{path}"
    said = add()
    assert "It takes a seed as -seed N." in said and "choose one with --set league=N" in said
    assert "own clock stays on, since this Java has no compiler; install JDK" in said
