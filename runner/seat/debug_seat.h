/* Feeds stored inputs to a bot that is neither confined nor timed. It inherits our environment and
 * our terminal, and what it prints goes straight to our standard error. */
#ifndef RUNNER_SEAT_DEBUG_SEAT_H
#define RUNNER_SEAT_DEBUG_SEAT_H

#include "runner/seat/child_protocol.h"
#include "runner/seat/seat.h"

struct debug_turn {
    int64_t number;      /* as the game counts; for the caller alone */
    struct buffer input; /* as seat_ask would get it */
    bool stops;          /* the debugger gets control just before the bot thinks about this turn */
    struct expected_reply expected; /* only if `reply_lines` is 0 */
    struct buffer reply;            /* filled in; the caller frees it */
};

struct debug_session {
    /* Words put in front of the bot's, such as {"gdb", "--args"} or {"valgrind"}; may be empty. The
     * first is looked up on the PATH. gdb is told to run at once, and gets --args if that is
     * missing; valgrind is told to follow the child into a command. */
    struct strings wrapper;
    struct debug_turn *turns;
    size_t turn_count;

    /* Filled in. */
    size_t answered; /* how many of the turns, from the first on, have a reply */
    char cause[256]; /* why not all of them; else "" */
};

/* Returns when the bot, or its wrapper, has ended. Of `limits`, only the options, the dice seed and
 * `reply_lines` are used. Fails only if the runner did, or the wrapper cannot be started; or with
 * ERROR_INTERRUPTED, if Ctrl-C ended it. */
bool debug_seat_run(const struct launch *launch, const struct seat_limits *limits,
                    struct debug_session *session, struct error *error);

#endif
