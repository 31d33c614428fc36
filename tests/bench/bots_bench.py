"""The bundled bots' strength, on seeds that are new each time and so were never tuned on."""
from timed_runs import CORES, Run, figure

beam = Run("tetris", "beam", "--seeds", 100, cores=len(CORES)).standings["beam"]
figure("beam_mean_score", beam["rating"])
figure("beam_move_us", beam["think_mean_us"])

duels = Run("royale", "chokudai", "rush", "--seeds", 200, cores=len(CORES))
chokudai = duels.standings["chokudai"]
figure("chokudai_wins_percent", 100 * chokudai["wins"] / chokudai["games"])
figure("chokudai_faults", chokudai["faults"])
figure("chokudai_turn_us", chokudai["think_mean_us"])
