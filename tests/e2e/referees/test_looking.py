"""A stored game of a referee in `trace`, `debug`, the pages, the API and `export`."""
import json
import shlex
import sqlite3

from harness import Sensei
from refereeing import add_sums, adder, stored_asks
from serving import Page, Server

ONE_GAME = ("--seed-list", "-7", "--set", "turn-ms=60000", "--set", "first-turn-ms=60000")

# It asks seat 0 twice as often as seat 1, and quotes the replies in all that it writes.
ECHO = """\
import subprocess, sys
players = [subprocess.Popen(word, stdin=-1, stdout=-1, text=True) for word in sys.argv[2:]]
last = "x" * 40000
for seat in [0, 0, 1] * 120:
    print(last, file=players[seat].stdin, flush=True)
    last = players[seat].stdout.readline().strip()
    print("heard", last, file=sys.stderr)
open(sys.argv[1], "w").write(f"<b>{last}</b>")
print(1, 2, sep="\\n")
"""


def trace_of(sensei, game=1):
    return [json.loads(line) for line in sensei("trace", game).stdout.splitlines()]


def play_echo(sensei):
    (sensei.folder / "echo.py").write_text(ECHO)
    for name in ("plain", "secret"):
        (sensei.folder / f"{name}.py").write_text(
            f"import sys\nfor turn, _ in enumerate(sys.stdin):\n"
            f"    print('{name}-note', turn, file=sys.stderr)\n"
            f"    print('{name}-move', turn, flush=True)\n")
    sensei("referee", "echo", "cmd:python3 -S echo.py {LOG} {PLAYERS}")
    # With one job, game 1 is the one in which they sit in this order.
    sensei("run", "echo", "./plain.py", "./secret.py", "--seeds", 1, "--jobs", 1, *ONE_GAME[2:])


def test_trace_and_debug_need_no_referee(sensei):
    add_sums(sensei, "--notices", "--log {LOG}", seeded=True, seats=1)
    bot = adder(sensei, "shy", 2, "print('saw', number, file=sys.stderr)")
    sensei("run", "sums", bot, *ONE_GAME)
    asks = stored_asks(sensei)
    (sensei.folder / "sums.py").unlink()
    (sensei.folder / "far").mkdir()
    far = Sensei(sensei.folder / "far")
    far("merge", sensei.folder / "sensei.db")

    heading, _, *turns = trace_of(far)
    assert (heading["game"], heading["seed"]) == ("sums", -7) and turns[-1]["scores"] == [6]
    assert [(0, ask["input"], ask["reply"], ask["summary"])
            for turn in turns for ask in turn["asks"]] == asks
    assert far("trace", 1, "--input", "shy").stdout == "".join(ask[1] for ask in asks)
    assert far("trace", 1, "--log", 0).stdout.startswith("0\tsaw ")
    assert "saw" in json.loads(far("trace", 1, "--referee-log").stdout)[0]
    assert "not both" in far.refusal("trace", 1, "--referee-log", "--input", 0)
    refusal = far("verify", "-", input=far("trace", 1).stdout, status=1).stdout
    assert "a referee program has the rules of sums" in refusal
    assert far("debug", 1).stdout.endswith("the replies are the same (3 of 3).\n")


def test_debug_finds_where_a_reply_of_any_length_ends(sensei):
    add_sums(sensei, "--lines 2", seats=1)
    sensei("run", "sums", adder(sensei, "two", 1, "print('a', flush=True); time.sleep(0.02)"),
           *ONE_GAME)
    assert "wrote no log" in sensei.refusal("trace", 1, "--referee-log", status=1)
    assert "the same (3 of 3)" in sensei("debug", 1).stdout
    reply = stored_asks(sensei)[1][2][2:]
    for lines, start in ((0, ""), (2, "a\\na\\n")):
        changed = adder(sensei, "new", 1, f"print(end='a\\r\\n' * ({lines} if turn == 1 else 1))")
        assert (f'at turn 1 (1 of 3 do).\n  stored: "a\\n{reply}"\n  now:    "{start}{reply}"'
                in sensei("debug", 1, changed).stdout)
    busy = adder(sensei, "busy", 1, "print('a'); import _thread; _thread.start_new_thread("
                                    "time.sleep, (99,))")
    assert "the same (3 of 3)" in sensei("debug", 1, busy).stdout
    endless = adder(sensei, "endless", 1, "while True: print('a' * 99)")
    assert "no reply to turn 0" in sensei("debug", 1, endless).stdout


def test_gdb_stops_before_a_turn_and_meets_the_crash(sensei):
    add_sums(sensei, seats=1)
    (sensei.folder / "my.c").write_text("""
        #include <stdio.h>
        #include <stdlib.h>
        volatile int turns_done;
        int main(void)
        {
            for (char line[99]; fgets(line, sizeof line, stdin); turns_done++) {
                if (turns_done == 2)
                    abort();
                puts("100");
            }
        }
        """)
    sensei("run", "sums", "./my.c", *ONE_GAME)
    shown = sensei("debug", 1, "--turn", 1, "--under",
                   "gdb -nx -batch -ex 'print (int)turns_done' -ex continue").stdout
    assert "$1 = 1" in shown and "received signal SIGABRT" in shown
    assert "failed at turn 2 (crashed)" in shown and "the same (2 of 2)" in shown


def test_pages_of_seats_that_are_asked_unequally(sensei):
    play_echo(sensei)
    with Server(sensei) as server:
        outline = server.json("/games/1/outline")
        assert (outline["turns"], outline["page_turns"], outline["refereed"]) == (240, 100, True)
        first = server.json("/games/1/frames/0")[0]["plays"][0]
        assert first["input_bytes"] == 40001
        assert server.json("/games/1/inputs/0")[0][0] == "x" * 32768
        page = server.json("/games/1/frames/1")
        assert [(play["ask"], play["reply"], play["log"]) for play in page[19]["plays"]] == [
            (178, "plain-move 119", "plain-note 119\n"),
            (359, "secret-move 119", "secret-note 119\n")]
        assert page[20]["plays"][1] == {"move": "absent", "thinking_us": 0}
        assert server.json("/games/1/inputs/1")[20] == ["secret-move 59\n", None]
        for part, flags in (("trace", ()), ("input/0", ("--input", 0)), ("log/1", ("--log", 1)),
                            ("referee-log", ("--referee-log",))):
            address = f"/api/games/1/{part}"
            assert address in server.page("/games/1").links
            assert server.get(address).body.decode() == sensei("trace", 1, *flags).stdout
        server.get("/api/games/1/input/2", expect=404)
        assert "Play it again" not in server.page("/games/1").text  # it takes no seed
    sensei("export", "site")
    assert (sensei.folder / "site/game-1-referee.txt").read_text() == "<b>secret-move 119</b>"
    assert "game-1-referee.txt" in Page((sensei.folder / "site/game-1.html").read_text()).links


def test_nothing_public_quotes_a_private_bot(sensei):
    play_echo(sensei)
    with sqlite3.connect(sensei.folder / "sensei.db") as db:
        db.execute("UPDATE version SET recipe = json_set(recipe, '$.private', json('true'))"
                   " WHERE name = 'secret'")
    with Server(sensei) as server:
        shown = b"".join(server.get(f"/api/games/1{part}").body
                         for part in ("", "/outline", "/frames/0", "/inputs/0"))
        assert b"plain-move" in shown and b"secret-" not in shown
        links = server.page("/games/1").links
        for part in ("trace", "input/0", "log/1", "referee-log"):
            assert f"/api/games/1/{part}" not in links
            assert b"private" in server.get(f"/api/games/1/{part}", expect=404).body
    sensei("export", "site")
    assert not list(sensei.folder.glob("site/*.txt"))
    assert "secret-move" in sensei("trace", 1, "--referee-log").stdout


def test_the_page_s_command_seats_the_bots_as_they_sat(sensei):
    (sensei.folder / "draw.sh").write_text('shift; for bot; do echo 0 | "$bot"; done\n')
    (sensei.folder / "echo.sh").write_text('#!/bin/sh\nread line; echo "$line"\n')
    (sensei.folder / "echo.sh").chmod(0o755)
    sensei("referee", "draw", "cmd:sh draw.sh {SEED} {PLAYERS}", "--seats", "2-4")
    sensei("run", "draw", *(f"{name}=./echo.sh:mark={name}" for name in "abc"), "--set", "seats=4",
           *ONE_GAME)
    played = sensei.stored_games()
    with Server(sensei) as server:
        text = server.page("/games/2").text
    assert "sensei debug 2 --seat 3" in text and "place 1" in text
    sensei(*shlex.split(text[text.index("sensei run"):])[1:])
    marks = "SELECT seed, parameters FROM results WHERE game_id = ? ORDER BY seat"
    assert len(set(sensei.sql(marks, 2))) == 3
    assert sensei.sql(marks, played + 1) == sensei.sql(marks, 2)
