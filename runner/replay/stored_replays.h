/* The runner's side of the game pages:
 *
 *     struct site_options options = {.tables = {game_routes(&stored_replays)}};
 */
#ifndef REPLAY_STORED_REPLAYS_H
#define REPLAY_STORED_REPLAYS_H

#include "game_page.h"

extern const struct replay_source stored_replays;

#endif
