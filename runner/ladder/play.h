/* The thread that plays a ladder's games, on a connection of its own.
 *
 *   matchmaker, running_rating   who plays whom next
 *   playing_versions             who may play, and their unpacked copies
 *   ladder_games                 from the matchmaker's batches to stored games
 *   final                        the tournament that decides, after the deadline
 *   play_report                  what the host is told
 *   play                         playing, fitting, resting and trying again (this file) */
#ifndef RUNNER_LADDER_PLAY_H
#define RUNNER_LADDER_PLAY_H

#include "db/sqlite/db_writer.h"
#include "runner/ladder/play_report.h"
#include "runner/ladder/pruner.h"
#include "runner/tournament/supervisor.h"

struct play_options {
    struct supervisor_options supervisor; /* only `jobs` and `trusted` are read */
    int64_t games;                        /* it stops after so many; 0 means never */
    bool stops_at_failure;                /* rather than report it, and try again later */
    bool never_waits;                     /* too few versions, or a pause, is a failure */
    bool ends_after_final;                /* rather than wait, in case the ladder is reopened */
    struct play_listener listener;
};

struct ladder_play;

/* All but the options must outlive it. It only reports how the pruner and the writer are doing. */
struct ladder_play *play_start(const char *db_path, const struct tournament *ladder,
                               const struct play_options *options, struct pruner *pruner,
                               struct db_writer *writer, struct error *error);
/* True once it has played its games or its final, or has failed. */
bool play_has_ended(const struct ladder_play *play);
/* What it is doing, and its latest trouble. Any thread may ask. */
struct play_status play_read_status(struct ladder_play *play);
/* Abandons the games in play and frees it. It fails if the thread has. Accepts NULL. */
bool play_stop(struct ladder_play *play, struct error *error);

/* Sets the error for a ladder that cannot fill a game, and returns false. */
bool fail_too_few_bots(const struct tournament *ladder, struct error *error);

#endif
