/* The final of an event or a ladder, which is an ordinary tournament on fresh seeds. */
#ifndef RUNNER_TOURNAMENT_FINAL_TOURNAMENT_H
#define RUNNER_TOURNAMENT_FINAL_TOURNAMENT_H

#include "runner/games/settings.h"
#include "runner/tournament/supervisor.h"

/* Stores a final, named after `contest`, whose entrants the caller has added to `final`. Its seeds
 * are drawn only now, when no finalist can be changed any more. */
bool final_tournament_store(struct db *db, const char *contest, const struct settings *settings,
                            int64_t seeds, struct tournament *final, struct error *error);
/* Plays what the final of that name lacks. It fills in the options' shard and cache itself. */
bool final_tournament_play(struct db *db, const char *name, struct supervisor_options options,
                           struct error *error);

#endif
