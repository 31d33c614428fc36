/* The lineups that a comparison plays on each seed. Whatever seat and company the candidate has in
 * one of them, the baseline has in another. */
#ifndef RUNNER_TOURNAMENT_COMPARISON_PLAN_H
#define RUNNER_TOURNAMENT_COMPARISON_PLAN_H

#include "db/tables/tournaments.h"
#include "runner/tournament/round_plan.h"

/* There are comparison_games_per_seed of them. */
struct round_plan comparison_plan(const struct tournament *tournament);

#endif
