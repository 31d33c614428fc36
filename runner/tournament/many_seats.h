/* The lineups of a league whose games have three seats or more. Each seed has its own tables, and
 * each table plays it once in each rotation, so every bot has every seat equally often.
 *
 * Another set of bots has other tables. So that stored games keep their worth when bots join, leave
 * or are merged in, a seed's begun tables are completed, and a bot that sat at one which is no
 * longer drawn needs no other on that seed. */
#ifndef RUNNER_TOURNAMENT_MANY_SEATS_H
#define RUNNER_TOURNAMENT_MANY_SEATS_H

#include "db/tables/tournaments.h"
#include "runner/tournament/round_plan.h"

/* One seed of a league. */
struct league_seed {
    const struct tournament *tournament;
    int64_t index;
    uint64_t value;
    /* For each entrant. Challengers never meet: each joins the same tables of the others. */
    const bool *is_challenger;
    bool others_meet; /* the others also play among themselves, if there are enough of them */
};

/* The entrants' positions, in the order in which this seed seats them. The caller frees it. */
size_t *many_seats_shuffle(uint64_t seed, size_t count) NEVER_NULL;

/* Replaces the plan's lineups with those of the seed. */
bool many_seats_plan(struct db *db, const struct league_seed *seed, struct round_plan *plan,
                     struct error *error);

#endif
