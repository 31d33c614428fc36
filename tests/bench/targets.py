"""What each figure must reach: (title, key, its baseline's key or None, bound, limit).

With a baseline, the limit is on the ratio of the two.
"""
FLOOR = "floor_round_trip_us"

TARGETS = [
    ("A tick of `run tetris random`", "run_tick_us", FLOOR, "at most", 2),
    ("A one-tick game, stored", "run_one_tick_game_us", "floor_spawn_us", "at most", 2.5),
    ("A turn of `run royale idle twin=idle`", "run_duel_turn_us", FLOOR, "at most", 7),
    ("Games a second, 2 jobs against 1", "run_jobs_2_games_per_s", "run_jobs_1_games_per_s",
     "at least", 1.8),
    ("A game, in 100,000 against 10,000", "run_100000_game_us", "run_10000_game_us",
     "at most", 1.1),
    ("The supervisor's memory, likewise", "run_100000_memory_mb", "run_10000_memory_mb",
     "at most", 1.1),
    ("A stored game of `greedy`", "stored_greedy_game_kb", None, "at most", 12),
    ("A tick of the Tetris emulator", "tetris_tick_ns", FLOOR, "at most", 0.1),
    ("Parsing a board in the SDK", "tetris_parse_ns", FLOOR, "at most", 0.3),
    ("Code Royale's literal rules against the emulator", "royale_literal_step_ns",
     "royale_step_ns", "at least", 4),
    ("`beam`'s mean score", "beam_mean_score", None, "at least", 290_000),
    ("A move of `beam`", "beam_move_us", None, "at most", 300),
    ("`chokudai`'s wins against `rush`", "chokudai_wins_percent", None, "at least", 90),
    ("Its faults", "chokudai_faults", None, "at most", 0),
    ("A turn of `chokudai`", "chokudai_turn_us", None, "at most", 2000),
    ("Standings of 200 bots and a million duels", "standings_finished_ms", None, "at most", 1000),
    ("The same during the run", "standings_running_ms", None, "at most", 1000),
    ("The slowest page, with a million games", "pages_slowest_p95_ms", None, "at most", 50),
    ("A list, in a million games against 100,000", "pages_most_growth_ratio", None, "at most", 2),
    ("A 3,600-tick replay, until it plays", "replay_playing_ms", None, "at most", 300),
    ("What it has loaded by then", "replay_playing_wire_kb", None, "at most", 200),
    ("What it has loaded by its end", "replay_watched_wire_kb", None, "at most", 200),
    ("Hosting 1,000 bots: ticks missed", "host_1000_missed_ticks", None, "at most", 0),
    ("Their boards in about 10 s", "host_1000_boards", None, "at least", 9000),
    ("The delay of 99% of their boards", "host_1000_delay_p99_ms", None, "at most", 50),
    ("The server's memory", "host_1000_memory_mb", None, "at most", 200),
    ("100 bots at 10 ms: the longest stall", "host_100_longest_gap_ms", None, "at most", 50),
    ("The share of their boards that came", "host_100_boards_percent", None, "at least", 95),
    ("40 handed-in bots, a spinner and a compiler: ticks missed", "hand_in_missed_ticks", None,
     "at most", 0),
    ("The late ticks of the 40", "hand_in_late_ticks", None, "at most", 0),
]
