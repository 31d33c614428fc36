"""Makes the database that tests/released keeps for the built program's schema version."""
import gzip
import json
import platform
import shutil
import tempfile
from pathlib import Path

from handing_in import hand_in
from harness import BUILD, TESTS, Sensei, bundled, plugin, wait_until
from hosting import Host
from ladders import AMPLE_TIME, Ladder
from refereeing import add_sums, adder

DATABASES = TESTS / "released/databases"
UNFINISHED, EVENT, LADDER, REFEREED = "unfinished", "event", "ladder", "refereed"
# A loaded machine must not change a result.
FIXED = ("--seed", 1, *AMPLE_TIME)
SHORT = (*FIXED, "--set", "ticks=30", "--set", "levels=all-figures")


def report(sensei):
    """All that the commands say of what is stored."""
    tournaments = sensei.json("tournaments")
    return {"tournaments": tournaments, "bots": sensei.json("bots"),
            **{command: {row["name"]: sensei.json(command, row["name"]) for row in tournaments}
               for command in ("standings", "games")}}


def play_tournaments(sensei):
    (sensei.folder / "left.sh").write_text("while read -r board; do echo LEFT,DOWN; done\n")
    for name in "segfault", "steady":
        shutil.copy(plugin(name), sensei.folder)
    bots = ("greedy", "random", "left=cmd:sh left.sh")
    sensei("run", "tetris", *bots, "./segfault.so:turn=3", *SHORT, "--seeds", 3, "--name", "solo")
    sensei("bots", "left@1", "--tag", "first", "--note", "hugs the wall")
    sensei("compare", "tetris", "greedy", "greedy=./steady.so", *SHORT, "--seeds", 8,
           "--cap", 100, "--margin", 10, "--name", "comparison")
    duellists = ("rush", "idle", "twin=rush")
    sensei("run", "royale", *duellists, *FIXED, "--seeds", 1, "--name", "duels")
    sensei("run", "royale", *duellists, *FIXED, "--seeds", 1, "--format", "knockout",
           "--name", "knockout")
    sensei("run", "tetris", "greedy@1", "random", "left", *SHORT, "--seeds", 4, "--shard", "1/2",
           "--name", UNFINISHED)
    add_sums(sensei)
    sensei("run", "sums", adder(sensei, "low", 1), adder(sensei, "high", 2), "--seed", 1,
           "--seeds", 1, "--name", REFEREED)
    # As if the database had moved to a machine without that referee.
    sensei.sql("UPDATE referee SET command = json_set(command, '$.folder', '/sums')")


def host_event(sensei):
    event = Host(sensei, "--name", EVENT, "--tick-ms", 10, "--bot", "random", "--uploads")
    player = event.register("Player one")
    event.act("warm-up")
    sensei("connect", "random", player.board_url, "--ticks", 10, "--games", 2, "--name", "remote")
    wire = player.connect()
    event.act("start-round", ticks=30)
    for _ in range(10):
        wire.board()
        wire.send("left,down")
    event.await_break()
    wire.close()
    hand_in(player, {"my.so": bundled("tetris", "random").read_bytes()})
    event.act("start-final", seeds=1, ticks=30)
    wait_until(lambda: sensei.sql("SELECT 1 FROM event_final WHERE is_over"))
    event.stop()


def host_ladder(sensei):
    ladder = Ladder(sensei, "tetris", "--name", LADDER, "--set", "ticks=10", *AMPLE_TIME)
    players = [ladder.join(name) for name in ("Ann", "Bob")]
    for player, bot in zip([*players, players[0]], ("random", "random", "greedy")):
        hand_in(player, {"my.so": bundled("tetris", bot).read_bytes()})
    ladder.act("final-size", players=2, games=2)
    ladder.act("close")
    ladder.await_final()
    ladder.stop()


def check_no_local_path(sensei):
    everything = sensei.db.read_bytes() + b"".join(row[0] for row in
                                                   sensei.sql("SELECT content FROM file"))
    for path in sensei.folder, BUILD, TESTS.parent, f"{Path.home()}/":
        assert str(path).encode() not in everything, f"it holds {path}; use a plain release build"


def make(sensei):
    sensei.env["PATH"] = "/usr/bin:/bin"
    play_tournaments(sensei)
    host_event(sensei)
    host_ladder(sensei)
    sensei.sql("VACUUM")
    check_no_local_path(sensei)
    database, stored = sensei.db.read_bytes(), report(sensei)
    stem = DATABASES / f"schema-{sensei.sql('PRAGMA user_version')[0][0]}"
    sensei("resume", UNFINISHED)
    expected = {"processor": platform.machine(), "stored": stored,
                "resumed": sensei.json("games", UNFINISHED)}
    DATABASES.mkdir(exist_ok=True)
    for ending, content in (".db.gz", database), (".json.gz", json.dumps(expected).encode()):
        stem.with_suffix(ending).write_bytes(gzip.compress(content, mtime=0))
        print(f"Wrote {stem.with_suffix(ending)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        program = Sensei(Path(folder))
        try:
            make(program)
        finally:
            program.stop_all()
