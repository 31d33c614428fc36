"""A ladder of one's own versions: the command, and how its games are played."""
import contextlib
import re
import shutil
import signal
import sqlite3

import pytest

from harness import PATIENCE_S, plugin, wait_until
from ladders import AMPLE_TIME, read_until
from refereeing import add_sums, adder

SOLO = ("ladder", "tetris", "--set", "ticks=5", *AMPLE_TIME)
DUEL = ("ladder", "royale", *AMPLE_TIME)
PLAYING = "SELECT name FROM ladder_entry JOIN version v ON v.id = version_id" \
          " WHERE retired_at IS NULL ORDER BY name"


def stop(process):
    process.send_signal(signal.SIGINT)
    err = process.communicate(timeout=PATIENCE_S)[1]
    assert process.returncode == 130, err
    return err


def test_exactly_so_many_more_games_are_played_each_on_a_fresh_seed(sensei):
    rows = sensei.json(*SOLO, "random", "twin=random", "--games", 81)
    # They share the time, so one slow game would leave its bot with far fewer than half.
    first, second = (row["games"] for row in rows)
    assert first > 0 and second > 0 and first + second == 81
    assert sensei(*SOLO, "--games", 2, "--csv").stdout.startswith("rank,bot,")
    assert sensei.sql("SELECT count(*), count(DISTINCT seed), count(DISTINCT seed_index)"
                      " FROM game") == [(83, 83, 83)]


def test_a_half_played_pair_is_finished_first(sensei):
    sensei(*DUEL, "idle", "rush", "--games", 3)
    sensei(*DUEL, "--games", 3)
    assert sensei.sql("SELECT count(DISTINCT seed), count(DISTINCT lineup), count(*) FROM game"
                      " GROUP BY seed_index") == [(1, 2, 2)] * 3


def test_too_few_bots_take_further_seats_in_every_rotation(sensei):
    add_sums(sensei, seats=3)
    rows = sensei.json("ladder", "sums", adder(sensei, "low", 1), adder(sensei, "high", 2),
                       *AMPLE_TIME, "--games", 3)
    assert [row["bot"] for row in rows] == ["high", "low"]
    assert sensei.sql("SELECT count(DISTINCT seed), count(DISTINCT lineup) FROM game") == [(1, 3)]


def test_it_rests_and_wakes_for_a_bot_from_another_terminal(sensei, copies):
    first = sensei.start(*SOLO, "--listen", "127.0.0.1:0")
    address = first.stdout.readline().split("/")[2]
    read_until(first, "waiting for more bots")
    added = sensei(*SOLO, "random", "--listen", address, "--jobs", 1).stdout
    assert "Entered random@1" in added and "no effect here: --jobs, --listen" in added
    assert "random@1 is placed at rank 1 of 1" in read_until(first, "resting")
    settled = sensei.stored_games()
    assert "no effect" not in sensei(*SOLO, plugin("echo"), "--retire", "random").stdout
    read_until(first, "echo@1 is placed at rank 1 of 1")
    assert sensei.sql("SELECT games FROM totals WHERE bot = 'random'") == [(settled,)]
    assert [path.name for path in copies.rglob("*.so")] == ["echo.so"]
    assert "sensei standings tetris-ladder" in stop(first)


def test_a_retired_version_stays_so_until_it_is_restored(sensei):
    command = (*SOLO, "random", "twin=random", "--games", 2)
    sensei(*command)
    assert "Retired twin@1" in sensei("ladder", "tetris", "--retire", "twin").stdout
    assert "--restore twin@1 brings it back" in sensei(*command).stderr
    assert sensei.sql(PLAYING) == [("random",)]
    assert "did you mean 'twin@1'" in sensei.refusal(
        "ladder", "tetris", "--retire", "random", "--restore", "twin@2", status=1)
    assert "Restored twin@1" in sensei("ladder", "tetris", "--restore", "twin@1").stdout
    assert sensei.sql(PLAYING) == [("random",), ("twin",)]
    assert sensei.stored_games() == 4


def test_only_so_many_versions_play_at_once(sensei):
    sensei(*SOLO, "random", "--games", 1)
    sensei.sql("INSERT INTO version (game, name, number, kind, hash, files_hash)"
               " SELECT game, 'old', key + 1, kind, key, files_hash FROM version, json_each(?)",
               str([0] * 999))
    sensei.sql("INSERT INTO ladder_entry (tournament_id, version_id)"
               " SELECT tournament_id, v.id FROM ladder, version v WHERE name = 'old'")
    assert "at most 1,000" in sensei.refusal(*SOLO, "twin=random", "--games", 1)
    sensei(*SOLO, "--retire", "old")
    sensei(*SOLO, "twin=random", "--games", 1)


def test_a_pause_ends_a_game_in_play_and_charges_nobody(sensei, copies):
    running = sensei.start(*SOLO, plugin("endless_loop"), "--jobs", 1)
    read_until(running, "Entered")
    wait_until(lambda: list(copies.rglob("*.so")))
    sensei.sql("UPDATE event SET paused = 1")
    read_until(running, "paused")
    stop(running)
    assert sensei.stored_games() == 0
    assert "is paused" in sensei.refusal(*SOLO, "--games", 1)


def test_a_referee_that_fails_on_one_bot_stops_only_a_counted_run(sensei):
    add_sums(sensei, "--naive", "--turns", "1")
    bots = adder(sensei, "odd", 1, "print('pass', flush=True); continue"), adder(sensei, "low", 1)
    assert "ValueError" in sensei.refusal("ladder", "sums", *bots, "--games", 2, status=1)
    told = sensei("ladder", "sums", adder(sensei, "high", 2), "--games", 6,
                  "--listen", "127.0.0.1:0").stderr
    assert "odd@1" in told and "ValueError" in told and "No bot is charged" in told
    assert sensei.sql("SELECT bot, games, faults FROM totals WHERE games > 0 ORDER BY bot") == [
        ("high", 6, 0), ("low", 6, 0)]


def test_a_table_of_everybody_gets_rid_of_the_bot_that_makes_it_fail(sensei):
    (sensei.folder / "referee.sh").write_text(
        'shift\nfor player; do echo | "$player" | head -n 1 | grep -v 7 || exit 1; done\n')
    sensei("referee", "golf", "cmd:sh referee.sh {SEED} {PLAYERS}", "--seats", 3)
    sensei("ladder", "golf", *(f"by{strokes}=cmd:sed -u s/^/{strokes}/" for strokes in (1, 2, 7)),
           "--games", 1, "--jobs", 1, "--listen", "127.0.0.1:0")
    assert sensei.sql("SELECT bot FROM totals WHERE games > 0 ORDER BY bot") == [("by1",), ("by2",)]


def test_a_ladder_with_pages_leaves_them_a_core(sensei):
    def jobs(*flags):
        told = sensei(*SOLO, "random", "--games", 1, *flags).stderr
        return int(re.search(r"Playing (\d+) games? at a time", told)[1])

    served = ("--listen", "127.0.0.1:0")
    assert jobs(*served) == max(1, jobs() - 1)
    assert jobs(*served, "--jobs", 3) == 3


def test_the_host_is_told_while_the_database_is_locked(sensei, ladder):
    cup = ladder(*SOLO[1:], "sleeper=cmd:sh -c 'sleep 0.1'", "--jobs", 1)
    with contextlib.closing(sqlite3.connect(sensei.db, timeout=PATIENCE_S)) as other:
        other.execute("BEGIN IMMEDIATE")
        read_until(cup.process, "keeps the database locked")
        assert "locked" in wait_until(lambda: cup.controls()["play"]["trouble"])
        before = sensei.stored_games()
    wait_until(lambda: sensei.stored_games() > before)


def test_copies_that_were_cleaned_away_are_unpacked_again(sensei, copies):
    running = sensei.start(*SOLO, "random", "--games", 100_000, "--listen", "127.0.0.1:0")
    wait_until(sensei.stored_games)
    for folder in copies.iterdir():
        shutil.rmtree(folder)
    read_until(running, "No bot is charged")
    wait_until(lambda: list(copies.rglob("*.so")))
    before = sensei.stored_games()
    wait_until(lambda: sensei.stored_games() > before)
    stop(running)
    assert sensei.sql("SELECT faults FROM totals") == [(0,)]


@pytest.mark.parametrize("words, message", [
    (("rush", "--games", 2), "needs two bots"),
    (("rsh",), "did you mean 'rush'"),
    (("rush", "--set", "leage=2"), "no option 'leage'"),
    (("rush", "--listen", "nowhere"), "is not ADDRESS:PORT"),
    (("rush", "--public-url", "https://cup.example"), "needs --listen"),
    (("rush", "--closes", "soon"), "is not a time"),
    (("rush", "--closes", ""), "is not a time"),
])
def test_a_mistake_creates_no_database(sensei, words, message):
    assert message in sensei.refusal("ladder", "royale", *words)
    assert not sensei.db.exists()


def test_a_name_belongs_to_one_kind(sensei):
    sensei(*SOLO, "random", "--games", 1, "--name", "mine")
    for words in [("run", "tetris", "random", "--name", "mine"), ("resume",),
                  ("compare", "tetris", "greedy", "random", "--name", "mine"),
                  ("tune", "tetris", "beam", "--param", "width=1..3", "--name", "mine"),
                  ("host", "tetris", "--name", "mine", "--listen", "127.0.0.1:0"),
                  ("withdraw", "mine", "random")]:
        assert "'mine' is a ladder" in sensei.refusal(*words)
    sensei("run", "tetris", "random", "--seeds", 1, "--set", "ticks=5", "--name", "cup")
    assert "its kind is tournament" in sensei.refusal(*SOLO, "--name", "cup")
