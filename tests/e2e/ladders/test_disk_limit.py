"""A ladder's disk limit, and the games that it has pruned."""
import contextlib
import sqlite3

from harness import wait_until
from ladders import AMPLE_TIME, disk_bytes, noisy_bot
from merging import assert_sound
from serving import Server

MIB = 1 << 20
SHORT = ("--set", "ticks=1", *AMPLE_TIME)
DELETED = "deleted to keep its ladder within its disk limit"


def pruned(sensei):
    return [flag for flag, in sensei.sql("SELECT pruned FROM game ORDER BY id")]


def test_the_oldest_recordings_go_and_every_reader_says_so(sensei):
    sensei("run", "tetris", "random", *SHORT, "--seeds", 1, "--name", "other")
    sensei("ladder", "tetris", noisy_bot(19), *SHORT, "--games", 130)
    assert not any(pruned(sensei)) and disk_bytes(sensei.db) > 4 * MIB
    standings = sensei.json("standings")

    lowered = sensei("ladder", "tetris", "--games", 1, "--disk-limit", "4M")
    assert "too small" not in lowered.stderr and disk_bytes(sensei.db) <= 4 * MIB
    count = sum(pruned(sensei))
    assert 0 < count < 31 and pruned(sensei) == [0] + [1] * count + [0] * (131 - count)

    sensei("ladder", "tetris", "--games", 1, "--disk-limit", "1M")
    tiny = sensei("ladder", "tetris", "--games", 19)
    assert tiny.stderr.count("the disk limit of 1 MiB is too small") == 1
    assert pruned(sensei) == [0] + [1] * 51 + [0] * 100
    assert sensei.json("standings")[0]["games"] == standings[0]["games"] + 21
    assert_sound(sensei.db)

    for words in (("trace", 2), ("trace", 2, "--log", 0), ("trace", 2, "--referee-log"),
                  ("debug", 2)):
        assert DELETED in sensei.refusal(*words, status=1)
    assert sensei("games").stdout.count("no replay") == 51
    assert [game["pruned"] for game in sensei.json("games")] == [True] * 51 + [False] * 100
    assert sensei.sql("SELECT sum(pruned) FROM results") == [(51,)]
    sensei("export", "site", "--replays", 2)
    exported = [int(path.stem[5:]) for path in (sensei.folder / "site").glob("game-*.html")]
    assert len(exported) == 2 and min(exported) > 52

    with Server(sensei) as server:
        assert "replay and logs were deleted" in server.page("/games/2").text
        for part in ("outline", "frames/0", "inputs/0", "trace", "log/0", "input/0", "referee-log"):
            assert DELETED in server.json(f"/games/2/{part}", expect=404)["error"]
        for page in ("/games?tournament=tetris-ladder&sort=oldest", "/bots/noisy"):
            assert "No replay" in server.page(page).text


def test_a_bad_limit_creates_nothing(sensei):
    assert "as in 500M or 20G" in sensei.refusal("ladder", "tetris", "--disk-limit", 20)
    assert "from 1 MiB" in sensei.refusal("ladder", "tetris", "--disk-limit", "0G")
    assert not sensei.db.exists()


def test_play_waits_while_a_reader_keeps_the_log_from_being_emptied(sensei):
    words = ("ladder", "tetris", noisy_bot(200), *SHORT, "--disk-limit", "8M")
    sensei(*words, "--games", 1)
    with contextlib.closing(sqlite3.connect(sensei.db)) as reader:
        reader.executescript("BEGIN; SELECT * FROM game")
        process = sensei.start(*words, "--games", 2000)
        next(line for line in process.stderr if "play waits: another program" in line)
        held_at = sensei.stored_games()
    next(line for line in process.stderr if "there is room again" in line)
    wait_until(lambda: sensei.stored_games() > held_at)
