"""How much of the possible gain `tune` finds in 3,000 games, on a noisy bot whose best parameters
are known. The seeds are new each time."""
import json
import statistics
import subprocess
import tempfile

from timed_runs import BUILD, CORES, Run, figure

BOT = f"{BUILD}/tests/plugins/tunable.so"
BEST = "depth=6,bias=-3,gain=2,near=0.7,far=30,care=1"
OPTIONS = ("--set", "ticks=100", "--set", "levels=easy")
TUNINGS = 5


def tune():
    with tempfile.TemporaryDirectory() as folder:
        command = [BUILD / "sensei", "tune", "tetris", BOT, *OPTIONS, "--games", "3000", "--json",
                   "--db", f"{folder}/bench.db"]
        return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


reports = [tune() for _ in range(TUNINGS)]
bots = {"start": "steady=1", "best": f"{BEST},steady=1",
        **{f"tuned{i}": f"{report['assignments']},steady=1" for i, report in enumerate(reports)}}
rows = Run("tetris", *(f"{name}={BOT}:{values}" for name, values in bots.items()), *OPTIONS,
           "--seeds", 1000, cores=len(CORES)).standings
start, best, *tuned = (rows[name]["rating"] for name in bots)
gains = [100 * (score - start) / (best - start) for score in tuned]
figure("tune_gain_percent", statistics.mean(gains))
figure("tune_least_gain_percent", min(gains))
figure("tune_verdicts_better", sum(one["comparison"]["verdict"] == "better" for one in reports))
