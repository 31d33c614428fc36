/* Searches for the values of some parameters that give the best mean of a noisy result.
 *
 * It fits a response surface to the trials near its current centre, and draws the next trials with
 * a chance that grows with the surface's height. The more precise the surface, the closer they keep
 * to its peak; a parameter that does not matter goes on varying widely. No step size
 * is given, and the unit of the results makes no difference. All is a function of the seed and the
 * calls made. */
#ifndef BASE_STATS_SEARCH_H
#define BASE_STATS_SEARCH_H

#include "base/stats/search_axis.h"
#include "base/stats/surface.h"

#include <stdint.h>

enum { SEARCH_MOST_PARAMETERS = SURFACE_MOST_PARAMETERS };

/* What the search believes of one parameter. */
struct search_belief {
    double best;
    double low, high; /* most of the next trials lie between these */
};

struct search;

struct search *search_create(const struct search_range *ranges, size_t count, uint64_t seed);
/* How many trials to draw between two updates, once `drawn` have been: whole groups. */
size_t search_batch_size(size_t drawn);
/* Sets a value for each parameter. */
void search_draw(struct search *search, double *values);
/* Adds a played trial. Each TRIALS_PER_GROUP in a row should have shared their luck. */
void search_add(struct search *search, const double *values, struct trial_result result);
/* Learns from the trials that were added. */
void search_update(struct search *search);

/* These two give an element for each parameter. */
void search_beliefs(const struct search *search, struct search_belief *beliefs);
/* How much the result differs between a parameter's best and worst value among those usually
 * tried; 0 if noise could explain it. */
void search_effects(const struct search *search, double *effects);

/* Accepts NULL. */
void search_destroy(struct search *search);

#endif
