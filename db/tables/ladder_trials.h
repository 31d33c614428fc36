/* A ladder's private trials. Their games are never rows of `game`, so nothing that counts or lists
 * games can show them. Each trial holds a small database of its own instead, from which the pages
 * read its games as they do any others. `player` is a position; see players.h. */
#ifndef DB_TABLES_LADDER_TRIALS_H
#define DB_TABLES_LADDER_TRIALS_H

#include "db/tables/games.h"

enum { LADDER_TRIALS_KEPT = 10 }; /* for each player */

struct ladder_trial {
    int64_t id;
    int64_t version_ids[RECORD_MAX_SEATS]; /* the one that is tried, and then its rivals */
    int count;
};

/* The versions that may be in the player's trials, which are their own and those that play now:
 * [{version_id, bot, version, parameters, is_own, is_house}]. Of one name, the newest is first. */
cJSON *ladder_trial_candidates(struct db *db, int64_t ladder_id, size_t player) NEVER_NULL;
/* The player's, the latest first: [{trial, state, age_s, created_at, players}]. */
cJSON *ladder_trials_list(struct db *db, int64_t ladder_id, size_t player) NEVER_NULL;
/* The trial that has waited longest among those after `after_id`. Its id is 0 if there is none. */
bool ladder_trial_next(struct db *db, int64_t ladder_id, int64_t after_id,
                       struct ladder_trial *trial, struct error *error);
/* For a public connection. The one that it returns is public too, except for the player's bots. */
struct db *ladder_trial_open_games(struct db *db, int64_t ladder_id, size_t player, int64_t number,
                                   struct error *error);

/* `players` are rows of ladder_trial_candidates. The player's oldest trial may be dropped. Call it
 * within a transaction. */
void ladder_trial_add(struct db *db, int64_t ladder_id, size_t player, const cJSON *players);
/* Each record has the trial's versions in turn, from the seat `first_seat`. A large one loses its
 * long logs, or its replay too. */
bool ladder_trial_store(struct db *db, int64_t id, struct game_record *records, int count,
                        int first_seat, struct error *error);
bool ladder_trial_fail(struct db *db, int64_t id, struct error *error);

#endif
