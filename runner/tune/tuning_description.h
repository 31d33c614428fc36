/* Turns a command's request into a stored tuning. As with a tournament, a setting that is left out
 * keeps its stored value, the budget may grow, and any other difference is refused. */
#ifndef RUNNER_TUNE_TUNING_DESCRIPTION_H
#define RUNNER_TUNE_TUNING_DESCRIPTION_H

#include "runner/tournament/description.h"

enum { TUNING_LEAST_GAMES = 8, TUNING_DEFAULT_GAMES = 3000, TUNING_MOST_GAMES = 1000000 };

/* The same as description_store, where the first bot is the starting version and the others are its
 * opponents. Without a name, it goes on with an unfinished tuning of the same request, if any. */
bool tuning_description_store(struct db *db, const struct tournament_request *request,
                              struct bot_list *bot_list, struct tournament *tuning,
                              struct error *error);

#endif
