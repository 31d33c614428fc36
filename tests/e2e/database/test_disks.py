"""Disks that are full or read-only, and databases that are locked, cut short or shared."""
import contextlib
import fcntl
import gzip
import os
import re
import signal
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import pytest

from harness import PATIENCE_S, TESTS, Sensei, wait_until
from installed import AS_ORDINARY_USER, public_folder
from ladders import AMPLE_TIME, noisy_bot
from merging import SOLO, assert_sound, dump, files_in, outcome_of
from serving import Server

LISTEN = ("--listen", "127.0.0.1:0")
READERS = [("standings",), ("games",), ("tournaments",), ("bots",), ("trace", 1)]
WRITERS = [SOLO, ("compare", "tetris", "greedy", "random"), ("resume",), ("merge", "other.db"),
           ("withdraw", "cup", "twin"), ("delete", "cup", "--yes"), ("host", "tetris", *LISTEN),
           ("bots", "twin", "--tag", "best")]


@pytest.fixture
def small_disk(sensei, request):
    """Of 2 MiB by default. Returns the path by which we reach it; the program finds it as disk/."""
    (sensei.folder / "disk").mkdir()
    size = getattr(request, "param", "2m")
    mount = f"mount -t tmpfs -o size={size} none disk && echo mounted && read line"
    with subprocess.Popen(["unshare", "--mount", "--map-root-user", "sh", "-c", mount],
                          cwd=sensei.folder, stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE) as keeper:
        if not keeper.stdout.readline():
            pytest.skip("this machine allows no private mounts")
        sensei.command = ["nsenter", f"--target={keeper.pid}", "--user", "--mount", "--wd",
                          "--preserve-credentials", *sensei.command]
        yield Path(f"/proc/{keeper.pid}/cwd/disk")


def fill(disk):
    with pytest.raises(OSError, match="No space"):
        (disk / "filler").write_bytes(bytes(32 << 20))


def test_a_run_that_fills_the_disk_loses_nothing(sensei, small_disk):
    on_disk = ("--db", "disk/sensei.db")
    (small_disk / "filler").write_bytes(bytes(1 << 20))
    message = sensei.refusal(*SOLO, "--seeds", 100_000, *on_disk, status=1)
    assert "the disk is full" in message
    (small_disk / "filler").unlink()
    sensei("backup", "sensei.db", *on_disk)
    assert_sound(sensei.db)
    assert f"This run stored {sensei.stored_games():,} game" in message


def test_a_full_disk_changes_nothing_and_leaves_no_half_backup(sensei, small_disk):
    on_disk = ("--db", "disk/sensei.db")
    sensei(*SOLO, "--seeds", 20, "--db", "other.db")
    sensei(*SOLO, "--seeds", 2, *on_disk)
    before = (small_disk / "sensei.db").read_bytes()
    (small_disk / "spare").write_bytes(bytes(40 << 10))
    fill(small_disk)
    # First without room even for SQLite's index of the log, then with room for only that.
    for _ in range(2):
        for command in (("merge", "other.db", *on_disk), (*SOLO, "--seeds", 9, *on_disk),
                        ("backup", "disk/copy.db", "--db", "other.db"),
                        (*SOLO, "--db", "disk/new.db")):
            assert "the disk is full" in sensei.refusal(*command, status=1), command
        (small_disk / "spare").unlink(missing_ok=True)
    assert (small_disk / "sensei.db").read_bytes() == before
    assert not list(small_disk.glob("copy*"))
    (small_disk / "filler").unlink()
    for db in ("disk/sensei.db", "disk/new.db"):
        sensei("merge", "other.db", "--db", db)
        assert len(sensei.json("games", "--db", db)) == 60


@pytest.mark.parametrize("small_disk", ["24m"], indirect=True)
def test_a_ladder_waits_for_room_and_goes_on(sensei, small_disk, ladder):
    def newest_game():
        return max([0, *(game["id"] for game in cup.json("/api/games")["games"])])

    cup = ladder("tetris", "random", "--set", "ticks=1", *AMPLE_TIME, "--games", 10**6,
                 "--db", "disk/sensei.db")
    cup.join("Ann")
    wait_until(newest_game)
    fill(small_disk)
    next(line for line in cup.process.stderr if "the database's disk is nearly full" in line)
    stopped_at = newest_game()
    assert "nearly full" in cup.private("/host")
    (small_disk / "filler").unlink()
    wait_until(lambda: newest_game() > stopped_at)
    cup.join("Bob")
    cup.stop()
    sensei("backup", "sensei.db", "--db", "disk/sensei.db")
    assert_sound(sensei.db)
    assert sensei.sql("SELECT count(*) FROM event_player") == [(2,)]


@pytest.mark.parametrize("small_disk", ["32m"], indirect=True)
def test_a_ladder_blames_no_reader_for_a_log_that_the_full_disk_holds(sensei, small_disk, ladder):
    words = ("tetris", noisy_bot(200), "--set", "ticks=1", *AMPLE_TIME, "--jobs", 1,
             "--disk-limit", "1M", "--db", "disk/sensei.db")
    sensei("ladder", *words, "--games", 1)
    script = ("import sqlite3, sys; db = sqlite3.connect('disk/sensei.db');"
              "db.executescript('BEGIN; SELECT * FROM game'); print(flush=True); sys.stdin.read()")
    with subprocess.Popen([*sensei.command[:-1], sys.executable, "-c", script],
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as reader:
        reader.stdout.readline()
        cup = ladder(*words, "--games", 10**6)
        wait_until(lambda: cup.controls()["disk"]["is_held_by_reader"])
        fill(small_disk)
    wait_until(lambda: not cup.controls()["disk"]["is_held_by_reader"])
    assert cup.controls()["disk"]["is_nearly_full"]


def free_bytes(disk):
    room = os.statvfs(disk)
    return room.f_bavail * room.f_frsize


def test_a_run_that_fills_the_disk_can_be_deleted(sensei, small_disk):
    on_disk = ("--db", "disk/sensei.db")
    (small_disk / "filler").write_bytes(bytes(1 << 19))
    message = sensei.refusal(*SOLO, "--seeds", 100_000, "--jobs", 1, *on_disk, status=1)
    assert "the disk is full" in message
    sensei("delete", "cup", "--yes", *on_disk)
    assert sensei.json("tournaments", *on_disk) == []
    assert free_bytes(small_disk) > 800 << 10


def test_deleting_gives_space_back_where_no_copy_would_fit(sensei, small_disk):
    on_disk = ("--db", "disk/sensei.db")
    for name in ("keep", "cup"):
        sensei(*SOLO, "--seeds", 4, "--name", name)
    kept = sensei.json("games", "keep")
    sensei.sql("UPDATE recording SET thinking = randomblob(50000)")
    (small_disk / "sensei.db").write_bytes(sensei.db.read_bytes())
    (small_disk / "filler").write_bytes(bytes(free_bytes(small_disk) - (160 << 10)))
    sensei("delete", "cup", "--yes", *on_disk)
    assert free_bytes(small_disk) > (160 + 500) << 10
    sensei(*SOLO, "--seeds", 2, *on_disk)
    sensei.db.write_bytes((small_disk / "sensei.db").read_bytes())
    assert_sound(sensei.db)
    assert sensei.json("games", "keep") == kept


def test_a_released_database_is_upgraded_and_pruned_on_a_nearly_full_disk(sensei, small_disk):
    released = TESTS / "released/databases/schema-1.db.gz"
    sensei.db.write_bytes(gzip.decompress(released.read_bytes()))
    [(name,)] = sensei.sql("SELECT name FROM tournament WHERE id = 1")
    sensei.sql("WITH n(i) AS (VALUES (1000) UNION SELECT i + 1 FROM n WHERE i < 3000)"
               " INSERT INTO game (tournament_id, source, round, seed, seed_index, lineup,"
               " first_turn, turns, partial, confined) SELECT 1, hex(randomblob(100)), 1,"
               " hex(randomblob(50)), i, '1', 0, 0, 0, 1 FROM n")
    (small_disk / "sensei.db").write_bytes(sensei.db.read_bytes())
    (small_disk / "filler").write_bytes(bytes(free_bytes(small_disk) - (256 << 10)))
    sensei("delete", name, "--yes", "--db", "disk/sensei.db")
    assert free_bytes(small_disk) > 900 << 10
    sensei.db.write_bytes((small_disk / "sensei.db").read_bytes())
    assert_sound(sensei.db)


def test_a_read_only_folder_can_be_read_and_says_why_not_written(installed_tree):
    with public_folder() as folder, public_folder() as elsewhere:
        user = Sensei(folder, [*AS_ORDINARY_USER, installed_tree / "bin" / "sensei"])
        user(*SOLO, "--seeds", 2)
        user("backup", "other.db")
        user(*SOLO, "--seeds", 3)
        folder.chmod(0o555)
        before = files_in(folder)
        for command in READERS:
            user(*command)
        user("backup", elsewhere / "copy.db")
        user("merge", "sensei.db", "other.db", "--db", elsewhere / "all.db")
        for command in (*WRITERS, ("backup", "copy.db"), (*SOLO, "--db", "new.db")):
            assert re.search("read-only|Permission denied", user.refusal(*command, status=1))
        assert files_in(folder) == before


@pytest.mark.parametrize("kept", [slice(50), slice(8192), slice(-4096), slice(-1)], ids=str)
def test_every_command_refuses_a_database_that_is_cut_short(sensei, kept):
    sensei(*SOLO, "--seeds", 2)
    (sensei.folder / "other.db").write_bytes(sensei.db.read_bytes())
    sensei.db.write_bytes(sensei.db.read_bytes()[kept])
    before = files_in(sensei.folder)
    board = "http://127.0.0.1:1/codenjoy-contest/board/player/a?code=1"
    for command in (*READERS, *WRITERS, ("debug", 1), ("serve", *LISTEN), ("export", "site"),
                    ("backup", "copy.db"), ("connect", "random", board)):
        assert "damaged or cut short" in sensei.refusal(*command, status=1), command
        assert files_in(sensei.folder) == before, command


@contextlib.contextmanager
def locked(sensei):
    with contextlib.closing(sqlite3.connect(sensei.db, timeout=PATIENCE_S,
                                            isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


def test_a_locked_database_is_read_at_once_and_written_in_turn(sensei):
    sensei(*SOLO, "--seeds", 2)
    sensei(*SOLO, "--seeds", 4, "--db", "other.db")
    with locked(sensei):
        writers = [sensei.start(*SOLO, "--seeds", 3), sensei.start("merge", "other.db")]
        for command in (*READERS, ("backup", "copy.db")):
            sensei(*command)
        assert [writer.poll() for writer in writers] == [None, None]
    assert [writer.wait(PATIENCE_S) for writer in writers] == [0, 0]
    assert "cup: added" in writers[1].stdout.read()
    assert outcome_of(sensei, "sensei.db", False) == outcome_of(sensei, "other.db", False)


def test_ctrl_c_ends_the_wait_for_a_lock(sensei):
    run = sensei.start(*SOLO, "--seeds", 1_000_000, "--jobs", 1)
    wait_until(sensei.stored_games)
    with locked(sensei):
        run.send_signal(signal.SIGINT)
        err = run.communicate(timeout=PATIENCE_S)[1]
    assert run.returncode == 130 and f"stored {sensei.stored_games():,} game" in err
    assert_sound(sensei.db)


@pytest.mark.skipif("CRASH_KILLS" not in os.environ, reason="waits 30 s; in ./dev test crash")
def test_a_lock_that_stays_is_a_clear_error(sensei):
    sensei(*SOLO, "--seeds", 2)
    sensei("backup", "other.db")
    before = dump(sensei.db)
    with locked(sensei):
        for writer in [sensei.start(*command) for command in WRITERS]:
            err = writer.communicate(timeout=PATIENCE_S)[1]
            assert writer.returncode == 1 and "locked" in err, writer.args
    assert dump(sensei.db) == before


@pytest.mark.skipif("CRASH_KILLS" not in os.environ, reason="waits 45 s; in ./dev test crash")
def test_a_sensei_at_work_is_waited_for_and_one_that_is_stopped_is_not(sensei):
    def hold_turn_and_write(name):
        sensei(*SOLO, "--seeds", 1, "--db", name)
        log = open(sensei.folder / f"{name}-wal", "ab")
        fcntl.flock(log, fcntl.LOCK_EX)
        return log, sensei.start("delete", "cup", "--yes", "--db", name)

    (busy, patient), (stopped, impatient) = map(hold_turn_and_write, ("busy.db", "stopped.db"))
    with busy, stopped:
        goal = time.monotonic() + 45
        while time.monotonic() < goal or impatient.poll() is None:
            assert time.monotonic() < goal + PATIENCE_S
            os.utime(busy.name)
            time.sleep(0.5)
    assert "another sensei keeps it locked" in impatient.communicate()[1]
    assert patient.wait(PATIENCE_S) == 0


def test_two_runs_and_a_server_share_a_file(sensei):
    with Server(sensei) as server:
        runs = [sensei.start(*SOLO, "--seeds", 60, "--name", name) for name in ("cup", "other")]
        while any(run.poll() is None for run in runs):
            server.json("/tournaments")
            server.get("/")
        assert [run.returncode for run in runs] == [0, 0]
        assert [row["games"] for row in server.json("/tournaments")["tournaments"]] == [180, 180]
    assert_sound(sensei.db)
