/* Standings over only the games in which a seat fits some conditions (attribute_filter.h). Between
 * these two calls, which belong in one transaction, all standings, cross tables and faults that the
 * connection reads are of those games. */
#ifndef RUNNER_STANDINGS_FILTER_H
#define RUNNER_STANDINGS_FILTER_H

#include "db/queries/subset_totals.h"

/* Start with `{0}`, and add to `where`. Without a condition, nothing is filtered. */
struct standings_filter {
    struct strings where;
    struct game_set games;
    struct subset_size size;
    bool is_applied;
};

bool standings_filter_begin(struct standings_filter *filter, struct db *db,
                            const struct tournament *tournament, struct error *error);
/* Frees it too. Call it whether or not the beginning succeeded. */
void standings_filter_end(struct standings_filter *filter, struct db *db);

#endif
