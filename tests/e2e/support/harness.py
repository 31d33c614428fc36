"""Running the built program as its users do."""
import contextlib
import json
import os
import sqlite3
import subprocess
import threading
import time
from pathlib import Path

TESTS = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SENSEI_BUILD", TESTS.parent / "build"))
PROGRAM = BUILD / "sensei"
SUPPRESSIONS = TESTS / "e2e/support/tsan_suppressions.txt"

# Only so that a hang ends; no test measures time with it.
PATIENCE_S = 180


def plugin(name):
    """The path of a bot in tests/bots/plugins."""
    return str(BUILD / "tests" / "plugins" / f"{name}.so")


def bundled(game, name):
    return BUILD / "lib" / "sensei" / "bots" / game / f"{name}.so"


def wait_until(condition):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + PATIENCE_S
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.01)
    return value


def cpu_seconds(process):
    """Of all its threads, past and present. The number is that of clock_getcpuclockid."""
    return time.clock_gettime(~process.pid << 3 | 2)


class Sensei:
    def __init__(self, folder, command=(PROGRAM,)):
        self.command = command
        self.folder = folder
        self.db = folder / "sensei.db"
        self.started = []
        self.watchdog = None
        self.env = {name: value for name, value in os.environ.items()
                    if name not in ("SENSEI_DB", "PYTHONUNBUFFERED")}
        self.env.update(XDG_STATE_HOME=str(folder / ".state"))
        # A version manager's python3 takes longer to start than most games take to play.
        self.env["PATH"] = os.pathsep.join(
            place for place in os.get_exec_path() if not place.endswith("/shims"))
        # A sanitizer's report must not pass for an expected exit status of 1.
        self.env.update(ASAN_OPTIONS="exitcode=99", UBSAN_OPTIONS="exitcode=99",
                        TSAN_OPTIONS=f"exitcode=99 halt_on_error=1 suppressions='{SUPPRESSIONS}'")

    def start(self, *arguments, before=(), **options):
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE,
                   "stderr": subprocess.PIPE, "cwd": self.folder, "env": self.env,
                   "encoding": "utf-8", **options}
        process = subprocess.Popen([*map(str, (*before, *self.command, *arguments))], **options)
        self.started.append(process)
        self.restart_watchdog()
        return process

    def restart_watchdog(self):
        """If a test hangs, killing its processes ends any wait on their pipes and sockets."""
        if self.watchdog:
            self.watchdog.cancel()
        self.watchdog = threading.Timer(2 * PATIENCE_S, lambda: [p.kill() for p in self.started])
        self.watchdog.daemon = True
        self.watchdog.start()

    def __call__(self, *arguments, status=0, input=None, **options):
        """Runs a command to its end, and checks its exit status."""
        process = self.start(*arguments, stdin=subprocess.PIPE, **options)
        out, err = process.communicate(input, timeout=PATIENCE_S)
        assert process.returncode == status, f"{arguments}\n{out}\n{err}"
        return subprocess.CompletedProcess(arguments, status, out, err)

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)

    def refusal(self, *arguments, status=2, **options):
        """The message of a command that must fail."""
        return self(*arguments, status=status, **options).stderr

    def sql(self, query, *values):
        with contextlib.closing(sqlite3.connect(self.db, timeout=PATIENCE_S)) as db, db:
            return db.execute(query, values).fetchall()

    def stored_games(self):
        """How many there are so far, while a run may still be creating the file."""
        try:
            return self.sql("SELECT count(*) FROM game")[0][0] if self.db.exists() else 0
        except sqlite3.OperationalError:
            return 0

    def stop_all(self):
        if self.watchdog:
            self.watchdog.cancel()
        for process in self.started:
            if process.poll() is None:
                process.kill()
                process.communicate(timeout=PATIENCE_S)


def results_of(games):
    """What must not depend on how, when or where deterministic bots were played."""
    return [(game["round"], game["seed"], game["turns"],
             [(p["bot"], p["version"], p["score"], p["status"], p["penalties"], p["measures"])
              for p in game["players"]])
            for game in games]


def processes_under(folder):
    """The ids of the live processes that work in the folder, as bots do in their copies."""
    found = []
    for entry in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if os.readlink(entry / "cwd").startswith(str(folder)):
                found.append(int(entry.name))
    return found
