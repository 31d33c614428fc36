/* A response surface: a smooth model of how a result depends on some parameters, near one point.
 *
 * Each parameter has a polynomial of degree four, so that a lopsided peak is not mistaken for a
 * shifted one, and a few parameters interact in pairs. Trials come in groups that shared their
 * luck, and only the differences within a group count. */
#ifndef BASE_STATS_SURFACE_H
#define BASE_STATS_SURFACE_H

#include <stdbool.h>
#include <stddef.h>

enum {
    SURFACE_MOST_PARAMETERS = 64,
    SURFACE_MOST_INTERACTING = 12,
    SURFACE_DEGREE = 4,
    TRIALS_PER_GROUP = 8,
};

struct trial_result {
    double value; /* higher is better */
    bool is_fault;
};

struct trials {
    size_t count;   /* the last group may be short */
    double *points; /* a row for each trial, with a number for each parameter */
    struct trial_result *results;
};

struct surface {
    /* The caller sets these. The polynomials are in (value - centre) / width. */
    size_t parameter_count;
    double centres[SURFACE_MOST_PARAMETERS], widths[SURFACE_MOST_PARAMETERS];
    double peaks[SURFACE_MOST_PARAMETERS]; /* from 0 to 1: how surely it has a peak of that width */
    size_t interacting[SURFACE_MOST_INTERACTING], interacting_count;

    /* surface_fit sets these. */
    double curves[SURFACE_MOST_PARAMETERS][SURFACE_DEGREE];
    double pairs[SURFACE_MOST_INTERACTING][SURFACE_MOST_INTERACTING];
    double noise;    /* the standard deviation of a trial about the surface */
    double evidence; /* how many trials the weights amount to */
};

/* Each trial has a weight from 0 to 1. */
void surface_fit(struct surface *surface, const struct trials *trials, const double *weights);
/* Sets the heights at `count` values of one parameter, with the others as in `point`, and leaves
 * out a constant. */
void surface_section(const struct surface *surface, const double *point, size_t parameter,
                     const double *values, double *heights, size_t count);

#endif
