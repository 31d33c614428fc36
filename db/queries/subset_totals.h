/* Makes a connection see a tournament as if only some of its games had been played, so that the
 * ordinary standings rate those. Temporary tables called `summary` and `pairing` hide the stored
 * ones, and the queries that read results ask is_chosen (game_set.h). Nothing is written to the
 * file. Call both functions within one transaction, whose db_end reports a failure. */
#ifndef DB_QUERIES_SUBSET_TOTALS_H
#define DB_QUERIES_SUBSET_TOTALS_H

#include "db/sqlite/game_set.h"
#include "db/tables/tournaments.h"

struct subset_size {
    int64_t games;
    int64_t unpaired_games; /* duels whose seed is not among them with the seats swapped */
};

/* The set is borrowed until the end. Meanwhile, no other tournament has totals. */
struct subset_size subset_totals_begin(struct db *db, const struct tournament *tournament,
                                       const struct game_set *set);
void subset_totals_end(struct db *db);

#endif
