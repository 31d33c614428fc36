#include "runner/tournament/comparison_plan.h"

#include "runner/standings/comparison.h"

/* The two versions take the seats in turn, beginning with this side. */
static struct lineup alternating(const struct tournament *tournament, int side)
{
    struct lineup lineup = {{0}};
    for (int seat = 0; seat < tournament->seats; seat++)
        lineup.version_ids[seat] = tournament->entrants[(side + seat) % COMPARED_SIDES].version_id;
    return lineup;
}

/* The side has `own_seat`. The opponents follow it in turn, from where the last table left off. */
static struct lineup among_opponents(const struct tournament *tournament, int side, size_t table,
                                     int own_seat)
{
    const struct entrant *opponents = tournament->entrants + COMPARED_SIDES;
    size_t count = tournament->entrant_count - COMPARED_SIDES;
    size_t next = table * (size_t)(tournament->seats - 1);
    struct lineup lineup = {{0}};
    lineup.version_ids[own_seat] = tournament->entrants[side].version_id;
    for (int i = 1; i < tournament->seats; i++)
        lineup.version_ids[(own_seat + i) % tournament->seats] =
            opponents[next++ % count].version_id;
    return lineup;
}

struct round_plan comparison_plan(const struct tournament *tournament)
{
    struct round_plan plan = {.round = 1};
    if (tournament->entrant_count < COMPARED_SIDES)
        return plan;
    size_t tables = comparison_tables(tournament);
    for (int side = 0; tables == 0 && side < COMPARED_SIDES; side++)
        plan_add_lineup(&plan, alternating(tournament, side));
    for (size_t table = 0; table < tables; table++)
        for (int seat = 0; seat < tournament->seats; seat++)
            for (int side = 0; side < COMPARED_SIDES; side++)
                plan_add_lineup(&plan, among_opponents(tournament, side, table, seat));
    return plan;
}
