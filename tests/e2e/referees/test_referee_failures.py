"""A referee's failure is our error: it is quoted, costs no bot anything, and leaves no process."""
import os
import signal

import pytest

from harness import processes_under, wait_until
from refereeing import adder

# It leaves a process outside its own session, asks its player once, and goes on as it is told.
REFEREE = """\
import os, subprocess, sys, threading, time
subprocess.Popen(["sleep", "999"], start_new_session=True)
def ask():
    player = subprocess.Popen(sys.argv[1], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
    player.stdin.write(b"0 1\\n")
    player.stdout.readline()
    return player
"""


def add_referee(sensei, statements):
    (sensei.folder / "referee.py").write_text(REFEREE + statements)
    sensei("referee", "broken", "cmd:python3 -S referee.py {P1} {SEED}")
    return ("run", "broken", adder(sensei, "sound", 1), "--seed-list", "7",
            "--set", "first-turn-ms=5000")


@pytest.mark.parametrize("statements, expected", [
    ("ask()\nif os.path.exists('ran'): sys.exit(print(1))\nos.mkdir('ran'); {}['no map']",
     ["exited with status 1", "KeyError: 'no map'"]),
    ("ask(); print('Usage: \\x1b[1m')", ["printed no scores", "Usage: \\x1b[1m"]),
    ("ask(); print(1); os.abort()", ["ended by a signal"]),
    ("print(1)", ["without starting player 1"]),
    ("while True: print('again ' * 9999)", ["more than 16 MiB", "again again"]),
    ("p = ask()\nwhile True: p.stdin.write(b'notice\\n' * 99999)", ["MiB for one turn"]),
])
def test_a_failure_is_quoted(sensei, copies, statements, expected):
    said = sensei.refusal(*add_referee(sensei, statements), "--set", "turn-ms=99999", status=1)
    assert [words for words in ["the referee of broken failed on seed 7", *expected]
            if words not in said] == []
    assert sensei.stored_games() == 0
    assert processes_under(sensei.folder) == [] and list(copies.iterdir()) == []


@pytest.mark.parametrize("statements, expected", [
    ("time.sleep(999)", "started no player for 300 ms"),
    ("p = ask()\nwhile True: pass", "neither asked a bot nor ended"),
    ("p = ask(); p.stdin.write(b'notice\\n')\nthreading.Thread(target=lambda: 1 / 0).start()\n"
     "threading.Thread(target=threading.Event().wait).start()", "ZeroDivisionError"),
])
def test_a_hang_is_stopped(sensei, statements, expected):
    said = sensei.refusal(*add_referee(sensei, statements), "--set", "referee-ms=300",
                          "--set", "turn-ms=100", status=1)
    assert expected in said and "see the option referee-ms" in said
    assert sensei.stored_games() == 0 and processes_under(sensei.folder) == []


@pytest.mark.parametrize("number, status", [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_nothing_outlives_sensei(sensei, copies, number, status):
    words = add_referee(sensei, "p = ask(); os.mkdir('playing'); time.sleep(999)")
    run = sensei.start(*words, "--set", "referee-ms=999999", start_new_session=True)
    wait_until((sensei.folder / "playing").exists)
    os.killpg(run.pid, number)
    run.communicate()
    assert run.returncode == status
    wait_until(lambda: processes_under(sensei.folder) == [])
    assert sensei.stored_games() == 0


def test_a_game_that_was_suspended_is_played_again(sensei):
    words = add_referee(sensei, "p = ask()\nif os.path.exists('playing'): sys.exit(print(2))\n"
                        "os.mkdir('playing')\nwhile not os.path.exists('go'): time.sleep(0.01)\n"
                        "print(1)")
    run = sensei.start(*words)
    wait_until((sensei.folder / "playing").exists)
    run.send_signal(signal.SIGSTOP)
    os.waitid(os.P_PID, run.pid, os.WSTOPPED)
    (sensei.folder / "go").mkdir()
    run.send_signal(signal.SIGCONT)
    run.communicate()
    assert sensei.sql("SELECT score, status FROM result") == [(2, "ok")]
