#include "runner/tournament/round_plan.h"

#include <stdlib.h>
#include <string.h>

bool lineup_has(const struct lineup *lineup, int64_t version_id)
{
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        if (lineup->version_ids[seat] == version_id)
            return true;
    return false;
}

void plan_add_lineup(struct round_plan *plan, struct lineup lineup)
{
    plan->lineups = alloc_grow(plan->lineups, plan->count, sizeof lineup);
    plan->lineups[plan->count++] = lineup;
}

void plan_add_solo(struct round_plan *plan, int64_t version_id)
{
    plan_add_lineup(plan, (struct lineup){{version_id}});
}

void plan_add_duel(struct round_plan *plan, int64_t first_id, int64_t second_id)
{
    plan_add_lineup(plan, (struct lineup){{first_id, second_id}});
    plan_add_lineup(plan, (struct lineup){{second_id, first_id}});
}

void plan_add_rotations(struct round_plan *plan, struct lineup lineup, int seats)
{
    struct lineup rotated = lineup;
    do {
        plan_add_lineup(plan, rotated);
        int64_t *ids = rotated.version_ids, first = ids[0];
        memmove(ids, ids + 1, (size_t)(seats - 1) * sizeof *ids);
        ids[seats - 1] = first;
    } while (memcmp(&rotated, &lineup, sizeof lineup) != 0);
}

void plan_clear(struct round_plan *plan)
{
    free(plan->lineups);
    plan->lineups = NULL;
    plan->count = 0;
}
