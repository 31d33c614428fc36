/* The runner's side of the game pages, for a site's `replays`. */
#ifndef REPLAY_STORED_REPLAYS_H
#define REPLAY_STORED_REPLAYS_H

#include "game_page.h"

extern const struct replay_source stored_replays;

#endif
