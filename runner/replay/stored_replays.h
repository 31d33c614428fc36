/* Replays of stored games, made by playing them again: what web/replay_source.h asks for. */
#ifndef REPLAY_STORED_REPLAYS_H
#define REPLAY_STORED_REPLAYS_H

#include "game_page.h"

extern const struct replay_source stored_replays;

#endif
