/* The second half of a Bradley-Terry fit: from strengths to ratings with intervals. For this folder
 * only. */
#ifndef BASE_STATS_RATING_INTERVALS_H
#define BASE_STATS_RATING_INTERVALS_H

#include "base/stats/bradley_terry.h"
#include "base/stats/strengths.h"

struct interval_inputs {
    const struct rivalries *rivalries;
    const struct strengths *strengths;
    const struct skyline *inverse; /* of the curvature */
    const enum bot_role *roles;    /* may be NULL */
    /* For each rivalry, by how much the variance of the points that pass between its bots exceeds
     * that of independent games. NULL stands for zeros. */
    const double *excess;
    const int64_t *observations; /* for each bot; NULL stands for zeros */
};

struct bradley_terry rating_intervals(const struct interval_inputs *inputs);
/* A measured variance lacks the observation that the fit has used up, and calls for Student's t. */
double rating_half_width(double variance, int64_t observations);

#endif
