/* A ladder: a tournament without a schedule, which versions enter and leave while it runs.
 *
 *   ladder_description   from a command's request to a stored ladder
 *   given_setup          what the command's flags change in its setup
 *   deadline             closes it, and reopens it
 *   trials               players' private trials; trial_source gives the play thread their matches
 *   play                 the thread that chooses and plays the games
 *   pruner, disk_report  the thread that keeps to the disk limit, and what is said of the disk
 *   ladder               its players and its setup (this file)
 *
 * Two threads run it, and they meet in the database. The loop owns `struct ladder`, and stores its
 * changes through the db writer. The play thread reads them from there, as it does the entries that
 * another process has added. */
#ifndef RUNNER_LADDER_LADDER_H
#define RUNNER_LADDER_LADDER_H

#include "db/tables/ladders.h"
#include "runner/ladder/play.h"
#include "runner/players/uploads.h"

struct ladder_options {
    struct play_options play;
    bool uploads;
};

/* It points into itself, so it must stay in place while it is open. */
struct ladder {
    const struct tournament *tournament; /* borrowed, and as it was at the start */
    struct settings settings;
    const char *db_path;
    struct ladder_setup setup; /* whoever changes it calls ladder_store_setup */
    bool has_ended;            /* the deadline has passed */
    struct player_list players;
    struct accounts accounts;
    struct uploads uploads;
    struct db_writer *writer;
    struct ladder_play *play;
    struct pruner *pruner;
};

/* The caller has claimed the ladder on `db`, which the db writer borrows until ladder_close. Call
 * that whether or not this succeeds. */
bool ladder_open(struct ladder *ladder, struct db *db, const struct tournament *tournament,
                 const struct ladder_options *options, struct error *error);
/* Call it several times a second. */
void ladder_poll(struct ladder *ladder);
void ladder_store_setup(struct ladder *ladder);
/* Stops play. It fails if play has, or if a change cannot be stored. */
bool ladder_close(struct ladder *ladder, struct error *error);

#endif
