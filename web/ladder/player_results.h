/* The part of a player's page that comes from the database. */
#ifndef WEB_LADDER_PLAYER_RESULTS_H
#define WEB_LADDER_PLAYER_RESULTS_H

#include "web/players/page_call.h"

/* Adds `versions`, and the results of the one that the request names, or else of the one that was
 * entered last. Call it within a transaction, on a connection that is not public. */
bool view_player_results(struct db *db, const struct page_call *call, struct error *error);

#endif
