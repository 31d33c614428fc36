"""`sensei debug`"""
import shutil

from authoring import SHORT, play, write
from harness import TESTS, plugin
from serving import AMPLE_TIME


def test_the_stored_build_replies_the_same_and_shows_its_log(sensei):
    shutil.copy(plugin("printf"), sensei.folder / "my.so")
    play(sensei, "./my.so:weight=1")
    (sensei.folder / "my.so").unlink()
    result = sensei("debug", 1)
    assert "my@1:weight=1 scored" in result.stdout and "no fault" in result.stdout
    assert "the replies are the same (3 of 3)" in result.stdout
    logged = sensei("trace", 1, "--log", 0).stdout.splitlines()
    assert sorted(result.stderr.splitlines()) == sorted(line.split("\t")[1] for line in logged)


def test_another_build_is_compared_and_not_stored(sensei):
    play(sensei, plugin("printf"))
    write(sensei, {"other.py": """
        import sys
        for tick, line in enumerate(sys.stdin):
            print("LEFT" if tick == 1 else "DOWN", flush=True)
        """})
    report = sensei("debug", 1, "./other.py").stdout
    assert "first reply that differs is at tick 1 (1 of 3 do)" in report
    assert 'stored: "DOWN"' in report and 'now:    "LEFT"' in report
    assert [row["bot"] for row in sensei.json("bots")] == ["printf"]


def test_a_crash_comes_again_and_a_mended_bot_gets_past_it(sensei):
    sensei("run", "tetris", plugin("segfault") + ":turn=2", *SHORT)
    report = sensei("debug", 1).stdout
    assert "failed at tick 2 (crashed)" in report and "no reply to tick 2" in report
    assert "also answered tick 2" in sensei("debug", 1, "segfault:turn=9").stdout


def test_a_command_that_does_not_flush_is_not_awaited_for_ever(sensei):
    write(sensei, {"my.py": 'import sys\nfor line in sys.stdin:\n    print("DOWN")\n'})
    play(sensei, "greedy")
    report = sensei("debug", 1, "./my.py").stdout
    assert "no reply to tick 0" in report and "does not flush" in report


def test_ticks_that_passed_while_it_thought_are_not_fed(sensei):
    write(sensei, {"my.py": """
        import sys, time, zlib
        for tick, line in enumerate(sys.stdin):
            time.sleep(0.25 if tick == 1 else 0)
            print(zlib.crc32(line.encode()), flush=True)
        """})
    sensei("run", "tetris", "./my.py", "--seeds", 1, "--set", "ticks=15", "--set", "turn-ms=100")
    late = sensei.json("games")[0]["players"][0]["penalties"]["late"]
    assert late > 0
    assert f"the same ({15 - late} of {15 - late})" in sensei("debug", 1).stdout


def test_a_duels_seat_is_the_given_the_named_or_the_losing_one(sensei):
    program = TESTS / "bots/programs/plain.py"
    sensei("run", "royale", "rush", program, "--seed-list", 7, *AMPLE_TIME)
    (game, seat), = sensei.sql("SELECT game_id, seat FROM results WHERE bot = 'plain' LIMIT 1")
    for arguments, label in [((), f"plain@1 in seat {seat}"), (("rush",), "rush@1 in seat"),
                             (("--seat", 1 - seat), "rush@1 in seat"),
                             (("--seat", "rush"), "rush@1 in seat")]:
        report = sensei("debug", game, *arguments).stdout
        assert label in report and "are the same" in report
    assert "--seat takes 0 for" in sensei.refusal("debug", game, "--seat", 2)


def test_gdb_stops_at_the_turn_in_the_stored_source(sensei):
    write(sensei, {"my.c": """
        #include <sensei/bot.h>
        volatile int turns_done;
        static size_t think(void *state, const char *input, size_t length, char *reply, size_t room)
        {
            return turns_done++ * 0; /* as stored */
        }
        SENSEI_BOT = {SENSEI_BOT_HEAD, "tetris", NULL, NULL, think, NULL};
        """})
    play(sensei, "./my.c")
    write(sensei, {"my.c": "/* edited since */\n" * 10})
    shown = sensei("debug", 1, "--turn", 2, "--under",
                   "gdb -nx -batch -ex 'print turns_done' -ex continue").stdout
    assert "think (" in shown and "as stored" in shown and "$1 = 2" in shown
    assert "the same (3 of 3)" in shown


def test_bad_requests(sensei):
    play(sensei, "greedy")
    assert "not a game's id" in sensei.refusal("debug", "greedy")
    assert "99" in sensei.refusal("debug", 99, status=1)
    assert "from 0 to 2" in sensei.refusal("debug", 1, "--turn", 3)
    assert "plays royale" in sensei.refusal("debug", 1, "idle")
    assert "no-such-tool" in sensei.refusal("debug", 1, "--under", "no-such-tool", status=1)
