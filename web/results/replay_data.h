/* Serves a stored game's replay and trace within a bound on memory. The functions may run on
 * several threads at once. */
#ifndef WEB_RESULTS_REPLAY_DATA_H
#define WEB_RESULTS_REPLAY_DATA_H

#include "runner/replay/replay_json.h"
#include "runner/replay/trace.h"
#include "web/http/response.h"

/* Appends what `write` makes of the game to `out`. */
bool replay_data_write(struct db *db, int64_t game_id, replay_writer *write, int64_t page,
                       struct buffer *out, struct error *error);
/* Streams that seat's inputs, or the WHOLE_TRACE. The stream does not use `db`. It must be closed
 * whether or not this succeeds. */
bool replay_data_open_trace(struct db *db, int64_t game_id, int64_t seat, struct stream *stream,
                            struct error *error);

#endif
