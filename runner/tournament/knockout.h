/* Knockouts. Bots are seeded in their order of entry, and every round has fresh seeds.
 *
 * In a duel they meet in the usual bracket, where the top seeds get the byes and meet last. A match
 * goes to the one with more points, then the better total score, then fewer faults, then the higher
 * seeding. In a solo game the better half, rounded up, goes on, by the same order. A withdrawn bot
 * is out. */
#ifndef RUNNER_TOURNAMENT_KNOCKOUT_H
#define RUNNER_TOURNAMENT_KNOCKOUT_H

#include "db/tables/tournaments.h"
#include "runner/tournament/round_plan.h"

bool knockout_plan(struct db *db, const struct tournament *tournament, struct round_plan *plan,
                   struct error *error);
bool knockout_conclude(struct db *db, const struct tournament *tournament, int round, bool *more,
                       struct error *error);

#endif
