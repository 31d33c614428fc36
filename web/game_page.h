/* /games/ID, and the data that its replay loads. */
#ifndef WEB_GAME_PAGE_H
#define WEB_GAME_PAGE_H

#include "replay_source.h"

struct route_table game_routes(const struct replay_source *source);

/* For a site that opens from file://, where a browser neither fetches nor loads modules. Here
 * /games/ID carries its frames within it, and this file holds the player as one classic script. */
#define EXPORTED_PLAYER_PATH "static/replay/joined.js"
struct route_table exported_game_routes(const struct replay_source *source);

#endif
