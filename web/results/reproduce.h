/* The command that plays a tournament again. */
#ifndef WEB_RESULTS_REPRODUCE_H
#define WEB_RESULTS_REPRODUCE_H

#include "db/tables/tournaments.h"

/* The caller frees the result, which is NULL for a tournament that was played live. `entrants` come
 * from bot_history_entrants, and `options` are those that differ from their defaults. `ranges`
 * is NULL except for a tuning. */
char *reproduce_command(const struct tournament *tournament, const cJSON *entrants,
                        const cJSON *options, const cJSON *ranges);
/* For a game as game_details gives it: the bots to name to `sensei run`, so that they get the same
 * seats on its seed. The caller frees the text. */
char *reproduce_lineup(const cJSON *game) NEVER_NULL;

#endif
