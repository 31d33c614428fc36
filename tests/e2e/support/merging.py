"""Comparing databases that must hold the same."""
import contextlib
import sqlite3

from harness import PATIENCE_S, Sensei, results_of

UNTIMED = ("--set", "turn-ms=60000", "--set", "startup-ms=60000")
SOLO = ("run", "tetris", "greedy", "random", "twin=random", "--set", "ticks=20", *UNTIMED,
        "--name", "cup", "--seed", 5)
DUELS = ("run", "royale", "idle", "rush", "twin=rush", *UNTIMED, "--name", "cup", "--seed", 5)


def query(path, sql, *values):
    with contextlib.closing(sqlite3.connect(path, timeout=PATIENCE_S)) as db, db:
        return db.execute(sql, values).fetchall()


def dump(path):
    with contextlib.closing(sqlite3.connect(path, timeout=PATIENCE_S)) as db:
        return sorted(db.iterdump())  # a backup lists indexes before views


def elsewhere(sensei, name):
    (sensei.folder / name).mkdir()
    other = Sensei(sensei.folder / name)
    other.started = sensei.started
    return other


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def outcome_of(sensei, db, ordered=True):
    """All that must not depend on where or in how many goes the tournament was played."""
    games = sensei.json("games", "cup", "--db", db)
    return {
        "games": results_of(games) if ordered else sorted(results_of(games), key=repr),
        "standings": [{key: round(value, 6) if isinstance(value, float) else value
                       for key, value in row.items() if not key.startswith("think")}
                      for row in sensei.json("standings", "cup", "--db", db)],
        "marks": query(sensei.folder / db, "SELECT seeds, games, planned, finished, verdict"
                       " FROM tournament WHERE name = 'cup'"),
        "brackets": query(sensei.folder / db, "SELECT round, slot, name, advanced FROM bracket"
                          " JOIN version ON id = version_id ORDER BY round, slot"),
    }


def assert_refused(sensei, *arguments, status=1):
    """The message of a merge that must fail and change nothing."""
    before = dump(sensei.db)
    message = sensei.refusal("merge", *arguments, status=status)
    assert dump(sensei.db) == before
    return message


def assert_sound(path):
    """The file is whole, and so is each game, once, with its share of every sum."""
    assert query(path, "PRAGMA integrity_check") == [("ok",)]
    if not query(path, "SELECT 1 FROM sqlite_schema"):
        return
    assert query(path, "PRAGMA foreign_key_check") == []
    assert query(path, "SELECT 1 FROM game GROUP BY tournament_id, round, lineup,"
                 " coalesce(seed, seed_index) HAVING count(*) > 1") == []
    for games, seats, *counts in query(path, """
            SELECT games, seats, (SELECT seats * count(*) FROM game WHERE tournament_id = t.id),
             (SELECT count(*) FROM result r JOIN game g ON g.id = r.game_id
              LEFT JOIN recording c USING (game_id, seat)
              WHERE r.tournament_id = t.id AND pruned = (c.replies IS NULL)),
             (SELECT total(games) FROM summary WHERE tournament_id = t.id)
            FROM tournament t"""):
        assert counts == [games * seats] * 3
