/* The standings of a `connect`, for people. */
#ifndef CLI_REMOTE_STANDINGS_TEXT_H
#define CLI_REMOTE_STANDINGS_TEXT_H

#include "game.h"
#include "json.h"

/* The table and its notes. */
void remote_standings_print(const struct game *game, const cJSON *rows);

#endif
