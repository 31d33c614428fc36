"""What the runner itself costs, in time and on disk."""
from timed_runs import CORES, Run, fastest, figure

run = fastest("tetris", "random", "--seeds", 100, "--seed", 1)
figure("run_tick_us", 1e6 * run.seconds / (100 * 3600))

run = fastest("tetris", "random", "--seeds", 2000, "--seed", 1, "--set", "ticks=1")
figure("run_one_tick_game_us", 1e6 * run.seconds / 2000)

run = fastest("royale", "idle", "twin=idle", "--seeds", 200, "--seed", 1)
figure("run_duel_turn_us", 1e6 * run.seconds / sum(game["turns"] for game in run.games()))

for cores in (1, 2)[:len(CORES)]:
    run = fastest("tetris", "beam", "--seeds", 20, "--seed", 1, cores=cores, tries=2)
    figure(f"run_jobs_{cores}_games_per_s", 20 / run.seconds)

few, many = (Run("tetris", "greedy", "--seeds", seeds, "--seed", 1) for seeds in (1, 101))
figure("stored_greedy_game_kb", (many.db.stat().st_size - few.db.stat().st_size) / 100 / 1000)
