/* Turns a command's request into a stored ladder: a new one, or an earlier one with more bots. */
#ifndef RUNNER_LADDER_LADDER_DESCRIPTION_H
#define RUNNER_LADDER_LADDER_DESCRIPTION_H

#include "runner/ladder/given_setup.h"
#include "runner/tournament/description.h"

/* In one transaction: registers the bots, stores the ladder if it is new, and enters the bots as
 * the host's own. A new one after the deadline is an error, unless `skips_late_bots` is set. */
bool ladder_description_store(struct db *db, const struct tournament_request *request,
                              const struct given_setup *given, struct bot_list *bot_list,
                              bool skips_late_bots, struct tournament *ladder, struct error *error);

#endif
