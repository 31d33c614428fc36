"""kill -9 at seeded moments. `./dev test crash` makes it 200 kills; CRASH_SEED picks others."""
import contextlib
import http.client
import os
import pty
import random
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from handing_in import hand_in, state
from harness import bundled, processes_under, wait_until
from ladders import AMPLE_TIME, noisy_bot
from merging import DUELS, SOLO, assert_sound, dump, outcome_of

KILLS = int(os.environ.get("CRASH_KILLS", 10))
SHARES = {"solo": 0.15, "knockout": 0.15, "merge": 0.2, "host": 0.2, "ladder": 0.2, "final": 0.1}


def kills_of(part):
    """For each kill, how far into the work it comes, from 0 to 1."""
    dice = random.Random(f"{os.environ.get('CRASH_SEED', 1)} {part}")
    return [dice.random() for _ in range(round(KILLS * SHARES[part]))]


def timed(sensei, *arguments):
    started = time.monotonic()
    sensei(*arguments)
    return time.monotonic() - started


def kill_after(sensei, seconds, *arguments):
    """Returns whether it was still at work, and what its terminal showed."""
    screen, terminal = pty.openpty()
    process = sensei.start(*arguments, stdout=terminal, stderr=terminal)
    os.close(terminal)
    time.sleep(seconds)
    process.kill()
    status, shown = process.wait(), b""
    with open(screen, "rb", buffering=0) as stream, contextlib.suppress(OSError):
        while more := stream.read(4096):
            shown += more
    assert status in (0, -signal.SIGKILL), shown
    return status != 0, shown.decode(errors="replace")


def assert_recovers(sensei):
    wait_until(lambda: not processes_under(sensei.folder))
    if sensei.db.exists():
        sensei("tournaments")  # before our own SQLite has had the chance to repair anything
        assert_sound(sensei.db)


def remove_database(sensei):
    for path in sensei.folder.glob("sensei.db*"):
        path.unlink()


@pytest.fixture(autouse=True)
def bots_work_in_the_folder(sensei):
    sensei.env.update(TMPDIR=str(sensei.folder), TERM="xterm")


@pytest.mark.parametrize("part, run", [
    ("solo", (*SOLO, "--seeds", 25)),
    ("knockout", (*DUELS, "more=idle", "--seeds", 3, "--format", "knockout")),
], ids=["solo", "knockout"])
def test_killing_run(sensei, part, run):
    seconds = timed(sensei, *run, "--db", "whole.db")
    whole, stored = outcome_of(sensei, "whole.db", False), []
    for moment in kills_of(part):
        killed = False
        while not killed:
            killed, shown = kill_after(sensei, moment * seconds, *run)
            assert_recovers(sensei)
            reported = max([0, *map(int, re.findall(r"(\d+) of \d+ games", shown))])
            before = stored
            stored = sensei.sql("SELECT * FROM game ORDER BY id") if sensei.stored_games() else []
            assert stored[:len(before)] == before and len(stored) >= len(before) + reported
            if not killed:
                assert outcome_of(sensei, "sensei.db", False) == whole
                remove_database(sensei)
                stored, moment = [], moment * 0.7
    sensei(*run)
    assert outcome_of(sensei, "sensei.db", False) == whole
    assert not list(sensei.folder.glob("sensei-shelf-*"))


def test_a_kill_while_the_database_is_created_blocks_nothing(sensei):
    """The moment is too short to hit by chance, so we stage its files: the journal of an empty
    database, and the first pages of a new one."""
    sensei(*SOLO, "--seeds", 1, "--db", "a.db")
    sensei("backup", "b.db", "--db", "a.db")
    script = ("import os, sqlite3; db = sqlite3.connect('sensei.db', isolation_level=None);"
              "db.executescript('PRAGMA cache_size = 1; BEGIN; CREATE TABLE t AS"
              " SELECT zeroblob(100000)'); os._exit(0)")
    subprocess.run([sys.executable, "-c", script], cwd=sensei.folder, check=True)
    sensei.db.write_bytes((sensei.folder / "b.db").read_bytes()[:8192])
    assert (sensei.folder / "sensei.db-journal").exists()
    sensei(*SOLO, "--seeds", 1)
    assert_sound(sensei.db)


def test_killing_merge(sensei):
    for index in (1, 2):
        sensei(*SOLO, "--seeds", 40, "--shard", f"{index}/2", "--db", f"{index}.db")
    sensei(*SOLO, "--seeds", 3, "--db", "start.db")
    start, merge = (sensei.folder / "start.db").read_bytes(), ("merge", "1.db", "2.db")
    sensei.db.write_bytes(start)
    untouched = dump(sensei.db)
    seconds = timed(sensei, *merge)
    whole = outcome_of(sensei, "sensei.db")
    for moment in kills_of("merge"):
        killed = False
        while not killed:
            remove_database(sensei)
            sensei.db.write_bytes(start)
            killed, shown = kill_after(sensei, moment * seconds, *merge)
            moment *= 0.7
        assert_recovers(sensei)
        if "added" in shown or dump(sensei.db) != untouched:
            assert outcome_of(sensei, "sensei.db") == whole
        sensei(*merge)
        assert outcome_of(sensei, "sensei.db") == whole


def play_on(event):
    """A recovered round goes on by itself once its bots are back, and may end at any moment."""
    statuses = [event.request("/host", {"action": action},
                              Authorization=f"Bearer {event.key}").status
                for action in ("resume", "start-round")]
    assert 303 in statuses


def test_killing_host(sensei, host):
    tick_ms, ticks = 2, 150
    event = host("--tick-ms", tick_ms, "--set", f"ticks={ticks}", "--bot", "random")
    players = []
    for moment in kills_of("host"):
        players.append(event.register(f"Player {len(players)}"))
        wires = [player.connect() for player in players]
        play_on(event)
        time.sleep(moment * 2 * ticks * tick_ms / 1000)
        shown = event.json("/api/games")
        event.stop(signal.SIGKILL)
        for wire in wires:
            wire.close()
        assert_recovers(sensei)
        assert {game["id"] for game in shown["games"]} <= {
            id for id, in sensei.sql("SELECT id FROM game")}
        assert sensei.sql("SELECT count(*) FROM event_player WHERE NOT house") == [(len(players),)]
        # A round is stored with all its games, or is still being played and has none.
        assert sensei.sql("SELECT 1 FROM event_round r WHERE is_over <> EXISTS"
                          " (SELECT 1 FROM game WHERE seed = r.seed AND round = number)") == []
        event.start()


def keep_joining(cup, told):
    """Until the ladder is gone. `told` gets each player's latest version that was accepted."""
    with contextlib.suppress(OSError, http.client.HTTPException):
        while True:
            player = cup.join(f"Player {time.monotonic_ns()}")
            told[player] = 0
            for padding in (b"", b"\0"):
                files = {"bot.so": bundled("tetris", "random").read_bytes() + padding}
                told[player] = hand_in(player, files)["version"]


def assert_ladder_recovers(sensei, cup):
    """Kills it, and checks what it has left."""
    shown = cup.json("/api/games")["games"]
    cup.stop(signal.SIGKILL)
    assert_recovers(sensei)
    assert {game["id"] for game in shown} <= {id for id, in sensei.sql("SELECT id FROM game")}
    assert sensei.sql("SELECT 1 FROM game g JOIN ladder USING (tournament_id)"
                      " WHERE pruned <> (g.id <= pruned_to)") == []
    assert sensei.sql("""
        SELECT position, bot_id FROM event_player WHERE bot_id NOTNULL ORDER BY 1""") == sensei.sql(
        "SELECT player, version_id FROM ladder_entry WHERE player NOTNULL AND retired_at ISNULL"
        " ORDER BY 1")


def test_killing_a_ladder(sensei, ladder):
    """With so small a limit, each new game makes it prune another."""
    words = ("tetris", noisy_bot(8), "--set", "ticks=1", *AMPLE_TIME, "--disk-limit", "1M")
    sensei("ladder", *words, "--games", 100)
    cup, told = ladder(*words, "--games", 10**6), {}
    first_key, pool = cup.key, ThreadPoolExecutor()
    for moment in kills_of("ladder"):
        joining = pool.submit(keep_joining, cup, told)
        wait_until(lambda: any(told.copy().values()) or joining.done())
        time.sleep(moment / 2)
        assert_ladder_recovers(sensei, cup)
        joining.result()
        cup.start()
        assert all((state(player)["playing"] or 0) >= version for player, version in told.items())
    cup.key = first_key
    assert cup.controls()
    wait_until(lambda: sensei.sql("SELECT 1 FROM game WHERE pruned"))
    cup.stop()
    assert not list(sensei.folder.glob("sensei-shelf-*"))


def test_killing_a_ladders_final(sensei, ladder):
    cup = ladder("tetris", "greedy", "random", "--set", "ticks=1", *AMPLE_TIME)
    cup.act("final-size", players=2, games=30)
    for moment in kills_of("final"):
        cup.act("close")
        wait_until(lambda: cup.final()["state"] in ("playing", "over"))
        time.sleep(moment * 0.2)
        assert_ladder_recovers(sensei, cup)
        drawn = sensei.sql("SELECT final_id FROM ladder")
        cup.start()
        assert cup.await_final()["games"] == 60
        assert sensei.sql("SELECT final_id FROM ladder") == drawn
        cup.act("reopen")


def test_restarts_leave_the_first_host_link_and_the_newest(sensei, ladder):
    cup = ladder("tetris")
    sensei.sql("INSERT INTO event_key (tournament_id, hash, number)"
               " WITH RECURSIVE n (i) AS (VALUES (2) UNION SELECT i + 1 FROM n WHERE i < 99)"
               " SELECT 1, i, i FROM n")
    cup.restart()
    assert sensei.sql("SELECT number FROM event_key ORDER BY 1") == [
        (number,) for number in (1, *range(51, 101))]
