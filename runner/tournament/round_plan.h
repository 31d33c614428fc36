/* The lineups of one round: which versions sit in which seats. */
#ifndef RUNNER_TOURNAMENT_ROUND_PLAN_H
#define RUNNER_TOURNAMENT_ROUND_PLAN_H

#include "db/tables/tournaments.h"
#include "runner/games/game.h"

struct lineup {
    int64_t version_ids[GAME_MAX_SEATS];
};

bool lineup_has(const struct lineup *lineup, int64_t version_id);

/* Each lineup plays each of the round's seeds, unless the plan has `draw`. */
struct round_plan {
    int round;
    struct lineup *lineups; /* owned by the caller */
    size_t count;
    int64_t later_lineups; /* how many the later rounds will have */
    /* NULL, or it replaces the lineups with those of one seed. All seeds without a stored game get
     * equally many. */
    bool (*draw)(struct db *db, const struct tournament *tournament, int64_t seed_index,
                 uint64_t seed, struct round_plan *plan, struct error *error);
};

void plan_add_lineup(struct round_plan *plan, struct lineup lineup);
void plan_add_solo(struct round_plan *plan, int64_t version_id);
/* Adds two lineups, so that each bot plays from both seats. */
void plan_add_duel(struct round_plan *plan, int64_t first_id, int64_t second_id);
/* Adds the lineup's distinct rotations, so that each bot plays from every seat equally often. */
void plan_add_rotations(struct round_plan *plan, struct lineup lineup, int seats);
void plan_clear(struct round_plan *plan);

#endif
