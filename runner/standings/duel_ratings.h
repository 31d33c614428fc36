/* The ratings in Elo of a tournament with two seats or more, as part of its analysis. For this
 * folder only. */
#ifndef RUNNER_STANDINGS_DUEL_RATINGS_H
#define RUNNER_STANDINGS_DUEL_RATINGS_H

#include "db/queries/totals.h"
#include "db/tables/tournaments.h"

/* Whether every analysis has a `rating`. */
bool duel_ratings_present(const struct round_totals *totals);
/* Sets `rating` in each analysis; see analysis.h. A failure to read is left on the connection. */
void duel_ratings_add(struct db *db, const struct tournament *tournament,
                      const struct round_totals *totals);

#endif
