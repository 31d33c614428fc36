/* The thread that plays a ladder's games, on a connection of its own. */
#ifndef RUNNER_LADDER_PLAY_H
#define RUNNER_LADDER_PLAY_H

#include "runner/tournament/supervisor.h"

struct play_options {
    struct supervisor_options supervisor; /* only `jobs` and `trusted` are read */
    int64_t games;                        /* it stops after so many; 0 means never */
};

struct ladder_play;

/* The path and the tournament must outlive it. */
struct ladder_play *play_start(const char *db_path, const struct tournament *ladder,
                               const struct play_options *options, struct error *error);
/* True once it has played its games, or has failed. */
bool play_has_ended(const struct ladder_play *play);
/* Abandons the games in play and frees it. It fails if the thread has. Accepts NULL. */
bool play_stop(struct ladder_play *play, struct error *error);

#endif
