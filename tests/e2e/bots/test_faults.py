"""A bot's fault is a result: it is recorded, and play goes on."""
import re
import zlib

import pytest

from authoring import replies
from harness import BUILD, plugin


def play(sensei, bot, *flags, ticks=30):
    sensei("run", "tetris", bot, "--seed-list", 1, "--set", f"ticks={ticks}", *flags)
    [game] = sensei.json("games")
    assert game["turns"] == ticks
    return game["players"][0]


def log(sensei):
    return sensei("trace", 1, "--log", 0).stdout


@pytest.mark.parametrize("bot, status, cause", [
    ("segfault", "crashed", "SIGSEGV"),
    ("exit", "crashed", "code 3"),
    ("memory_hog", "crashed", "memory"),
    ("huge_reply", "invalid", "64 KiB"),
    ("endless_loop", "timeout", ""),
    ("sleep", "timeout", ""),
])
def test_after_a_fault_the_game_plays_out_and_the_score_stands(sensei, bot, status, cause):
    timing = ("--set", "turn-ms=30") if status == "timeout" else ("--set", "memory-mb=32")
    player = play(sensei, plugin(bot) + ":turn=5,reply=leftleftleftdown", *timing)
    assert (player["status"], player["fault_turn"]) == (status, 5)
    assert cause in player["cause"] and player["score"] >= 5
    assert player["peak_memory_kb"] > 0
    assert player["penalties"]["late"] == (10 if status == "timeout" else 0)
    assert replies(sensei) == ["leftleftleftdown"] * 5 + [""] * 25
    assert sensei("trace", 1, "--input", 0).stdout.count("\n") == 6
    assert sensei.json("standings")[0]["faults_by_status"][status] == 1
    assert f"turn 5, {status}:\n  {player['cause']}" in sensei("standings").stdout
    assert sensei.sql("SELECT status FROM faults") == [(status,)]


def test_a_bot_that_aborts_while_loading_is_admitted_and_crashes(sensei):
    player = play(sensei, plugin("abort_in_constructor"))
    assert player["status"] == "crashed" and "SIGABRT" in player["cause"]


def test_a_tick_passes_for_each_whole_turn_and_then_the_reply_applies(sensei):
    player = play(sensei, plugin("busy") + ":turn=3,ms=500", "--set", "turn-ms=200", ticks=8)
    assert (player["status"], player["penalties"]["late"]) == ("ok", 2)
    assert replies(sensei) == ["DOWN"] * 3 + [""] * 2 + ["DOWN"] * 3
    [(packed,)] = sensei.sql("SELECT thinking FROM recording")
    microseconds = [2 ** (byte / 8) - 1 for byte in zlib.decompress(packed)]
    assert microseconds[3:5] == [0, 0] and len(microseconds) == 8
    assert microseconds[5] == pytest.approx(player["think_worst_us"], rel=0.05)


def test_a_game_that_ends_during_a_silence_has_no_timeout(sensei):
    player = play(sensei, plugin("sleep") + ":turn=27", "--set", "turn-ms=30")
    assert (player["status"], player["penalties"]["late"]) == ("ok", 3)


def test_start_up_has_an_allowance_of_its_own(sensei):
    (sensei.folder / "slow.py").write_text(
        "import sys, time\ntime.sleep(1)\nfor line in sys.stdin:\n    print('DOWN', flush=True)\n")
    player = play(sensei, "./slow.py", "--set", "turn-ms=400")
    assert (player["status"], player["penalties"]["late"]) == ("ok", 0)
    assert play(sensei, "./slow.py", "--set", "startup-ms=200")["status"] == "timeout"


def test_a_reply_of_exactly_the_limit_is_fine(sensei):
    assert play(sensei, plugin("huge_reply") + ":bytes=65536")["status"] == "ok"
    assert len(replies(sensei)[0]) == 65536


def test_what_a_plugin_prints_goes_to_its_log_with_the_tick(sensei):
    play(sensei, plugin("printf"), ticks=3)
    assert replies(sensei) == ["DOWN"] * 3
    assert "2\tstdout in turn 2\n" in log(sensei) and "option turn-ms=1000" in log(sensei)


def test_of_a_flood_the_head_and_the_tail_are_kept(sensei):
    assert play(sensei, plugin("log_flood"), "--set", "turn-ms=60000")["status"] == "ok"
    text = log(sensei)
    assert "first words" in text and "last words" in text and "bytes left out" in text
    assert 4 << 20 < len(text) < (4 << 20) + 70000


@pytest.mark.parametrize("bot", ["fork", "socket", "read_file"])
def test_confinement_denies_what_trusted_allows(sensei, bot):
    named = plugin(bot) + (f":path={sensei.db}" if bot == "read_file" else "")
    play(sensei, named)
    assert "denied" in log(sensei) and "succeeded" not in log(sensei)
    play(sensei, named, "--trusted")
    assert "succeeded" in sensei("trace", 2, "--log", 0).stdout
    assert sensei.sql("SELECT confined FROM results ORDER BY game_id") == [(1,), (0,)]
    assert "1 game had no confinement" in sensei("standings").stdout


def test_trusted_lifts_the_memory_limit(sensei):
    player = play(sensei, plugin("memory_hog") + ":mb=48", "--set", "memory-mb=16", "--trusted",
                  "--set", "turn-ms=60000")
    assert player["status"] == "ok" and player["peak_memory_kb"] > 48 * 1024


@pytest.mark.parametrize("lack", ["landlock", "seccomp"])
def test_a_kernel_that_cannot_confine_needs_trusted(sensei, lack):
    run, before = ("run", "tetris", "random", "--seeds", 1), [BUILD / "tests" / f"without_{lack}"]
    message = sensei.refusal(*run, status=1, before=before)
    assert lack in message.lower() and "--trusted" in message
    sensei(*run, "--trusted", before=before)
    assert sensei.json("games")[0]["confined"] is False


def refusing_rulesets(sensei, errno, calls):
    """Options of a run in which these calls fail. A child's first call asks for the version."""
    call = "landlock_create_ruleset"
    return {"before": ["strace", "-f", "-o", sensei.folder / "calls", "-e", f"trace={call}",
                       "-e", f"inject={call}:error={errno}:when={calls}"],
            "env": {**sensei.env, "ASAN_OPTIONS": "detect_leaks=0"}}  # it needs ptrace itself


def test_landlock_is_retried_with_the_previous_versions_rights(sensei):
    (sensei.folder / "secret").write_text("DOWN")
    (sensei.folder / "bot.sh").write_text(
        f"#!/bin/sh\nwhile read board; do read move <'{sensei.folder}/secret'; echo LEFT; done\n")
    sensei("run", "tetris", "cmd:sh bot.sh", "--seeds", 1, "--set", "ticks=1",
           "--set", "turn-ms=60000", **refusing_rulesets(sensei, "EINVAL", "2"))
    assert sensei.sql("SELECT status FROM results") == [("ok",)]
    assert "secret: Permission denied" in sensei.sql("SELECT log FROM recording")[0][0]
    calls = (sensei.folder / "calls").read_text()
    assert re.search(r"= -1 EINVAL .*\n.*= \d+\n", calls), calls


@pytest.mark.parametrize("errno, calls", [("EINVAL", "2+"), ("ENOMEM", "2")])
def test_no_bot_plays_without_a_landlock_ruleset(sensei, errno, calls):
    message = sensei.refusal("run", "tetris", "random", "--seeds", 1, status=1,
                             **refusing_rulesets(sensei, errno, calls))
    assert "cannot create a Landlock ruleset" in message and "--trusted" in message


@pytest.mark.parametrize("turn_three, status, cause", [
    ("print('JUMP 3'); print('TRAIN')", "invalid", "JUMP 3"),
    ("sys.exit(4)", "crashed", "code 4"),
    ("time.sleep(600)", "timeout", "300 ms"),
])
def test_in_a_duel_a_fault_loses_from_either_seat(sensei, turn_three, status, cause):
    (sensei.folder / "bad.py").write_text(f"""
import sys, time
sites = int(input())
for _ in range(sites): input()
for turn in range(200):
    for _ in range(sites + 1): input()
    for _ in range(int(input())): input()
    if turn == 3: {turn_three}
    print('WAIT'); print('TRAIN 0', flush=True)
""")
    sensei("run", "royale", "./bad.py", "idle", "--seeds", 1, "--set", "turn-ms=300")
    for seat, game in enumerate(sensei.json("games")):
        player = game["players"][seat]
        assert (player["status"], player["outcome"], player["score"]) == (status, "loss", -1)
        assert (player["fault_turn"], player["penalties"]) == (3, {"warnings": 3})
        assert cause in player["cause"]
        sensei("verify", "-", input=sensei("trace", game["id"]).stdout)
    assert [(row["bot"], row["wins"], row["losses"], row["faults"])
            for row in sensei.json("standings")] == [("idle", 2, 0, 0), ("bad", 0, 2, 2)]
