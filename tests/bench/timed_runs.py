"""Timing whole commands of the built program, with confinement on and every game stored."""
import contextlib
import json
import os
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

BUILD = Path(os.environ.get("SENSEI_BUILD", Path(__file__).resolve().parents[2] / "build"))
CORES = sorted(os.sched_getaffinity(0))


def figure(key, value):
    print(f"{key}\t{value:.6g}", flush=True)


def p95(times):
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


class Run:
    """One `sensei run` on a new database. `seconds` is from its start to its exit."""

    def __init__(self, *arguments, cores=1):
        self.folder = tempfile.TemporaryDirectory()
        self.db = Path(self.folder.name) / "bench.db"
        command = [BUILD / "sensei", "run", *map(str, arguments), "--db", self.db, "--json",
                   "--jobs", str(cores)]
        os.sched_setaffinity(0, CORES[:cores])
        started = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            out, err = self.watch(process)
        self.seconds = time.perf_counter() - started
        assert process.returncode == 0, err.decode()
        self.standings = {row["bot"]: row for row in json.loads(out)}

    def watch(self, process):
        """Reads the peak memory from /proc, since rusage would count this script's too."""
        self.peak_kb = 0
        while True:
            with contextlib.suppress(subprocess.TimeoutExpired):
                return process.communicate(timeout=0.02)
            status = Path(f"/proc/{process.pid}/status").read_text()
            self.peak_kb = max([self.peak_kb, *map(int, re.findall(r"VmHWM:\s*(\d+)", status))])

    def games(self):
        command = [BUILD / "sensei", "games", "--db", self.db, "--json"]
        return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def fastest(*arguments, cores=1, tries=3):
    return min((Run(*arguments, cores=cores) for _ in range(tries)), key=lambda run: run.seconds)
