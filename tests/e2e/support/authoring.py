"""What the tests of naming, storing and debugging bots share."""
import json
import textwrap

SHORT = ("--seed-list", 7, "--set", "ticks=3")

PYTHON_LOOP = """
import sys
for line in sys.stdin:
    print("DOWN", flush=True)
"""

NODE_LOOP = "\nprocess.stdin.on('data', () => console.log('DOWN'));\n"


def write(sensei, files):
    """Creates files, given by their paths from the test's folder."""
    for name, content in files.items():
        path = sensei.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes)
                         else textwrap.dedent(content).encode())


def play(sensei, *arguments, **options):
    """Plays a short game of Tetris with each bot, which must go well. Returns their labels."""
    sensei("run", "tetris", *arguments, *SHORT, **options)
    rows = sensei.sql("""
        SELECT bot, version, parameters, status, cause, log
        FROM results JOIN recording USING (game_id, seat)
        WHERE tournament = (SELECT name FROM tournament ORDER BY id DESC)""")
    assert rows and all(row[3] == "ok" for row in rows), rows
    return sorted(f"{bot}@{version}" + (parameters and f":{parameters}")
                  for bot, version, parameters, *_ in rows)


def refused(sensei, *arguments, **options):
    """The message of a run that is refused before it stores anything."""
    message = sensei.refusal("run", "tetris", *arguments, *SHORT, **options)
    assert not sensei.db.exists() or sensei.sql("SELECT * FROM tournament") == []
    return message


def replies(sensei):
    """Of the first game, turn by turn."""
    return [json.loads(line)["cmd"] for line in sensei("trace", 1).stdout.splitlines()[2:]]


def latest_log(sensei):
    return sensei.sql("SELECT log FROM recording ORDER BY game_id DESC")[0][0]


def stored_files(sensei, bot):
    """The paths in the bot's highest version, less what was compiled."""
    return [path for path, in sensei.sql("""
        SELECT path FROM version_file
        WHERE NOT built AND version_id = (SELECT max(id) FROM version WHERE name = ?)
        ORDER BY path""", bot)]
