/* The log that a referee wrote of a stored game. */
#ifndef RUNNER_REPLAY_REFEREE_LOG_H
#define RUNNER_REPLAY_REFEREE_LOG_H

#include "db/sqlite/db.h"

/* Adds it to `out`. If there is none to show, ERROR_NOT_FOUND says why. */
bool referee_log_read(struct db *db, int64_t game_id, struct buffer *out, struct error *error);

#endif
