/* The games in traces/royale/, recorded from the published referee, but for one of the arena. */
#ifndef TESTS_SUPPORT_ROYALE_TRACES_H
#define TESTS_SUPPORT_ROYALE_TRACES_H

#include "base/json.h"
#include "runner/games/royale/royale_game.h"

struct royale_trace {
    char *name;
    enum royale_rule_set rules;
    int league;
    int64_t seed;
    int turns;
    struct move moves[ROYALE_ARENA_TURNS][2];
    /* The line that shows the state before each turn, and the one after the last. */
    cJSON *lines[ROYALE_ARENA_TURNS + 1];
};

struct royale_traces {
    struct royale_trace *items;
    size_t count;
};

struct royale_traces royale_traces_load(void);
void royale_traces_free(struct royale_traces *traces);
/* What the seat read before this turn. */
const char *royale_trace_input(const struct royale_trace *trace, int turn, int seat);

void royale_match_start_under(struct royale_match *match, enum royale_rule_set rules, int league,
                              int64_t seed);
/* Under the published rules. */
void royale_match_start(struct royale_match *match, int league, int64_t seed);
/* NULL stands for a timeout. */
struct move royale_move_of(const char *reply);

#endif
