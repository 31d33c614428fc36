/* The attributes that a built-in game has from its start, such as the size of its map. */
#ifndef RUNNER_MATCH_START_ATTRIBUTES_H
#define RUNNER_MATCH_START_ATTRIBUTES_H

#include "db/sqlite/db.h"
#include "runner/games/game.h"

/* For a state in which no turn has been played. NULL if the game has none. */
cJSON *start_attributes(const struct game *game, const void *state);
/* For schema_on_step: gives them to the games that were stored before attributes were. */
void start_attributes_fill_in(struct db *db, int schema_version);

#endif
