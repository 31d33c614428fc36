/* This folder is pure mathematics. An undefined value, or an interval's open end, is NAN.
 *
 *   estimate                          a list's mean with its interval, and its quantiles
 *   bradley_terry, solo_leaderboard   ratings from duels, and from solo games
 *   placings                          ratings from games of more seats
 *   sequential                        the test of a candidate against a baseline, which runs
 *                                     pentanomial for duels, betting for solo games, and
 *                                     share_betting on shares for opponents or more seats
 *   search                            the search for parameters, which needs search_axis, surface
 *                                     and shrinkage
 *   weak_range                        where outcomes are lowest, by a permutation test
 *   rivalries                         the results that those two take
 *   strengths, rating_intervals       the two halves of their fit
 *   cholesky, skyline, duel_graph     dense and sparse linear algebra, and the ratings' graphs
 *   distributions, elo                the functions that all of those need
 */
#ifndef BASE_STATS_ESTIMATE_H
#define BASE_STATS_ESTIMATE_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A value and its 95% interval. */
struct estimate {
    double value, low, high;
};

#define NO_ESTIMATE ((struct estimate){NAN, NAN, NAN})

/* The interval is absent, never of no width, unless `half_width` is positive. */
struct estimate estimate_around(double value, double half_width);
bool estimate_excludes_zero(struct estimate estimate);

/* A running summary of values. All zeroes is the empty one. */
struct moments {
    int64_t count;
    double mean;
    double squares; /* the sum of squared deviations from the mean */
};

/* Adds a value by Welford's rule. A NAN stands for "not played" and is left out. */
void moments_add(struct moments *moments, double value);
struct moments moments_of(const double *values, size_t count);
/* The standard deviation, with divisor count - 1. */
double moments_deviation(struct moments moments);
/* The mean with Student's interval. One value, or equal values, have no interval. */
struct estimate moments_estimate(struct moments moments);
struct estimate mean_estimate(const double *values, size_t count);

/* The value that `fraction` of the list lies below, interpolated between neighbours. It reorders
 * `values`, leaves out any NAN and takes linear time on average. */
double quantile_select(double *values, size_t count, double fraction);

#endif
