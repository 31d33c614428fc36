/* Lays out the attributes of game_rows.h's rows as columns. */
#ifndef DB_QUERIES_ATTRIBUTE_COLUMNS_H
#define DB_QUERIES_ATTRIBUTE_COLUMNS_H

#include "base/json.h"

enum { TABLE_MOST_ATTRIBUTES = 6 };

/* Adds the names that a table of these games shows: those in the conditions, then the games', then
 * the players'. */
void attribute_columns_choose(const cJSON *games, const struct strings *conditions,
                              struct strings *names);
/* The player's own value, or else the game's, or NULL. */
const cJSON *attribute_of_player(const cJSON *game, const cJSON *player, const char *name);
/* Those values by name, for the caller to own. With `names`, exactly these, some perhaps null. */
cJSON *attributes_of_player(const cJSON *game, const cJSON *player,
                            const struct strings *names) NEVER_NULL;

#endif
