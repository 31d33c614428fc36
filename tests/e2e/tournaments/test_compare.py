import shlex

import pytest

from harness import plugin, results_of, wait_until
from serving import AMPLE_TIME

SHORT = ("--set", "ticks=40", "--seed", 1)
STEADY = plugin("steady")


def test_a_better_bot_is_found_with_its_worst_seeds(sensei):
    report = sensei.json("compare", "tetris", "greedy", "random", *SHORT, "--require-better")
    assert (report["verdict"], report["seeds"], report["pilot_seeds"]) == ("better", 13, 20)
    games = sensei.json("games")
    assert len(games) == 2 * 33, "it stops with the verdict"
    differences = [ours["players"][0]["score"] - theirs["players"][0]["score"]
                   for ours, theirs in zip(games[::2], games[1::2])]
    assert report["difference"] == pytest.approx(sum(differences[20:]) / 13)
    assert 0 < report["low"] < report["difference"] < report["high"]
    assert [seed["difference"] for seed in report["worst"]] == sorted(differences)[:5]

    out = sensei("resume").stdout
    assert "greedy@1 against random@1, read from the side of greedy@1" in out
    assert "greedy@1 is better" in out and "13 won, 0 tied, 0 lost" in out
    commands = [line[line.index("sensei debug"):] for line in out.splitlines() if "debug" in line]
    assert len(commands) == 5
    sensei(*shlex.split(commands[0])[1:])


def test_a_comparison_from_an_older_version_resumes_and_merges_under_the_fixed_guard(sensei):
    compare = ("compare", "tetris", "greedy", "random", *SHORT, "--name", "c")
    assert sensei.json(*compare, "--seeds", 2)["test"]["guard"] == "scaled"
    sensei("backup", "new.db")
    sensei.sql("UPDATE tournament SET test = json_remove(test, '$.guard')")
    sensei("backup", "old.db")
    report = sensei.json(*compare, "--seeds", 200)
    assert (report["verdict"], report["seeds"], report["test"]["guard"]) == ("better", 140, "fixed")
    sensei("merge", sensei.db, "--db", "old.db")
    assert sensei.json("resume", "--db", "old.db")["test"] == report["test"]
    assert "its guard is" in sensei("merge", "new.db", status=1).stderr


def test_identical_solo_bots_are_not_better_and_no_seed_differs(sensei):
    out = sensei("compare", "tetris", "twin=greedy", "greedy", *SHORT, "--require-better",
                 status=1).stdout
    assert "not-better" in out and "No seed differed" in out
    report = sensei.json("resume")
    assert [report[key] for key in ("seeds", "difference", "low", "high")] == [66, 0, None, None]


def test_identical_bots_pass_a_no_regression_test(sensei):
    report = sensei.json("compare", "tetris", "twin=greedy", "greedy", *SHORT, "--no-regression",
                         "--margin", 10, "--cap", 50, "--require-better")
    assert "no worse" in report["finding"] and report["pilot_seeds"] == 0
    assert (report["test"]["lower"], report["test"]["upper"]) == (-10, 0)


@pytest.mark.parametrize("bots, verdict, seeds", [
    (("rush", "idle"), "better", 53),
    (("twin=idle", "idle"), "not-better", 50),
])
def test_duels_are_decided_on_seat_swapped_pairs(sensei, bots, verdict, seeds):
    report = sensei.json("compare", "royale", *bots, "--seed", 1, *AMPLE_TIME)
    assert (report["verdict"], report["seeds"], report["unit"]) == (verdict, seeds, "Elo")
    assert len(sensei.json("games")) == 2 * seeds
    assert (report["high"] is None) == (verdict == "better"), "an open end is null"


def test_the_verdict_depends_on_neither_jobs_nor_a_kill(sensei):
    def essence(report):
        return [report[key] for key in ("verdict", "seeds", "difference", "low", "won", "test")]

    compare = ("compare", "tetris", "random", STEADY, "--set", "ticks=60", "--seed", 3,
               "--margin", 3)
    process = sensei.start(*compare, "--jobs", 5)
    wait_until(sensei.stored_games)
    process.kill()
    resumed = sensei.json("resume", "--jobs", 3)
    assert resumed["verdict"] != "undecided"
    assert essence(resumed) == essence(sensei.json(*compare, "--jobs", 1))


def test_an_exhausted_budget_is_undecided_and_a_larger_one_goes_on(sensei):
    compare = ("compare", "royale", "rush", "idle", "--name", "c", "--seed", 1)
    out = sensei(*compare, "--seeds", 5).stdout
    assert "undecided" in out and "does not mean equal" in out
    before = results_of(sensei.json("games"))
    assert sensei.json(*compare, "--seeds", 100)["verdict"] == "better"
    assert results_of(sensei.json("games"))[:10] == before
    assert sensei.json("tournaments")[0]["verdict"] == "better"
    assert "nothing new" in sensei(*compare, "--seeds", 200).stderr
    assert "alpha is 0.05, not 0.2" in sensei.refusal(*compare, "--alpha", 0.2)
    assert "another candidate" in sensei.refusal("compare", "royale", "idle", "rush", "--name", "c")
    assert "kind is comparison" in sensei.refusal("run", "royale", "--name", "c")


def test_an_exhausted_seed_list_goes_on_with_a_longer_one(sensei):
    compare = ("compare", "royale", "rush", "idle", "--name", "c", "--seed-list")
    assert "a longer --seed-list" in sensei(*compare, "1,2").stdout
    assert sensei.json(*compare, "1,2,3")["seeds"] == 3


def test_the_report_as_csv_has_no_column_for_a_list(sensei):
    heading, row = sensei("compare", "royale", "rush", "idle", "--seeds", 1, "--csv").stdout.split(
        "\n", 1)
    assert "test.evidence" in heading and "test.path" not in heading
    assert row.startswith("undecided,1,")


def test_faults_bring_a_warning(sensei):
    out = sensei("compare", "tetris", plugin("segfault") + ":turn=39", STEADY, *SHORT,
                 "--seeds", 2).stdout
    assert "Warning: there were faults" in out and "had 22 faults" in out and "SIGSEGV" in out


@pytest.mark.parametrize("game, flags", [
    ("royale", ["--bounds", "20,0"]),
    ("royale", ["--bounds", "20"]),
    ("royale", ["--alpha", "0.6", "--beta", "0.5"]),
    ("royale", ["--alpha", "nan"]),
    ("royale", ["--cap", "100"]),
    ("tetris", ["--margin", "100", "--cap", "50"]),
    ("tetris", ["--margin", "0"]),
    ("tetris", ["--normalized"]),
    ("tetris", ["--seed-list", "1,2,3"]),
])
def test_impossible_settings_are_refused_before_any_game(sensei, game, flags):
    bots = {"royale": ("rush", "idle"), "tetris": ("greedy", "random")}[game]
    sensei.refusal("compare", game, *bots, *flags)
    assert not sensei.db.exists()


def test_a_worst_seed_from_the_pilot_is_marked(sensei):
    arguments = ("compare", "tetris", "greedy", "random", "--set", "ticks=30", "--seeds", 2,
                 "--seed", 1, "--name", "marked")
    report = sensei.json(*arguments)
    pilot = {seed for seed, in sensei.sql("SELECT seed FROM game WHERE seed_index < ?",
                                          report["pilot_seeds"])}
    assert [row["pilot"] for row in report["worst"]] == [
        row["seed"] in pilot for row in report["worst"]]
    assert sensei(*arguments).stdout.count("(pilot)") == sum(
        row["pilot"] for row in report["worst"]) >= 3
