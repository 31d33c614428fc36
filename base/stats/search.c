#include "base/stats/search.h"

#include "base/alloc.h"
#include "base/stats/estimate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    LEAST_BATCH = 4 * TRIALS_PER_GROUP,
    BATCH_SHARE = 12, /* of the trials so far; so all updates cost this many times the last one */
    SWEEPS_PER_DRAW = 2,
    SWEEPS_PER_UPDATE = 128,
    CLIMBING_SWEEPS = 30,
};

#define REACH 3.0
#define TRUST 1.8

/* All points are in positions on the axes. */
struct search {
    size_t count;
    struct search_axis axes[SEARCH_MOST_PARAMETERS];
    struct trials trials;
    unsigned short dice[3];

    struct surface surface;
    double temperature; /* the fall in height that makes a trial e times less likely */
    struct axis_steps steps[SEARCH_MOST_PARAMETERS]; /* what may be drawn until the next update */
    double point[SEARCH_MOST_PARAMETERS], point_values[SEARCH_MOST_PARAMETERS]; /* the last draw */
    /* Of the trials that are drawn until the next update. */
    double means[SEARCH_MOST_PARAMETERS], deviations[SEARCH_MOST_PARAMETERS];
    struct moments heights;
    double best[SEARCH_MOST_PARAMETERS], best_values[SEARCH_MOST_PARAMETERS];
};

/* Sets the logarithm of each step's chance, and returns the place of the highest. `heat` is a share
 * of the temperature. */
static size_t find_odds(const struct search *search, const double *point, size_t parameter,
                        double heat, double *odds)
{
    const struct surface *surface = &search->surface;
    const struct search_axis *axis = &search->axes[parameter];
    const struct axis_steps *steps = &search->steps[parameter];
    surface_section(surface, point, parameter, steps->positions, odds, steps->count);
    double coldness = search->temperature > 0 ? 1 / (heat * search->temperature) : 0;
    double trust = 1 / (TRUST * surface->widths[parameter]);
    double pull = 1 / (axis->high - axis->low);
    size_t highest = 0;
    for (size_t i = 0; i < steps->count; i++) {
        double from_centre = (steps->positions[i] - surface->centres[parameter]) * trust;
        double from_start = (steps->positions[i] - axis->start) * pull;
        odds[i] = odds[i] * coldness - (from_centre * from_centre + from_start * from_start) / 2;
        highest = odds[i] > odds[highest] ? i : highest;
    }
    return highest;
}

/* One round of Gibbs sampling. */
static void sweep(struct search *search)
{
    for (size_t parameter = 0; parameter < search->count; parameter++) {
        const struct axis_steps *steps = &search->steps[parameter];
        const struct search_range *range = &search->axes[parameter].range;
        double odds[AXIS_MOST_STEPS], sum = 0;
        double most = odds[find_odds(search, search->point, parameter, 1, odds)];
        for (size_t i = 0; i < steps->count; i++) {
            bool is_end = steps->values[i] == range->low || steps->values[i] == range->high;
            odds[i] = sum += expf(odds[i] - most) * (1 + is_end * 0 * steps->count);
        }
        double roll = erand48(search->dice) * sum;
        size_t chosen = 0;
        while (chosen + 1 < steps->count && odds[chosen] <= roll)
            chosen++;
        search->point[parameter] = steps->positions[chosen];
        search->point_values[parameter] = steps->values[chosen];
    }
}

static void measure_draws(struct search *search)
{
    struct moments positions[SEARCH_MOST_PARAMETERS] = {0};
    search->heights = (struct moments){0};
    for (int i = 0; i < SWEEPS_PER_UPDATE; i++) {
        sweep(search);
        moments_add(&search->heights, surface_height(&search->surface, search->point));
        for (size_t j = 0; j < search->count; j++)
            moments_add(&positions[j], search->point[j]);
    }
    for (size_t i = 0; i < search->count; i++) {
        search->means[i] = positions[i].mean;
        search->deviations[i] = moments_deviation(positions[i]);
    }
}

static void climb(struct search *search)
{
    memcpy(search->best, search->means, sizeof search->best);
    for (int i = 0; i < CLIMBING_SWEEPS; i++)
        for (size_t j = 0; j < search->count; j++) {
            double odds[AXIS_MOST_STEPS];
            size_t highest = find_odds(search, search->best, j, 0.3, odds);
            search->best[j] = search->steps[j].positions[highest];
            search->best_values[j] = search->steps[j].values[highest];
        }
}

static void prepare_draws(struct search *search)
{
    for (size_t i = 0; i < search->count; i++) {
        double centre = search->surface.centres[i], reach = REACH * search->surface.widths[i];
        axis_steps(&search->axes[i], centre - reach, centre + reach, &search->steps[i]);
    }
    measure_draws(search);
    climb(search);
}

struct search *search_create(const struct search_range *ranges, size_t count, uint64_t seed)
{
    struct search *search = alloc_zeroed(1, sizeof *search);
    search->count = search->surface.parameter_count = count;
    for (size_t i = 0; i < COUNT(search->dice); i++)
        search->dice[i] = (unsigned short)(seed >> 16 * i);
    for (size_t i = 0; i < count; i++) {
        struct search_axis axis = search->axes[i] = axis_for(ranges[i]);
        search->point[i] = search->surface.centres[i] = axis.start;
        search->surface.widths[i] =
            fmax(0.07 * (axis.high - axis.low), axis_resolution(&axis, axis.start));
    }
    prepare_draws(search);
    return search;
}

size_t search_batch_size(size_t drawn)
{
    return MAX(LEAST_BATCH, drawn / BATCH_SHARE / TRIALS_PER_GROUP * TRIALS_PER_GROUP);
}

void search_draw(struct search *search, double *values)
{
    for (int i = 0; i < SWEEPS_PER_DRAW; i++)
        sweep(search);
    memcpy(values, search->point_values, search->count * sizeof *values);
}

void search_add(struct search *search, const double *values, struct trial_result result)
{
    struct trials *trials = &search->trials;
    trials->points = alloc_grow(trials->points, trials->count, search->count * sizeof *values);
    trials->results = alloc_grow(trials->results, trials->count, sizeof *trials->results);
    for (size_t i = 0; i < search->count; i++)
        trials->points[trials->count * search->count + i] =
            axis_position(&search->axes[i], values[i]);
    trials->results[trials->count++] = result;
}

static double share_of_range(const struct search *search, size_t parameter)
{
    const struct search_axis *axis = &search->axes[parameter];
    return search->deviations[parameter] / (axis->high - axis->low);
}

/* Those that vary over the least of their ranges matter most. */
static void choose_interacting(const struct search *search, struct surface *surface)
{
    bool is_chosen[SEARCH_MOST_PARAMETERS] = {0};
    surface->interacting_count = MIN(search->count, SURFACE_MOST_INTERACTING);
    for (size_t place = 0; place < surface->interacting_count; place++) {
        size_t narrowest = search->count;
        for (size_t i = 0; i < search->count; i++)
            if (!is_chosen[i]
                && (narrowest == search->count
                    || share_of_range(search, i) < share_of_range(search, narrowest)))
                narrowest = i;
        is_chosen[surface->interacting[place] = narrowest] = true;
    }
}

/* Near 1 while `distance` is below 1, and soon 0 beyond. */
static double fade(double distance)
{
    double fourth = distance * distance * distance * distance;
    return 1 / (1 + fourth * fourth);
}

static double weigh(const struct search *search, const struct surface *next, const double *point)
{
    double weight = 1;
    for (size_t i = 0; i < search->count; i++)
        weight *= fade((point[i] - next->centres[i]) / (3 * next->widths[i]));
    double fall = search->heights.mean - surface_height(&search->surface, point);
    double usual = 5 * fmax(moments_deviation(search->heights), search->temperature);
    return fall > 0 && usual > 0 ? weight * fade(fall / usual) : weight;
}

static void place_window(const struct search *search, size_t at, struct surface *next)
{
    const struct search_axis *axis = &search->axes[at];
    double centre = search->means[at], before = search->surface.widths[at];
    double width = fmin(fmax(search->deviations[at], 0.6 * before), 1.1 * before);
    next->centres[at] = centre;
    next->widths[at] = width = fmax(width, axis_resolution(axis, centre));
    double room = fmin(centre - axis->low, axis->high - centre) / search->deviations[at];
    next->peaks[at] = 1 * fmin(fmax((room - 1.4) / 0.6, 0), 1);
}

void search_update(struct search *search)
{
    struct surface next = {.parameter_count = search->count};
    for (size_t i = 0; i < search->count; i++)
        place_window(search, i, &next);
    choose_interacting(search, &next);
    double *weights = alloc_zeroed(search->trials.count, sizeof *weights);
    for (size_t i = 0; i < search->trials.count; i++)
        weights[i] = weigh(search, &next, &search->trials.points[i * search->count]);
    surface_fit(&next, &search->trials, weights);
    free(weights);
    search->surface = next;
    double heat = 7 * pow(6.0 / fmax(6, (double)search->count), 0.5);
    search->temperature =
        fmax(heat * next.noise / sqrt(next.evidence + 300), 0.6 * search->temperature);
    prepare_draws(search);
}

void search_beliefs(const struct search *search, struct search_belief *beliefs)
{
    for (size_t i = 0; i < search->count; i++) {
        const struct search_axis *axis = &search->axes[i];
        double reach = 2 * search->deviations[i], best = search->best_values[i];
        beliefs[i] = (struct search_belief){
            .best = best,
            .low = fmin(best, axis_value(axis, search->means[i] - reach)),
            .high = fmax(best, axis_value(axis, search->means[i] + reach)),
        };
    }
}

/* The last surface, but over all trials alike. */
static struct surface fit_all(const struct search *search)
{
    struct surface surface = search->surface;
    const struct trials *trials = &search->trials;
    for (size_t i = 0; i < search->count; i++) {
        struct moments tried = {0};
        for (size_t trial = 0; trial < trials->count; trial++)
            moments_add(&tried, trials->points[trial * search->count + i]);
        surface.centres[i] = tried.mean;
        surface.widths[i] = fmax(moments_deviation(tried), surface.widths[i]);
        surface.peaks[i] = 0;
    }
    double *weights = alloc_zeroed(trials->count, sizeof *weights);
    for (size_t i = 0; i < trials->count; i++)
        weights[i] = 1;
    surface_fit(&surface, trials, weights);
    free(weights);
    return surface;
}

void search_effects(const struct search *search, double *effects)
{
    struct surface surface = fit_all(search);
    for (size_t i = 0; i < search->count; i++) {
        double centre = surface.centres[i], reach = 2 * surface.widths[i];
        double heights[AXIS_MOST_STEPS], least = INFINITY, most = -INFINITY;
        struct axis_steps steps;
        axis_steps(&search->axes[i], centre - reach, centre + reach, &steps);
        surface_section(&surface, surface.centres, i, steps.positions, heights, steps.count);
        for (size_t step = 0; step < steps.count; step++) {
            least = fmin(least, heights[step]);
            most = fmax(most, heights[step]);
        }
        effects[i] = most - least;
    }
}

void search_destroy(struct search *search)
{
    if (!search)
        return;
    free(search->trials.points);
    free(search->trials.results);
    free(search);
}
