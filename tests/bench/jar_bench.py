"""The CPU time of a game through a jar, against the plain `java -jar` that other runners start."""
import contextlib
import os
import resource
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

from timed_runs import BUILD, figure

sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e/support"))
from mock_jars import write_jar  # noqa: E402

GAMES, TURNS = 10, 200
BOT = """#!/bin/sh
read opening
while read turn; do echo BID 1; done
"""


def cpu_ms(folder, *command):
    """Of the command and all that it starts."""
    homes = {"XDG_CACHE_HOME": str(folder), "XDG_STATE_HOME": str(folder)}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([*map(str, command)], cwd=folder, env={**os.environ, **homes}, check=True,
                   stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    write_jar(BUILD, folder / "bids.jar", engine="4.7", turns=TURNS, trap="heavy")
    (folder / "bot.sh").write_text(BOT)
    (folder / "bot.sh").chmod(0o755)
    figure("jar_trial_ms", cpu_ms(folder, BUILD / "sensei", "referee", "bids", "bids.jar",
                                  "--db", "sensei.db"))
    plain = [cpu_ms(folder, "java", "-jar", "bids.jar", "-p1", "./bot.sh", "-p2", "./bot.sh",
                    "-seed", seed, "-l", "log.json") for seed in range(GAMES)]
    figure("jar_plain_game_ms", sum(plain) / GAMES)
    figure("jar_game_ms", cpu_ms(folder, BUILD / "sensei", "run", "bids", "a=bot.sh", "b=bot.sh",
                                 "--seeds", GAMES // 2, "--jobs", 1, "--db", "sensei.db") / GAMES)
    with contextlib.closing(sqlite3.connect(folder / "sensei.db")) as db:
        assert db.execute("SELECT sum(score) FROM results").fetchone() == (2 * GAMES * TURNS,)
