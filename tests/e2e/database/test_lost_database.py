"""A database that is removed, replaced or overwritten while a command uses it."""
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from handing_in import dropper, hand_in
from harness import PATIENCE_S, wait_until
from ladders import AMPLE_TIME, read_until
from merging import SOLO, assert_sound, dump, query
from serving import Server

ENDLESS = (*SOLO, "--seeds", 1_000_000, "--jobs", 1)
PLAYED = ("--db", "data/sensei.db")


def remove_all(db):
    for path in db.parent.glob(db.name + "*"):
        path.unlink(missing_ok=True)  # a sensei that notices removes the rest itself


def rescue_copy(sensei, message):
    return sensei.folder / re.search(r"everything is kept in (\S+\.db)", message)[1]


def count_games(db):
    return query(db, "SELECT count(*) FROM game")[0][0]


def start_run(sensei, *command):
    """Returns the process and its database, once that has games."""
    sensei.db = sensei.folder / PLAYED[1]
    sensei.db.parent.mkdir()
    process = sensei.start(*command, *PLAYED)
    wait_until(sensei.stored_games)
    return process, sensei.db


@pytest.mark.parametrize("lose, cause", [
    (os.unlink, "was removed"),
    (remove_all, "was removed"),
    (lambda db: shutil.rmtree(db.parent, ignore_errors=True), "was removed"),
    (lambda db: db.rename(db.with_name("moved.db")), "or moved"),
    (lambda db: os.unlink(f"{db}-wal"), "-wal or -shm file was removed"),
], ids=["file", "files", "folder", "moved", "log"])
def test_a_run_stops_and_keeps_its_games(sensei, lose, cause):
    run, db = start_run(sensei, *ENDLESS)
    before = sensei.stored_games()
    run.send_signal(signal.SIGSTOP)
    os.waitpid(run.pid, os.WUNTRACED)
    lose(db)
    run.send_signal(signal.SIGCONT)
    message = run.communicate(timeout=PATIENCE_S)[1]
    assert run.returncode == 1 and message.count(cause) == 1, message
    copy = rescue_copy(sensei, message)
    assert_sound(copy)
    assert count_games(copy) >= before and f"stored {count_games(copy):,} game" in message
    assert re.search(f"sensei resume --db \\S*{copy.name} cup", message)
    assert not list(db.parent.glob("sensei.db-*"))
    assert f"added {count_games(copy):,} game" in sensei("merge", copy, "--db", "all.db").stdout


def test_a_new_database_of_that_name_shares_nothing_with_the_lost_one(sensei):
    run, db = start_run(sensei, *ENDLESS)
    db.unlink()
    sensei(*SOLO, "--seeds", 2, *PLAYED)
    message = run.communicate(timeout=PATIENCE_S)[1]
    assert f"stored {count_games(rescue_copy(sensei, message)):,} game" in message
    assert_sound(db)
    assert count_games(db) == 6


@pytest.mark.parametrize("put, cause", [(os.rename, "replaced"), (shutil.copyfile, "overwritten")])
def test_a_database_put_in_its_place_stays_as_it_is(sensei, put, cause):
    sensei(*SOLO, "--seeds", 2, "--db", "other.db")
    other = dump(sensei.folder / "other.db")
    run, db = start_run(sensei, "run", "tetris", "random", "--seeds", 1_000_000, "--jobs", 1)
    put(sensei.folder / "other.db", db)
    message = run.communicate(timeout=PATIENCE_S)[1]
    assert run.returncode == 1 and cause in message
    assert ("resume" in message) == (cause == "replaced")
    assert dump(db) == other


def test_touching_and_checkpointing_are_no_loss(sensei):
    run, db = start_run(sensei, *ENDLESS)
    for _ in range(3):
        db.touch()
        before = sensei.stored_games()
        wait_until(lambda: sensei.stored_games() > before or run.poll())
        sensei.sql("PRAGMA wal_checkpoint(PASSIVE)")
    run.send_signal(signal.SIGINT)
    assert "cannot write" not in run.communicate(timeout=PATIENCE_S)[1]


def test_an_event_goes_on_in_the_rescue_copy(sensei, host):
    event = host("--name", "cup", "--tick-ms", 20, "--uploads")
    ada = event.register("Ada")
    wire = ada.connect()
    remove_all(sensei.db)
    copy = rescue_copy(sensei, wait_until(lambda: event.controls().get("storage_problem")))
    assert "The event goes on in that file" in event.private("/host")
    hand_in(event.register("Bob"), dropper())
    event.act("start-round", ticks=5)
    wire.board()
    wait_until(lambda: count_games(copy) == 2)
    assert "Ada" in event.request("/").text
    assert "being hosted" in sensei.refusal("delete", "cup", "--yes", "--db", copy, status=1)
    assert event.stop().count(copy.name) == 2
    assert not sensei.db.exists()
    sensei("merge", copy)
    assert {row["name"] for row in host("--name", "cup").controls()["roster"]} == {"Ada", "Bob"}


@pytest.mark.parametrize("is_replaced", [False, True])
def test_a_ladder_goes_on_in_the_rescue_copy(sensei, ladder, is_replaced):
    sensei(*SOLO, "--seeds", 1, "--db", "other.db")
    other = dump(sensei.folder / "other.db")
    cup = ladder("tetris", "--name", "cup", "--set", "ticks=1", *AMPLE_TIME)
    ada = cup.join("Ada")
    read_until(cup.process, "waiting for more bots")  # so play has opened the database
    if is_replaced:
        (sensei.folder / "other.db").rename(sensei.db)
    else:
        remove_all(sensei.db)
    assert cup.json("/api/tournaments/cup")["kind"] == "ladder"  # mostly before a writer notices
    copy = rescue_copy(sensei, wait_until(lambda: cup.controls().get("storage_problem")))
    hand_in(ada, dropper())
    wait_until(lambda: count_games(copy))
    assert "Ada" in cup.request("/").text
    assert "is running" in sensei.refusal("delete", "cup", "--yes", "--db", copy, status=1)
    assert copy.name in cup.stop()
    assert_sound(copy)
    assert dump(sensei.db) == other if is_replaced else not sensei.db.exists()


@pytest.mark.parametrize("cause", ["overwritten", "FOREIGN KEY"])
def test_an_event_says_when_nothing_more_can_be_stored(sensei, host, cause):
    sensei(*SOLO, "--seeds", 1, "--db", "other.db")
    event = host("--tick-ms", 20)
    event.register("Ada")
    if cause == "overwritten":
        shutil.copyfile(sensei.folder / "other.db", sensei.db)
    else:
        sensei.sql("DELETE FROM event")
        event.act("start-round", status=202, ticks=5)
    wait_until(lambda: event.controls().get("has_storage_ended"))
    page = event.private("/host")
    assert cause in page and "Nothing more can be stored" in page and "do not stop" not in page
    assert "Ada" in event.private("/host/results.csv")
    event.process.send_signal(signal.SIGINT)
    assert "the latest play is lost" in event.process.communicate(timeout=PATIENCE_S)[1]
    if cause == "overwritten":
        assert dump(sensei.db) == dump(sensei.folder / "other.db")


def test_pages_stay_up_if_the_file_is_replaced_after_storing_has_ended(sensei, host):
    sensei(*SOLO, "--seeds", 1, "--db", "other.db")
    event = host("--name", "live")
    sensei.sql("DELETE FROM event")
    event.act("start-round", status=202, ticks=5)
    wait_until(lambda: event.controls().get("has_storage_ended"))
    (sensei.folder / "other.db").rename(sensei.db)
    assert [row["name"] for row in event.json("/api/tournaments")["tournaments"]] == ["live"]
    event.process.send_signal(signal.SIGINT)
    event.process.communicate(timeout=PATIENCE_S)


def test_a_server_says_that_its_database_is_gone(sensei):
    sensei(*SOLO, "--seeds", 1)
    with Server(sensei) as server:
        remove_all(sensei.db)
        assert "was removed" in server.process.stderr.readline()
        assert server.json("/tournaments")["tournaments"] == []


def test_a_checkpoint_that_keeps_failing_part_way_is_no_loss(sensei, host):
    event = host()
    event.register("Ada")
    checkpoint = "import sqlite3; sqlite3.connect('sensei.db').execute('PRAGMA wal_checkpoint')"
    for room_bytes in (16384, 32768, 65536):
        subprocess.run(["prlimit", f"--fsize={room_bytes}", sys.executable, "-c", checkpoint],
                       cwd=sensei.folder, capture_output=True)
        time.sleep(0.6)  # for the host to look at its files, with nothing to write
    event.register("Bob")
    assert "cannot write" not in event.stop()
    assert_sound(sensei.db)


@pytest.mark.parametrize("command", ["run", "host"])
def test_a_backup_that_sqlite_restores_over_it_is_noticed(sensei, host, command):
    if command == "run":
        process, _ = start_run(sensei, *ENDLESS)
    else:
        event = host("--tick-ms", 1)
        event.register("Ada")
        process = event.process
    sensei("backup", "early.db", "--db", sensei.db)
    early = sensei.folder / "early.db"
    if command == "host":
        event.act("start-round", ticks=2)
    wait_until(lambda: sensei.stored_games() > count_games(early))
    with closing(sqlite3.connect(early)) as source, closing(sqlite3.connect(sensei.db)) as target:
        source.backup(target)
    if command == "host":
        event.act("start-round", status=202, ticks=2)
        process.send_signal(signal.SIGINT)
    assert "an earlier copy was restored" in process.communicate(timeout=PATIENCE_S)[1]
    assert dump(sensei.db) == dump(early)
