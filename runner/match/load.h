/* Whether other work on the machine took time from the bots. Waiting for a CPU makes no bot late,
 * but one that times its search by the wall clock searches that much less. */
#ifndef RUNNER_MATCH_LOAD_H
#define RUNNER_MATCH_LOAD_H

#include <stdbool.h>
#include <stdint.h>

/* One bot's time in one game. */
struct turn_times {
    int64_t turns, thinking_ns, waiting_ns;
};

static inline void turn_times_add(struct turn_times *times, int64_t thinking_ns, int64_t waiting_ns)
{
    times->turns++;
    times->thinking_ns += thinking_ns;
    times->waiting_ns += waiting_ns;
}

/* Whether the bot lost so much of its time that the game counts as played under load. */
bool load_marks_game(const struct turn_times *times);
/* Whether so many of the games were under load that the results need a warning. */
bool load_marks_tournament(int64_t games_under_load, int64_t games);

#endif
