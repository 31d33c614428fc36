/* The surface is fitted within a window, which has a centre and a width on each axis and follows
 * the draws. A point's chance to be drawn is exp(height / temperature), times a normal curve about
 * the window's centre, times a weak one about the start. The constants are ratios, and were chosen
 * on the objectives of tests/unit/base/stats/search_simulation_test.c. */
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
    SWEEPS_PER_UPDATE = 96,
    CLIMBING_SWEEPS = 20,
};

#define USUAL_PARAMETERS 6.0 /* the count for which the widths and the heat are given */

/* In widths of the window. */
#define REACH 2.7     /* of the draws */
#define TRUST 2.2     /* the deviation of their normal curve */
#define BULK 1.5      /* from the mean of the draws; the best point is hardly further */
#define FIT_REACH 3.4 /* of the trials that count in a fit */
/* As shares of an axis's span. Wide draws measure a bowl best, but may all miss a narrow peak, so
 * the limit of that deviation rises only as evidence comes in. */
#define FIRST_WIDTH 0.1
#define EARLY_LIMIT 0.13
#define LATE_LIMIT 0.35
#define LIMIT_HALFWAY_TRIALS 400
#define LEAST_MOVE 0.04 /* that the pull towards the start allows for */
/* From one update to the next, for a width and for the temperature. */
#define MOST_SHRINKING 0.6
#define MOST_GROWTH 1.3

#define HEAT 9.0       /* the temperature, in standard errors of the mean result */
#define LEAST_HEAT 0.3 /* the same, in deviations of the heights along an axis */

/* These are added to the evidence, or the first batches would barely move. */
#define HEAT_PRIOR_TRIALS 200

#define PULL 0.09 /* about 1 / HEAT, which makes the pull a prior on the best point */
#define CLIMBING_CAUTION 0.5
#define END_BONUS 0.1           /* an end of a range stands for this share of further steps */
#define SIGNIFICANT_SQUARES 9.5 /* chi-squared with SURFACE_DEGREE degrees of freedom, at 5% */

/* Points are positions on the axes. */
struct search {
    size_t count;
    struct search_axis axes[SEARCH_MOST_PARAMETERS];
    struct trials trials;
    unsigned short dice[3];
    size_t drawn;
    unsigned char parts[SEARCH_MOST_PARAMETERS][TRIALS_PER_GROUP]; /* see roll_evenly */
    double point[SEARCH_MOST_PARAMETERS], point_values[SEARCH_MOST_PARAMETERS]; /* the last draw */

    /* An update sets the rest. */
    struct surface surface;
    double temperature;
    double limit;                          /* see EARLY_LIMIT */
    double trusts[SEARCH_MOST_PARAMETERS]; /* the deviation of the curve about the centre */
    double pulls[SEARCH_MOST_PARAMETERS];  /* one over the deviation of the curve about the start */
    struct axis_steps steps[SEARCH_MOST_PARAMETERS]; /* what may be drawn */
    double means[SEARCH_MOST_PARAMETERS], deviations[SEARCH_MOST_PARAMETERS]; /* of the draws */
    double best[SEARCH_MOST_PARAMETERS], best_values[SEARCH_MOST_PARAMETERS];
};

/* Sets the logarithm of each step's chance. `caution` weighs the distance from the centre. */
static void find_odds(const struct search *search, const double *point, size_t parameter,
                      double caution, double *odds)
{
    const struct surface *surface = &search->surface;
    const struct search_axis *axis = &search->axes[parameter];
    const struct axis_steps *steps = &search->steps[parameter];
    surface_section(surface, point, parameter, steps->positions, odds, steps->count);
    double coldness = search->temperature > 0 ? 1 / search->temperature : 0;
    double trust = caution / search->trusts[parameter];
    double pull = search->pulls[parameter], centre = surface->centres[parameter];
    for (size_t i = 0; i < steps->count; i++) {
        double from_centre = (steps->positions[i] - centre) * trust;
        double from_start = (steps->positions[i] - axis->start) * pull;
        odds[i] = odds[i] * coldness - (from_centre * from_centre + from_start * from_start) / 2;
    }
}

static size_t find_highest(const double *odds, size_t count)
{
    size_t highest = 0;
    for (size_t i = 0; i < count; i++)
        highest = odds[i] > odds[highest] ? i : highest;
    return highest;
}

/* A number from 0 to 1. Over a group, a parameter gets one from each eighth, so that the trials
 * lie evenly about the centre and none of their spread is mistaken for the group's luck. */
static double roll_evenly(struct search *search, size_t parameter)
{
    unsigned char *parts = search->parts[parameter];
    size_t place = search->drawn % TRIALS_PER_GROUP;
    size_t other = place + (size_t)nrand48(search->dice) % (TRIALS_PER_GROUP - place);
    unsigned char part = parts[other];
    parts[other] = parts[place];
    parts[place] = part;
    return (part + erand48(search->dice)) / TRIALS_PER_GROUP;
}

/* One round of Gibbs sampling. */
static void sweep(struct search *search, bool is_draw)
{
    for (size_t parameter = 0; parameter < search->count; parameter++) {
        const struct axis_steps *steps = &search->steps[parameter];
        const struct search_range *range = &search->axes[parameter].range;
        double odds[AXIS_MOST_STEPS], sum = 0;
        find_odds(search, search->point, parameter, 1, odds);
        double most = odds[find_highest(odds, steps->count)];
        for (size_t i = 0; i < steps->count; i++)
            odds[i] = exp(odds[i] - most);
        size_t last = steps->count - 1, chosen = 0;
        odds[0] *= steps->values[0] == range->low ? 1 + END_BONUS * (double)last : 1;
        odds[last] *= steps->values[last] == range->high ? 1 + END_BONUS * (double)last : 1;
        for (size_t i = 0; i <= last; i++)
            sum += odds[i];
        double roll = sum * (is_draw ? roll_evenly(search, parameter) : erand48(search->dice));
        while (chosen < last && (roll -= odds[chosen]) >= 0)
            chosen++;
        search->point[parameter] = steps->positions[chosen];
        search->point_values[parameter] = steps->values[chosen];
    }
}

static void measure_draws(struct search *search)
{
    struct moments positions[SEARCH_MOST_PARAMETERS] = {0};
    for (int i = 0; i < SWEEPS_PER_UPDATE; i++) {
        sweep(search, false);
        for (size_t j = 0; j < search->count; j++)
            moments_add(&positions[j], search->point[j]);
    }
    for (size_t i = 0; i < search->count; i++) {
        search->means[i] = positions[i].mean;
        search->deviations[i] = moments_deviation(positions[i]);
    }
}

/* Beside a cliff a polynomial has false peaks, where few trials lie. So the best value keeps to the
 * bulk of the draws, except towards an end of the range that is near them. */
static void climb_axis(struct search *search, size_t parameter)
{
    const struct search_axis *axis = &search->axes[parameter];
    const struct axis_steps *steps = &search->steps[parameter];
    double odds[AXIS_MOST_STEPS], mean = search->means[parameter];
    double width = search->surface.widths[parameter];
    find_odds(search, search->best, parameter, CLIMBING_CAUTION, odds);
    for (size_t i = 0; i < steps->count; i++) {
        double away = steps->positions[i] - mean, end = away < 0 ? axis->low : axis->high;
        double square = pow(away / (BULK * width), 2);
        if (fabs(end - mean) > TRUST * width)
            odds[i] -= square * square * square;
    }
    size_t highest = find_highest(odds, steps->count);
    search->best[parameter] = steps->positions[highest];
    search->best_values[parameter] = steps->values[highest];
}

static void climb(struct search *search)
{
    bool has_signal = search->temperature > 0;
    for (size_t i = 0; i < search->count; i++) {
        search->best[i] = has_signal ? search->means[i] : search->axes[i].start;
        search->best_values[i] = search->axes[i].range.start;
    }
    for (int round = 0; has_signal && round < CLIMBING_SWEEPS; round++)
        for (size_t i = 0; i < search->count; i++)
            climb_axis(search, i);
}

static void prepare_draws(struct search *search)
{
    for (size_t i = 0; i < search->count; i++) {
        const struct search_axis *axis = &search->axes[i];
        double centre = search->surface.centres[i], width = search->surface.widths[i];
        axis_steps(axis, centre - REACH * width, centre + REACH * width, &search->steps[i]);
        /* A switch's other value is a whole span away, and must be tried all the same. */
        double limit = fmax(search->limit * axis->span, 2 * axis_resolution(axis, centre));
        search->trusts[i] = fmin(TRUST * width, limit);
    }
    measure_draws(search);
    climb(search);
}

/* With few parameters, wide draws are unlikely to miss a peak. */
static double widening(const struct search *search)
{
    return pow(fmax(1, USUAL_PARAMETERS / (double)search->count), 0.4);
}

struct search *search_create(const struct search_range *ranges, size_t count, uint64_t seed)
{
    struct search *search = alloc_zeroed(1, sizeof *search);
    search->count = search->surface.parameter_count = count;
    search->limit = EARLY_LIMIT * widening(search);
    for (size_t i = 0; i < COUNT(search->dice); i++)
        search->dice[i] = (unsigned short)(seed >> 16 * i);
    for (size_t i = 0; i < count; i++) {
        struct search_axis axis = search->axes[i] = axis_for(ranges[i]);
        for (size_t part = 0; part < TRIALS_PER_GROUP; part++)
            search->parts[i][part] = (unsigned char)part;
        search->point[i] = search->surface.centres[i] = axis.start;
        search->surface.widths[i] =
            fmax(FIRST_WIDTH * widening(search) * axis.span, axis_resolution(&axis, axis.start));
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
    sweep(search, true);
    search->drawn++;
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
    return search->deviations[parameter] / axis->span;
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

/* Far from the window, a polynomial no longer fits. */
static double weigh(const struct surface *window, const double *point)
{
    double weight = 1;
    for (size_t i = 0; i < window->parameter_count; i++)
        weight *= fade((point[i] - window->centres[i]) / (FIT_REACH * window->widths[i]));
    return weight;
}

static void place_window(const struct search *search, size_t at, struct surface *next)
{
    const struct search_axis *axis = &search->axes[at];
    double centre = search->means[at], deviation = search->deviations[at];
    double before = search->surface.widths[at];
    /* A window that is still moving must not shrink, or it could stop short of a distant peak. */
    double wanted = hypot(deviation, (centre - search->surface.centres[at]) / 2);
    double width = fmin(fmax(wanted, MOST_SHRINKING * before), MOST_GROWTH * before);
    next->centres[at] = centre;
    next->widths[at] = fmax(width, axis_resolution(axis, centre));
    /* Draws that crowd against an end of the range lie on a slope, not about a peak. */
    const double crowded = 1.4, clear = 2; /* in deviations */
    double room = deviation > 0 ? fmin(centre - axis->low, axis->high - centre) / deviation : 0;
    next->peaks[at] = fmin(fmax((room - crowded) / (clear - crowded), 0), 1);
}

/* The less the best values have moved, the more evidence it takes to move them. That keeps noise
 * from spoiling a start that is good already. */
static void find_pulls(struct search *search)
{
    double squares[SEARCH_MOST_PARAMETERS], mean = 0;
    for (size_t i = 0; i < search->count; i++) {
        const struct search_axis *axis = &search->axes[i];
        squares[i] = pow((search->best[i] - axis->start) / axis->span, 2);
        mean += squares[i] / (double)search->count;
    }
    for (size_t i = 0; i < search->count; i++) {
        const struct search_axis *axis = &search->axes[i];
        double move = sqrt((mean + squares[i]) / 2 + LEAST_MOVE * LEAST_MOVE);
        search->pulls[i] = PULL / fmax(move * axis->span, axis_resolution(axis, axis->start) / 2);
    }
}

/* While all results are equal, only looking further can help. */
static double find_limit(const struct search *search)
{
    double evidence = search->surface.evidence;
    if (search->surface.noise == 0)
        return MOST_GROWTH * search->limit;
    double early = EARLY_LIMIT * widening(search);
    return early + (LATE_LIMIT - early) * evidence / (evidence + LIMIT_HALFWAY_TRIALS);
}

/* The variance of the heights along one axis, for draws as wide as the window. */
static double curve_variance(const struct surface *surface, size_t parameter)
{
    double squares = 0;
    for (int degree = 0; degree < SURFACE_DEGREE; degree++)
        squares += pow(surface->curves[parameter][degree], 2);
    return squares;
}

/* Without noise the draws would all fall on one point, and the next fit would have nothing to go
 * by.
 */
static double least_temperature(const struct search *search)
{
    double sum = 0;
    for (size_t i = 0; i < search->count; i++)
        sum += curve_variance(&search->surface, i);
    return fmax(LEAST_HEAT * sqrt(sum / (double)search->count),
                MOST_SHRINKING * search->temperature);
}

/* Each parameter costs a draw about half the temperature in height, so many need a lower one. */
static double find_temperature(const struct search *search)
{
    double heat = HEAT * pow(fmin(1, USUAL_PARAMETERS / (double)search->count), 0.25);
    double error = search->surface.noise / sqrt(search->surface.evidence + HEAT_PRIOR_TRIALS);
    return fmax(heat * error, least_temperature(search));
}

void search_update(struct search *search)
{
    struct surface next = {.parameter_count = search->count};
    for (size_t i = 0; i < search->count; i++)
        place_window(search, i, &next);
    choose_interacting(search, &next);
    double *weights = alloc_zeroed(search->trials.count, sizeof *weights);
    for (size_t i = 0; i < search->trials.count; i++)
        weights[i] = weigh(&next, &search->trials.points[i * search->count]);
    surface_fit(&next, &search->trials, weights);
    free(weights);
    search->surface = next;
    find_pulls(search);
    search->limit = find_limit(search);
    search->temperature = find_temperature(search);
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

static bool stands_out(const struct surface *surface, size_t parameter)
{
    return curve_variance(surface, parameter) * surface->evidence
           > SIGNIFICANT_SQUARES * surface->noise * surface->noise;
}

static double find_effect(const struct surface *surface, const struct search_axis *axis,
                          size_t parameter)
{
    double centre = surface->centres[parameter], reach = 2 * surface->widths[parameter];
    double heights[AXIS_MOST_STEPS], least = INFINITY, most = -INFINITY;
    struct axis_steps steps;
    axis_steps(axis, centre - reach, centre + reach, &steps);
    surface_section(surface, surface->centres, parameter, steps.positions, heights, steps.count);
    for (size_t i = 0; i < steps.count; i++) {
        least = fmin(least, heights[i]);
        most = fmax(most, heights[i]);
    }
    return most - least;
}

void search_effects(const struct search *search, double *effects)
{
    struct surface surface = fit_all(search);
    for (size_t i = 0; i < search->count; i++)
        effects[i] = stands_out(&surface, i) ? find_effect(&surface, &search->axes[i], i) : 0;
}

void search_destroy(struct search *search)
{
    if (!search)
        return;
    free(search->trials.points);
    free(search->trials.results);
    free(search);
}
