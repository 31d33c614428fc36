"""What the machine does to a bot is never stored as the bot's fault."""
import contextlib
import glob
import os
import shutil
import signal

import pytest

from authoring import write
from handing_in import dropper, hand_in
from harness import PATIENCE_S, Sensei, plugin, processes_under, wait_until
from installed import AS_ORDINARY_USER, public_folder
from languages import is_sanitized
from merging import UNTIMED

PLAY = "import sys\nfor _ in sys.stdin:\n    print('DOWN', flush=True)\n"
THREADED = ("import threading, time\nthreading.stack_size(1 << 18)\nfor _ in range(40):\n"
            "    threading.Thread(target=time.sleep, args=[99], daemon=True).start()\n")
SHORT = ("--set", "ticks=3", *UNTIMED)


def remove_folders(copies):
    """Each is moved away first, so that its repair cannot begin in the middle of its removal."""
    for folder in list(copies.iterdir()):
        shutil.rmtree(folder.rename(copies.with_name("removed")))


def remove_data(copies):
    [data] = copies.glob("*/*/data.txt")
    data.unlink()


def unpacked(copies, name):
    """The text of each copy of the file, while copies come and go."""
    texts = []
    for path in glob.glob(f"*/*/{name}", root_dir=copies):
        with contextlib.suppress(FileNotFoundError):
            texts.append((copies / path).read_text())
    return texts


def statuses(sensei):
    return dict(sensei.sql("SELECT status, count(*) FROM result GROUP BY status"))


@pytest.mark.parametrize("clean", [remove_folders, remove_data])
@pytest.mark.parametrize("reading", ["open('data.txt')", "print(os.path.exists('data.txt'), "
                                     "file=sys.stderr)"], ids=["crashes", "copes"])
def test_a_run_unpacks_its_bots_again_after_a_cleaning(sensei, copies, clean, reading):
    write(sensei, {"my.py": f"import os, sys\n{reading}\n{PLAY}", "data.txt": "1"})
    run = sensei.start("run", "tetris", "my.py", "--with", "data.txt", *SHORT, "--jobs", 1,
                       "--seeds", 1000)
    wait_until(sensei.stored_games)
    clean(copies)
    wait_until(lambda: unpacked(copies, "data.txt") or run.poll())
    before = sensei.stored_games()
    wait_until(lambda: sensei.stored_games() > before or run.poll())
    run.send_signal(signal.SIGINT)
    assert "interrupted" in run.communicate(timeout=PATIENCE_S)[1]
    assert list(statuses(sensei)) == ["ok"]
    assert not sensei.sql("SELECT 1 FROM recording WHERE log LIKE '%False%'")
    assert not list(copies.iterdir())


def test_an_event_unpacks_again_and_keeps_only_the_bots_in_play(sensei, copies, host):
    event = host("--tick-ms", 20, "--uploads")
    ada = event.register("Ada")
    for reply in ("LEFT", "RIGHT"):
        hand_in(ada, dropper(reply))
        event.act("start-round", ticks=100000)
        wait_until(lambda: processes_under(copies) and
                   [reply in text for text in unpacked(copies, "bot.py")] == [True])
        event.stop_played_round()
    remove_folders(copies)
    event.act("start-round", ticks=100000, size=12)
    wait_until(lambda: unpacked(copies, "bot.py"))
    event.stop_played_round()
    assert statuses(sensei) == {"ok": 3}
    assert {folder.stat().st_mode & 0o777 for folder in copies.iterdir()} == {0o700}


@pytest.mark.parametrize("limit, before, named", [
    ("--nproc=30", THREADED, "ulimit -u"),
    ("--as=600000000", "from mmap import *\nm = mmap(-1, 700 << 20, MAP_PRIVATE)\n", "ulimit -v"),
    # The limit binds sensei too, which looks often at a bot that has yet to read.
    ("--cpu=1", "input()\nwhile True: pass\n", "ulimit -t"),
], ids=["processes", "memory", "cpu"])
def test_a_low_limit_is_an_error_and_a_crash_a_result(installed_tree, limit, before, named):
    with public_folder() as folder:
        user = Sensei(folder, [*AS_ORDINARY_USER, installed_tree / "bin" / "sensei"])
        write(user, {"needy.py": before + PLAY, "broken.py": "1 / 0\n"})
        run = ("run", "tetris", *SHORT, "--set", "memory-mb=1024", "--seeds", 1)
        user.command = [*AS_ORDINARY_USER, "unshare", "--user", "--map-current-user", "prlimit",
                        limit, user.command[-1]]
        if named == "ulimit -v" and is_sanitized():
            pytest.skip("a sanitizer reserves more address space than that")
        assert named in user.refusal(*run, "needy.py", status=1)
        assert statuses(user) == {}
        user(*run, "broken.py")
        assert statuses(user) == {"crashed": 1}


def test_a_game_whose_bot_is_killed_from_outside_is_played_again(sensei, copies):
    run = sensei.start("run", "tetris", plugin("sleep") + ":turn=-1,ms=20", "--set", "ticks=50",
                       *UNTIMED, "--seeds", 2, "--jobs", 1)
    wait_until(sensei.stored_games)
    for pid in processes_under(copies):
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
    assert run.wait(PATIENCE_S) == 0
    assert statuses(sensei) == {"ok": 2}


@pytest.mark.parametrize("limit", ["--nofile=64:4096", "--nofile=100"])
def test_many_jobs_fit_the_limit_on_open_files(sensei, limit):
    sensei("run", "royale", "idle", "twin=idle", *UNTIMED, "--seeds", 12, "--jobs", 24,
           before=("prlimit", limit))
    assert statuses(sensei) == {"ok": 48}


def test_a_finals_game_starts_again_after_a_suspension(sensei, copies, host):
    event = host("--uploads")
    hand_in(event.register("Ada"), dropper(before="__import__('time').sleep(0.02)"))
    event.act("start-final", seeds=1, ticks=1000, turn_ms=1000)
    first = wait_until(lambda: processes_under(copies))
    event.process.send_signal(signal.SIGSTOP)
    os.waitpid(event.process.pid, os.WUNTRACED)
    event.process.send_signal(signal.SIGCONT)
    wait_until(lambda: processes_under(copies) not in ([], first) or sensei.stored_games())
    assert not sensei.stored_games()
