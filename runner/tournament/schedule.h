/* Iterates over the games of a round that the database lacks, in the memory of one seed. The order
 * is seed by seed, so that an interrupted run has treated all bots alike. */
#ifndef RUNNER_TOURNAMENT_SCHEDULE_H
#define RUNNER_TOURNAMENT_SCHEDULE_H

#include "db/tables/games.h"
#include "runner/tournament/formats.h"

/* Shard `index` of `count`, from 0, has every count-th seed. */
struct shard {
    int64_t index, count;
};

struct schedule {
    /* The caller sets these. The pointers are borrowed. */
    const struct tournament *tournament;
    const struct game *game;
    struct round_plan *plan; /* drawn anew for each seed, if it has `draw` */
    struct shard shard;
    int64_t *missing_by_shard; /* NULL, or room for a count for each shard */

    /* schedule_open sets these. */
    int64_t missing, missing_in_shard;
    int64_t seed_index; /* of the next game to look for */
    size_t lineup;
};

/* The seed at that place, from 0, in a round, from 1. */
uint64_t schedule_seed(const struct tournament *tournament, int round, int64_t index);

bool schedule_open(struct schedule *schedule, struct db *db, struct error *error);
/* Sets `*found` and, if a game is left, fills in `record` and `seed` for it. */
bool schedule_next(struct schedule *schedule, struct db *db, bool *found,
                   struct game_record *record, uint64_t *seed, struct error *error);

#endif
