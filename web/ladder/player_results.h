/* The part of a player's page that comes from the database. */
#ifndef WEB_LADDER_PLAYER_RESULTS_H
#define WEB_LADDER_PLAYER_RESULTS_H

#include "db/tables/tournaments.h"

/* Adds `versions`, and the results of one of them: that with the `number`, or for 0 the one that
 * was entered last. Call it within a transaction, on a connection that is not public. */
bool view_player_results(struct db *db, const struct tournament *ladder, size_t player,
                         int64_t number, cJSON *page, struct error *error);

#endif
