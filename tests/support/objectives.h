/* Noisy objectives with a known best, on which to measure a search for parameters. */
#ifndef TESTS_SUPPORT_OBJECTIVES_H
#define TESTS_SUPPORT_OBJECTIVES_H

#include "base/stats/search.h"

enum objective_shape {
    SHAPE_BOWL,
    SHAPE_SKEWED,   /* steep on one side of each best value */
    SHAPE_VALLEY,   /* the parameters are strongly correlated */
    SHAPE_CONE,     /* pointed */
    SHAPE_PLATEAU,  /* flat except near the best */
    SHAPE_PEAK,     /* narrow, with long slopes */
    SHAPE_NEEDLE,   /* a plateau whose ranges are five times as wide */
    SHAPE_MESA,     /* the start is as good as any, and cliffs surround it */
    SHAPE_AT_BOUND, /* every other best value is an end of its range */
    SHAPE_WIDE,     /* the ranges are a hundred times too wide, and ratios count */
    SHAPE_CRASH,    /* one parameter crashes the bot a little beyond its best value */
    SHAPE_TIMEOUT,  /* two together do */
    SHAPE_CLIFF,    /* as with a crash, but only the score shows it */
};

struct objective_kind {
    const char *name;
    enum objective_shape shape;
    size_t count, irrelevant_count, whole_count;
    /* A game's standard deviation, where the possible gain is 1. With 0, games are won or lost, and
     * the best values are `elo` above the start. */
    double noise, elo;
    double scale;     /* of the scores; 0 for 1 */
    bool starts_well; /* a fifth of the way from the best, which is a gain of 0.96 */
};

/* One objective of a kind, with its best values and its start drawn at random. */
struct objective {
    const struct objective_kind *kind;
    uint64_t dice;
    struct search_range ranges[SEARCH_MOST_PARAMETERS];
    double best[SEARCH_MOST_PARAMETERS], weights[SEARCH_MOST_PARAMETERS];
    double start_loss;
};

struct objective objective_draw(const struct objective_kind *kind, uint64_t seed);
/* 0 at the start and 1 at the best. */
double objective_gain(const struct objective *objective, const double *values);
/* Games with the same `luck`, a standard normal number, share a seed. */
struct trial_result objective_play(struct objective *objective, const double *values, double luck);
/* Runs the product's search for that many games, as the tuner does. The caller destroys it. */
struct search *objective_search(struct objective *objective, size_t games);

#endif
