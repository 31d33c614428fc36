/* The first half of a Bradley-Terry fit: the likeliest strengths, in log odds. For this folder
 * only. */
#ifndef BASE_STATS_STRENGTHS_H
#define BASE_STATS_STRENGTHS_H

#include "base/stats/rivalries.h"
#include "base/stats/skyline.h"

struct strengths {
    size_t count;
    /* For each bot: */
    double *values; /* a group's average zero */
    size_t *groups; /* from duel_graph_groups */
    size_t *opponents;
    size_t *rows;             /* its row in `curvature` */
    struct skyline curvature; /* factored */
};

struct strengths strengths_fit(const struct rivalries *rivalries);
void strengths_free(struct strengths *strengths);

/* What the strengths expect of a rivalry. */
struct rivalry_forecast {
    double win, loss;
    double information; /* the variance of the points, were the games independent */
    double surplus;     /* the points taken, less those expected */
};

struct rivalry_forecast strengths_forecast(const struct strengths *strengths,
                                           const struct rivalry *rivalry);

#endif
