"""`sensei tune`: what it finds, what it stores, what it refuses, and how it resumes."""
import json
import shlex
import signal

import pytest

from authoring import write
from harness import plugin, wait_until
from serving import Server

TUNABLE = plugin("tunable")
SHORT = ("--set", "ticks=30", "--set", "levels=easy", "--set", "turn-ms=60000", "--seed", 4)
SEARCH = ("tune", "tetris", TUNABLE + ":depth=6,gain=2,near=0.7,far=30,care=1,bias=9", *SHORT,
          "--param", "bias", "--param", "idle=-1..1", "--games", 250, "--seeds", 100)
# It places a piece on as many ticks as its parameter says.
COUNTER = """
    #!/bin/sh
    left=${SENSEI_PARAM_PIECES:-1}
    while read -r board; do
        if [ "$left" -gt 0 ]; then echo DOWN; else echo; fi
        left=$((left - 1))
    done
"""
# Of two, the one that gives up first loses.
DUELIST = """
    #include <sensei/bot.h>
    #include <stdio.h>
    static const struct sensei_parameter parameters[] = {
        {"turns", SENSEI_INTEGER, "5", 1, 12, ""}, {0}};
    static double left;
    static void *begin(const struct sensei_start *start) {
        left = sensei_number(start->parameters, "turns", 0);
        return NULL;
    }
    static size_t turn(void *state, const char *input, size_t length, char *reply, size_t room) {
        return snprintf(reply, room, left-- > 0 ? "WAIT\\nTRAIN" : "RESIGN\\nTRAIN");
    }
    SENSEI_BOT = {SENSEI_BOT_HEAD, "royale", parameters, begin, turn, NULL};
"""


def found(report):
    return report["parameters"], report["ranges"], report["comparison"]["difference"]


def test_it_finds_better_values_and_stores_that_one_version(sensei):
    report = sensei.json(*SEARCH)
    check, (bias, idle) = report["comparison"], report["ranges"]
    assert -7 < report["parameters"]["bias"] < 0 and report["games"] == 250
    assert bias["effect"] > 3 * idle["effect"]
    assert (bias["start"], bias["path"][-1]["games"]) == (9, 250)
    assert (check["verdict"], check["baseline"]["version"]) == ("better", 1)
    assert f"bias={report['parameters']['bias']:g},care=1" in check["candidate"]["parameters"]
    assert sensei.sql("SELECT count(*) FROM version") == [(2,)]
    assert [(row["name"], row["kind"], row["verdict"]) for row in sensei.json("tournaments")] == [
        ("tetris-1-check", "comparison", "better"), ("tetris-1", "tuning", "better")]
    assert "They are stored as tunable@2." in sensei("standings", "tetris-1").stdout

    # The trials played the master seed's first seeds, eight to each.
    sensei("run", "tetris", "random", *SHORT, "--seeds", 32, "--name", "same")
    tuned_on, checked_on = ({game["seed"] for game in sensei.json("games", name)}
                            for name in ("same", "tetris-1-check"))
    assert checked_on and not tuned_on & checked_on

    with Server(sensei) as server:
        assert "/tournaments/tetris-1" in server.page("/tournaments").links
        page, data = server.page("/tournaments/tetris-1"), server.json("/tournaments/tetris-1")
        assert "It found better values" in page.text and page.tags.count("canvas") == 3
        assert data["tuning"] == report
        assert server.json("")["name"] == "same"
    assert shlex.split(data["command"])[:10] == [
        "sensei", "tune", "tetris", "tunable@1", "--param", "bias=-10..10.0", "--param",
        "idle=-1..1.0", "--games", "250"]

    for _ in range(2):
        sensei("merge", "sensei.db", "--db", "merged.db")
        assert sensei.json("standings", "tetris-1", "--db", "merged.db") == report
    sensei("delete", "tetris-1-check", "--yes")
    assert sensei.json("resume", "tetris-1")["comparison"] == {"name": None, "verdict": "better"}
    sensei("delete", "tetris-1", "--yes")
    for table in ("tuning", "tuning_trial", "tuning_step"):
        assert sensei.sql(f"SELECT count(*) FROM {table}") == [(0,)]


def test_kills_and_jobs_do_not_change_the_result(sensei, copies):
    whole = sensei.json(*SEARCH, "--jobs", 1, "--db", "whole.db")
    sensei("run", "tetris", "random", *SHORT, "--seeds", 1, "--name", "other")
    for command, stop in ((SEARCH, signal.SIGKILL), (("resume",), signal.SIGINT),
                          (SEARCH, signal.SIGKILL)):
        before = sensei.sql("SELECT count(*) FROM tuning_trial")
        process = sensei.start(*command, "--jobs", 3)
        wait_until(lambda: sensei.sql("SELECT count(*) FROM tuning_trial") > before
                   or process.poll() is not None)
        process.send_signal(stop)
        process.communicate()
    assert found(sensei.json("resume")) == found(whole)


def test_more_games_search_on_and_other_changes_are_refused(sensei):
    tune = ("tune", "tetris", TUNABLE, *SHORT, "--name", "night", "--seeds", 1, "--param", "far")
    sensei(*tune, "--games", 20)
    first = sensei.sql("SELECT * FROM tuning_trial")
    assert "playing 24 games" in sensei(*tune, "--games", 44).stderr
    assert sensei.sql("SELECT * FROM tuning_trial")[:20] == first
    assert sensei.json(*tune)["comparison"]["name"] == "night-check-2"
    assert len(sensei.sql("SELECT DISTINCT master_seed FROM tournament")) == 3
    assert "other parameters or ranges" in sensei.refusal(*tune, "--param", "near")
    assert "another starting version" in sensei.refusal(*tune[:2], "tunable@2", *tune[3:])
    assert "its kind is tuning" in sensei.refusal("run", "tetris", "random", "--name", "night")
    assert "keeps no games" in sensei.refusal("games", "night")
    assert "no shards" in sensei.refusal("resume", "night", "--shard", "1/2")


def test_more_seeds_continue_an_undecided_comparison_and_keep_a_verdict(sensei):
    tune = (*SEARCH[:-4], "--games", 64, "--name", "night")
    assert "more --seeds" in sensei(*tune, "--seeds", 1).stdout
    for seeds in (100, 200):
        assert sensei.json(*tune, "--seeds", seeds)["comparison"]["verdict"] == "better"
        assert [(row["name"], row["verdict"]) for row in sensei.json("tournaments")] == [
            ("night-check", "better"), ("night", "better")]


def test_it_says_when_it_found_nothing(sensei):
    done = sensei("tune", "tetris", TUNABLE, *SHORT, "--param", "idle=-1..1", "--games", 40)
    assert "It found nothing" in done.stdout and "no parameter had a measurable" in done.stdout
    assert sensei.sql("SELECT count(*) FROM version") == [(1,)]


def test_it_keeps_away_from_values_that_crash(sensei):
    report = sensei.json("tune", "tetris", TUNABLE + ":most-depth=4", *SHORT, "--param", "depth",
                         "--games", 200, "--seeds", 1)
    assert report["parameters"]["depth"] <= 4 and 0 < report["faults"] < 50
    assert report["first_fault"]["status"] == "crashed"


@pytest.mark.parametrize("bot, flags", [
    ("./my/", ()), ("cmd:sh my/bot.sh", ("--param", "pieces=0..4"))], ids=["declared", "command"])
def test_a_command_gets_whole_numbers_from_a_whole_range(sensei, bot, flags):
    declared = {"pieces": {"default": 1, "min": 0, "max": 4}, "style": {"default": "bold"}}
    config = {} if flags else {"run": "sh bot.sh", "parameters": declared}
    write(sensei, {"my/bot.sh": COUNTER, "my/sensei.json": json.dumps(config)})
    report = sensei.json("tune", "tetris", bot, *flags, *SHORT, "--set", "ticks=4", "--games", 130,
                         "--seeds", 1)
    assert (report["parameters"], report["faults"]) == ({"pieces": 4}, 0)
    assert report["ranges"][0]["start"] == (None if flags else 1)


@pytest.mark.parametrize("against", [(), ("--against", "brief=./duelist.c:turns=8")])
def test_a_duel_plays_the_start_or_the_opponents(sensei, against):
    write(sensei, {"duelist.c": DUELIST})
    report = sensei.json("tune", "royale", "./duelist.c", *against, "--games", 100, "--seeds", 2,
                         "--seed", 2, "--set", "turn-ms=60000")
    rival_turns, check = 8 if against else 5, report["comparison"]
    for turns, result in sensei.sql("SELECT parameters ->> 0, result FROM tuning_trial"):
        assert result == 50 + 50 * ((turns > rival_turns) - (turns < rival_turns))
    assert report["parameters"]["turns"] > rival_turns and check["won"] == 2
    assert [bot["bot"] for bot in check["opponents"]] == (["brief"] if against else [])


def test_the_best_values_may_be_an_opponents(sensei):
    write(sensei, {"duelist.c": DUELIST})
    report = sensei.json("tune", "royale", "./duelist.c", "--against", "duelist:turns=6", "--param",
                         "turns=5..6", "--games", 16, "--seeds", 1, "--seed", 2,
                         "--set", "turn-ms=60000")
    candidate = report["comparison"]["candidate"]
    assert (candidate["bot"], candidate["parameters"]) == ("tuned", "turns=6")


@pytest.mark.parametrize("words, message", [
    (("--param", "dpeth=1..5"), "did you mean 'depth'"),
    (("--param", "dpeth"), "did you mean 'depth'"),
    (("--param", "depth=5..2"), "is empty"),
    (("--param", "depth=3..3"), "leaves nothing to choose"),
    (("--param", "depth=1-5"), "LOW..HIGH"),
    (("--param", "near=0...1"), "LOW..HIGH"),
    (("--param", "depth="), "LOW..HIGH"),
    (("--param", "near=nan..1"), "LOW..HIGH"),
    (("--param", "depth=1.5..4"), "takes a whole number"),
    (("--param", "depth=1..10"), "from 1 to 9"),
    (("--param", "idle"), "declares no range"),
    (("--param", "depth", "--param", "depth=1..3"), "given twice"),
    (("--against", "random"), "--against is for games with opponents"),
    (("--games", 0), "--games"),
])
def test_a_bad_request_is_refused_before_anything_is_stored(sensei, words, message):
    assert message in sensei.refusal("tune", "tetris", TUNABLE, *words)
    assert not sensei.db.exists()


def test_a_bot_without_ranges_needs_them_typed(sensei):
    assert "--param NAME=LOW..HIGH" in sensei.refusal("tune", "tetris", "random")
