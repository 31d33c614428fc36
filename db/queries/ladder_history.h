/* What a ladder's page shows beside its standings. Call these within a transaction: a failure gives
 * no rows, and db_end reports it. */
#ifndef DB_QUERIES_LADDER_HISTORY_H
#define DB_QUERIES_LADDER_HISTORY_H

#include "db/sqlite/db.h"

/* {name, bot, entries} for each player who has not been removed, and for each house bot. An entry
 * is [version, rating, from, until], in the order of entry. The rating is the version's latest
 * stored one, and the times are seconds since 1970; `until` is null while the version plays. A
 * version without a rating is left out, and so is one that was retired before it was placed. */
cJSON *ladder_history_ratings(struct db *db, int64_t ladder_id) NEVER_NULL;
/* The newest first, as game_rows.h has them, with `played_at`. */
cJSON *ladder_history_games(struct db *db, int64_t ladder_id, int limit) NEVER_NULL;
/* {players, retired_versions}, without those who have been removed. */
cJSON *ladder_history_counts(struct db *db, int64_t ladder_id);

#endif
