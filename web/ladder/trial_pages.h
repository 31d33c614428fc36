/* Asking for a private trial. The player's page lists them, and own_games shows their games. */
#ifndef WEB_LADDER_TRIAL_PAGES_H
#define WEB_LADDER_TRIAL_PAGES_H

#include "web/players/page_call.h"

extern const struct route trial_routes[];

/* Adds the trials to a page that has view_ladder's members, after `call` has granted access. Call
 * it within a transaction. */
void view_trials(struct db *db, const struct page_call *call);

#endif
