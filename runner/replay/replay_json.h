/* The JSON that the replay viewer in the browser loads; docs/reference/json-and-http.md describes
 * it. Each function advances a cursor, which must not be past what it is to write, and appends to
 * `out`. */
#ifndef RUNNER_REPLAY_REPLAY_JSON_H
#define RUNNER_REPLAY_REPLAY_JSON_H

#include "runner/replay/replay_cursor.h"

enum { REPLAY_PAGE_TURNS = 200 }; /* a referee's game may have fewer; the outline says */

/* The type of all three. */
typedef bool replay_writer(struct replay_cursor *cursor, int64_t page, struct buffer *out,
                           struct error *error);

/* A summary of the whole game, whose size hardly depends on its length. It ignores `page`. */
replay_writer replay_write_outline;
/* One page of frames, with each seat's move. Pages count from 0, and one past the end is
 * ERROR_NOT_FOUND. */
replay_writer replay_write_frames;
/* The bots' inputs for the same turns. They are separate, since they would double a page's size. */
replay_writer replay_write_inputs;

#endif
