/* Traces: a game as JSON Lines, in the form in which the original engines were recorded.
 *
 *   {"game":"tetris","seed":7,"options":{...}}
 *   {...the first state...}
 *   {"cmd":...,...the state after that turn...}
 *
 * "cmd" is the reply; with several seats, an array of them in which null is a timeout. A
 * referee's game has no states, and its turns are lists of asks. */
#ifndef RUNNER_REPLAY_TRACE_H
#define RUNNER_REPLAY_TRACE_H

#include "runner/replay/replay_cursor.h"

/* Appends the lines for the cursor's turn: two at turn 0, and one after each step. */
void trace_add(struct buffer *out, const struct replay_cursor *cursor);

enum { WHOLE_TRACE = -1 };

/* The same with WHOLE_TRACE; else it appends that seat's input for the coming turn. */
void trace_add_part(struct buffer *out, const struct replay_cursor *cursor, int seat);

#endif
