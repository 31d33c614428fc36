/* For tests of the statistics: comparing numbers, and drawing them from a seed. */
#ifndef TESTS_SUPPORT_NUMBERS_H
#define TESTS_SUPPORT_NUMBERS_H

#include "base/stats/placings.h"

#include <stddef.h>
#include <stdint.h>

/* A NAN is near only to a NAN. */
#define assert_near(actual, expected, tolerance) check_near(#actual, actual, expected, tolerance)
void check_near(const char *name, double actual, double expected, double tolerance);

/* Strictly between 0 and 1. */
double draw_uniform(uint64_t *dice);
double draw_normal(uint64_t *dice);
/* A table for fit_table, from games between random bots whose true ratings are `elos`.
 * The caller frees it. */
double *draw_points(uint64_t *dice, const double *elos, size_t bots, long games);
/* bradley_terry_fit for a tournament, where `points[i * count + j]` is what bot i took from bot j.
 * `lead_squares` is a table of the same shape, or NULL for games that are not paired. */
struct bradley_terry fit_table(const double *points, const double *lead_squares, size_t count);
/* Adds every two seats of different bots as a duel, as storing the games would. */
void tally_placings(struct placed_games games, struct rivalries *rivalries);

#endif
