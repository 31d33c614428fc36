/* A cursor over one version's scores in one tournament. Use it within a transaction: a failure ends
 * the scores, and db_end reports it. */
#ifndef DB_QUERIES_SCORES_H
#define DB_QUERIES_SCORES_H

#include "db/sqlite/db.h"

struct game_score {
    int64_t seed; /* its index in the round, but see scores_by_seed_value */
    int64_t score, game_id, round;
};

struct score_cursor {
    struct db *db;
    struct sqlite3_stmt *row; /* at the next score; NULL after the last */
    bool has_games, has_seed_values;
};

/* The scores that the round's summary covers, without `game_id` and `round`. */
struct score_cursor scores_summarised(struct db *db, int64_t tournament_id, int64_t version_id,
                                      int round);
/* All of them, by round and seed index. */
struct score_cursor scores_by_seed_index(struct db *db, int64_t tournament_id, int64_t version_id);
/* All that have a seed, in no order. `seed` is the seed itself, and `round` is 0. */
struct score_cursor scores_by_seed_value(struct db *db, int64_t tournament_id, int64_t version_id);

/* Call it until it returns false. */
bool scores_next(struct score_cursor *cursor, struct game_score *game);

#endif
