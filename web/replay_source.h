/* What the pages need from the games' rules, which the runner has. docs/replays.md describes the
 * JSON. The functions run on several threads at once. */
#ifndef WEB_REPLAY_SOURCE_H
#define WEB_REPLAY_SOURCE_H

#include "route.h"

enum { REPLAY_PAGE_TURNS = 200 };

/* Adds JSON to `out`. Pages count from 0; one past the end is ERROR_NOT_FOUND. */
typedef bool replay_pager(struct db *db, int64_t game_id, int64_t page, struct buffer *out,
                          struct error *error);

struct replay_source {
    /* Adds `title`, `turn_word` and `changed_options` to an object with `game` and `options`. */
    bool (*describe)(cJSON *game, struct error *error);
    /* Adds JSON to `out`. */
    bool (*outline)(struct db *db, int64_t game_id, struct buffer *out, struct error *error);
    replay_pager *frames, *inputs;
    /* The stream does not use `db`. */
    bool (*trace)(struct db *db, int64_t game_id, struct stream *stream, struct error *error);
};

#endif
