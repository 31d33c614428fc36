#include "base/stats/surface.h"

#include "base/alloc.h"
#include "base/stats/cholesky.h"
#include "base/stats/estimate.h"
#include "base/stats/shrinkage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* The features are each parameter's polynomials, which have a family for each degree, then the
 * pairs, and last the curvature that all parameters share. */
enum { FAMILY_PAIRS = SURFACE_DEGREE, FAMILY_SHARED };
enum {
    MOST_FEATURES = SURFACE_MOST_PARAMETERS * SURFACE_DEGREE
                    + SURFACE_MOST_INTERACTING * (SURFACE_MOST_INTERACTING - 1) / 2 + 1
};

#define LEAST_WEIGHT 1e-3
#define FAULT_DEVIATIONS 2.5 /* how far a fault counts below its group's other results */

static double standardized(const struct surface *surface, size_t parameter, double value)
{
    return (value - surface->centres[parameter]) / surface->widths[parameter];
}

/* Hermite's, which are uncorrelated and of unit variance for normally distributed trials. */
static void polynomials(double z, double terms[SURFACE_DEGREE])
{
    double square = z * z;
    terms[0] = z;
    terms[1] = (square - 1) * sqrt(1.0 / 2);
    terms[2] = z * (square - 3) * sqrt(1.0 / 6);
    terms[3] = (square * (square - 6) + 3) * sqrt(1.0 / 24);
}

static size_t list_families(const struct surface *surface, int *families)
{
    size_t count = 0, interacting = surface->interacting_count;
    for (; count < surface->parameter_count * SURFACE_DEGREE; count++)
        families[count] = (int)(count % SURFACE_DEGREE);
    for (size_t pair = 0; pair < interacting * (interacting - 1) / 2; pair++)
        families[count++] = FAMILY_PAIRS;
    families[count++] = FAMILY_SHARED;
    return count;
}

static void find_features(const struct surface *surface, const double *point, double *features)
{
    double *next = features, shared = 0;
    for (size_t i = 0; i < surface->parameter_count; i++, next += SURFACE_DEGREE) {
        polynomials(standardized(surface, i, point[i]), next);
        shared += surface->peaks[i] * next[1];
    }
    for (size_t i = 0; i < surface->interacting_count; i++)
        for (size_t j = 0; j < i; j++)
            *next++ = features[surface->interacting[i] * SURFACE_DEGREE]
                      * features[surface->interacting[j] * SURFACE_DEGREE];
    *next = shared;
}

static void keep_coefficients(struct surface *surface, const double *coefficients, size_t count)
{
    const double *next = coefficients;
    for (size_t i = 0; i < surface->parameter_count; i++, next += SURFACE_DEGREE) {
        memcpy(surface->curves[i], next, sizeof surface->curves[i]);
        surface->curves[i][1] += surface->peaks[i] * coefficients[count - 1];
    }
    for (size_t i = 0; i < surface->interacting_count; i++) {
        surface->pairs[i][i] = 0;
        for (size_t j = 0; j < i; j++)
            surface->pairs[i][j] = surface->pairs[j][i] = *next++;
    }
}

static size_t group_end(const struct trials *trials, size_t first)
{
    return MIN(first + TRIALS_PER_GROUP, trials->count);
}

static struct moments sound_results(const struct trials *trials, const double *weights,
                                    size_t first)
{
    struct moments sound = {0};
    for (size_t i = first; i < group_end(trials, first); i++)
        if (weights[i] >= LEAST_WEIGHT && !trials->results[i].is_fault)
            moments_add(&sound, trials->results[i].value);
    return sound;
}

/* A fault's own score may be good, if lower is better; or so bad that it drowns all else. */
static double find_fault_cost(const struct trials *trials, const double *weights)
{
    double squares = 0, freedom = 0;
    for (size_t first = 0; first < trials->count; first += TRIALS_PER_GROUP) {
        struct moments sound = sound_results(trials, weights, first);
        squares += sound.squares;
        freedom += fmax((double)sound.count - 1, 0);
    }
    return squares > 0 ? FAULT_DEVIATIONS * sqrt(squares / freedom) : 1;
}

/* Adds the group's trials as differences from their weighted mean. */
static void add_group(struct regression *regression, const struct surface *surface,
                      const struct trials *trials, const double *weights, size_t first,
                      double fault_cost)
{
    double features[TRIALS_PER_GROUP][MOST_FEATURES], sums[MOST_FEATURES] = {0};
    double results[TRIALS_PER_GROUP], kept[TRIALS_PER_GROUP];
    double total = 0, squares = 0, result_sum = 0;
    struct moments sound = sound_results(trials, weights, first);
    size_t count = 0;
    for (size_t i = first; i < group_end(trials, first); i++) {
        if (weights[i] < LEAST_WEIGHT)
            continue;
        find_features(surface, &trials->points[i * surface->parameter_count], features[count]);
        row_add_scaled(sums, features[count], weights[i], regression->size);
        struct trial_result result = trials->results[i];
        results[count] = sound.count == 0  ? result.value - trials->results[first].value
                         : result.is_fault ? -fault_cost
                                           : result.value - sound.mean;
        result_sum += weights[i] * results[count];
        total += kept[count++] = weights[i];
        squares += weights[i] * weights[i];
    }
    if (count < 2)
        return;
    for (size_t i = 0; i < count; i++) {
        row_add_scaled(features[i], sums, -1 / total, regression->size);
        regression_add(regression, features[i], results[i] - result_sum / total, kept[i]);
    }
    regression->freedom += total - squares / total;
}

void surface_fit(struct surface *surface, const struct trials *trials, const double *weights)
{
    int families[MOST_FEATURES];
    double coefficients[MOST_FEATURES];
    struct regression regression = regression_create(list_families(surface, families));
    double fault_cost = find_fault_cost(trials, weights);
    for (size_t first = 0; first < trials->count; first += TRIALS_PER_GROUP)
        add_group(&regression, surface, trials, weights, first, fault_cost);
    surface->noise = regression_solve(&regression, families, coefficients);
    surface->evidence = regression.freedom;
    keep_coefficients(surface, coefficients, regression.size);
    regression_free(&regression);
}

static double curve_height(const double *curve, double z)
{
    double terms[SURFACE_DEGREE], height = 0;
    polynomials(z, terms);
    for (int degree = 0; degree < SURFACE_DEGREE; degree++)
        height += curve[degree] * terms[degree];
    return height;
}

/* What the other parameters add to the slope of the one at that place among the interacting. */
static double added_slope(const struct surface *surface, const double *point, size_t place)
{
    double slope = 0;
    for (size_t i = 0; i < surface->interacting_count; i++) {
        size_t other = surface->interacting[i];
        slope += surface->pairs[place][i] * standardized(surface, other, point[other]);
    }
    return slope;
}

void surface_section(const struct surface *surface, const double *point, size_t parameter,
                     const double *values, double *heights, size_t count)
{
    double slope = 0, centre = surface->centres[parameter], scale = 1 / surface->widths[parameter];
    for (size_t i = 0; i < surface->interacting_count; i++)
        if (surface->interacting[i] == parameter)
            slope = added_slope(surface, point, i);
    for (size_t i = 0; i < count; i++) {
        double z = (values[i] - centre) * scale;
        heights[i] = curve_height(surface->curves[parameter], z) + slope * z;
    }
}
