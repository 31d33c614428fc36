/* The emulator's speed, beside that of the literal reading. Each figure is the least CPU time of
 * several rounds. */
#include "base/monotonic.h"
#include "tests/support/royale_literal.h"
#include "tests/support/royale_traces.h"

#include <stdio.h>

enum { ROUNDS = 9, GAMES = 300 };

static struct royale_traces traces;
static struct royale_match match;
static char text[GAME_TEXT_BYTES];

/* Each of these returns nanoseconds for one of what it repeats. */

static double trace_step(void)
{
    int64_t spent_ns = 0, turns = 0;
    for (struct royale_trace *trace = traces.items; trace < traces.items + traces.count; trace++) {
        royale_match_start_under(&match, trace->rules, trace->league, trace->seed);
        spent_ns -= thread_cpu_ns();
        for (int turn = 0; turn < trace->turns; turn++)
            royale_game.rules->step(&match, trace->moves[turn]);
        spent_ns += thread_cpu_ns();
        turns += trace->turns;
    }
    return (double)spent_ns / turns;
}

static double literal_trace_step(void)
{
    static struct literal_game game;
    int64_t spent_ns = 0, turns = 0;
    for (struct royale_trace *trace = traces.items; trace < traces.items + traces.count; trace++) {
        literal_start(&game, trace->league, trace->seed);
        game.is_arena = trace->rules == ROYALE_ARENA;
        spent_ns -= thread_cpu_ns();
        for (int turn = 0; turn < trace->turns; turn++)
            literal_step(&game,
                         (const char *[]){trace->moves[turn][0].text, trace->moves[turn][1].text});
        spent_ns += thread_cpu_ns();
        turns += trace->turns;
    }
    return (double)spent_ns / turns;
}

static double map(void)
{
    int64_t start_ns = thread_cpu_ns();
    for (int seed = 0; seed < GAMES; seed++)
        royale_match_start(&match, 4, seed);
    return (double)(thread_cpu_ns() - start_ns) / GAMES;
}

/* With both inputs, and a share of making the map. */
static double idle_turn(void)
{
    const struct move moves[2] = {royale_move_of("WAIT\nTRAIN"), royale_move_of("WAIT\nTRAIN")};
    int64_t start_ns = thread_cpu_ns();
    for (int seed = 0; seed < GAMES; seed++) {
        royale_match_start(&match, 4, seed);
        do {
            royale_game.rules->input(&match, 0, text);
            royale_game.rules->input(&match, 1, text);
        } while (royale_game.rules->step(&match, moves));
    }
    return (double)(thread_cpu_ns() - start_ns) / (GAMES * ROYALE_TURNS);
}

static double report(const char *key, double (*measure)(void))
{
    double least_ns = INFINITY;
    for (int round = 0; round < ROUNDS; round++)
        least_ns = fmin(least_ns, measure());
    printf("%s\t%.0f\n", key, least_ns);
    return least_ns;
}

int main(void)
{
    traces = royale_traces_load();
    double step_ns = report("royale_step_ns", trace_step);
    double literal_ns = report("royale_literal_step_ns", literal_trace_step);
    printf("royale_step_speedup_times\t%.2f\n", literal_ns / step_ns);
    report("royale_map_ns", map);
    report("royale_idle_turn_ns", idle_turn);
    royale_traces_free(&traces);
    return 0;
}
