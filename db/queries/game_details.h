/* All that is stored about one game, but for its replies. docs/reference/json-and-http.md lists the
 * keys. */
#ifndef DB_QUERIES_GAME_DETAILS_H
#define DB_QUERIES_GAME_DETAILS_H

#include "db/sqlite/db.h"

/* An unknown id is ERROR_NOT_FOUND. Call it within a transaction, whose db_end reports a failure
 * to read. */
cJSON *game_details(struct db *db, int64_t id, struct error *error);
/* NULL for an unknown id. */
cJSON *game_options(struct db *db, int64_t id);
/* Adds all that is stored of one seat's log, as text. Call it within a transaction too. */
bool game_read_log(struct db *db, int64_t id, int64_t seat, struct buffer *out,
                   struct error *error);
/* The stored size of the game's recordings, without reading them. Call it within a transaction: a
 * failure gives 0, and db_end reports it. */
int64_t game_recording_bytes(struct db *db, int64_t id);

/* A line of a stored log. Its text has no line end, and points into the log. */
struct log_line {
    int64_t turn;
    const char *text;
    size_t length;
};

/* Reads the line at `*at` and moves past it. False at the end of the log. */
bool log_line_next(const char **at, struct log_line *line);

#endif
