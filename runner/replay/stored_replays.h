/* Replays of stored games, made by playing them again: what web/replay_source.h asks for. */
#ifndef REPLAY_STORED_REPLAYS_H
#define REPLAY_STORED_REPLAYS_H

#include "replay_source.h"

extern const struct replay_source stored_replays;

#endif
