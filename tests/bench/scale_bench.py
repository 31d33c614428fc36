"""Whether a long run slows down or grows. One-tick games leave the most to the supervisor."""
from timed_runs import CORES, Run, figure

for games in (10_000, 100_000):
    run = Run("tetris", "random", "twin=random", "--seeds", games // 2, "--seed", 1,
              "--set", "ticks=1", cores=min(2, len(CORES)))
    figure(f"run_{games}_game_us", 1e6 * run.seconds / games)
    figure(f"run_{games}_memory_mb", run.peak_kb / 1024)
