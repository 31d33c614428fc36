/* A program outside sensei that has a game's rules. It runs with the user's rights.
 *
 *   referee     its command and its files
 *   command     reads one that is given as cmd:WORDS
 *   jar         one that is a CodinGame jar
 *   registry    the referees of a database, and finding a game by its name
 *   approval    which of them this user has added
 *
 * runner/match/external plays a game through one. */
#ifndef RUNNER_REFEREES_REFEREE_H
#define RUNNER_REFEREES_REFEREE_H

#include "runner/games/outside_games.h"

#define REFEREE_COMMAND_PREFIX "cmd:"

/* The most that is read of the log that a referee writes. */
enum { REFEREE_LOG_LIMIT_BYTES = 64 << 20 };

/* It owns all that it points to. Once loaded, it is only read, so workers may share it. */
struct referee {
    char *name;
    struct referee_traits traits;
    char *folder;          /* where it was added, and runs */
    struct strings words;  /* with placeholders; of a jar, only its path */
    struct strings files;  /* and folders, whose contents are in its hash; as typed */
    cJSON *jar;            /* NULL for a command; else what the trial found out */
    struct strings stamps; /* of those files, when they were hashed */
};

void referee_free(struct referee *referee);

/* Adds it as it could be typed: a jar's path, or cmd:WORDS. */
void referee_add_program(const struct referee *referee, struct buffer *out);
/* How it is started, as it is stored; the caller owns the object. */
cJSON *referee_command_to_json(const struct referee *referee) NEVER_NULL;
/* From a row of db/tables/referees.h. Free it whether or not this succeeds. */
bool referee_from_row(const cJSON *row, struct referee *referee, struct error *error);

/* Sets its hash and its stamps from its files as they are now. Where they lie plays no part, so
 * that shards on several machines match. */
bool referee_hash_files(struct referee *referee, struct error *error);
/* Fails if a file has been changed since it was hashed. It costs a stat for each. */
bool referee_check_files(const struct referee *referee, struct error *error);
/* Fails unless a tournament that was begun in the game `begun` may go on in `current`. */
bool referee_check_same(const struct game *begun, const struct game *current,
                        const char *tournament, struct error *error);

#endif
