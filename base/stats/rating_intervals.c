/* For independent games, the strengths' covariance is the inverse V of the curvature. Games that
 * share a seed are not independent, so it is V + V E V, the "sandwich" estimate, where E is built
 * from the rivalries' excess as the curvature is from their information.
 *
 * Each bot that plays costs two solutions with the curvature, which is too much for thousands of
 * retired ones. A retired bot gets its variance in V, times the ratio of the points' real variance
 * to that of independent games: in its own games or in all, whichever is more. */
#include "base/stats/rating_intervals.h"

#include "base/alloc.h"
#include "base/stats/cholesky.h"
#include "base/stats/distributions.h"
#include "base/stats/duel_graph.h"
#include "base/stats/elo.h"

#include <stdlib.h>
#include <sys/param.h>

#define ELO_SQUARED (ELO_PER_LOG_ODDS * ELO_PER_LOG_ODDS)

static const double GRAINS_PER_ELO = 1e6; /* ratings are rounded, so that equal ones are equal */

struct interval_work {
    const struct interval_inputs *inputs;
    struct bradley_terry fit;
    double *shares; /* of each bot in its group's average */
};

/* Games alone fix the distances within a component of the graph. The prior sets those of all bots
 * outside a component that is most of the group. */
static void describe_bots(struct interval_work *work)
{
    const struct interval_inputs *in = work->inputs;
    struct bradley_terry *fit = &work->fit;
    const size_t *groups = in->strengths->groups;
    size_t *components = duel_graph_components(in->rivalries);
    size_t *component_sizes = alloc_zeroed(fit->count, sizeof(size_t));
    size_t *group_sizes = alloc_zeroed(fit->count, sizeof(size_t));
    for (size_t i = 0; i < fit->count; i++) {
        component_sizes[components[i]]++;
        group_sizes[groups[i]]++;
    }
    for (size_t i = 0; i < fit->count; i++) {
        struct bot_rating *bot = &fit->bots[i];
        *bot = (struct bot_rating){.elo = NO_ESTIMATE, .group = NO_GROUP, .column = SIZE_MAX};
        if (group_sizes[groups[i]] == 1)
            continue;
        bot->group = groups[i] == i ? fit->groups++ : fit->bots[groups[i]].group;
        bot->prior_bound = 2 * component_sizes[components[i]] <= group_sizes[groups[i]];
        bot->observations = in->observations ? in->observations[i] : 0;
        if (!in->roles || in->roles[i] != ROLE_RETIRED)
            bot->column = fit->columns++;
    }
    free(components);
    free(component_sizes);
    free(group_sizes);
}

static int claim_to_average(const struct interval_work *work, size_t bot)
{
    const enum bot_role *roles = work->inputs->roles;
    if (!roles)
        return 0;
    return (int)(ROLE_RETIRED - roles[bot])
           + (roles[bot] == ROLE_PLACED && !work->fit.bots[bot].prior_bound);
}

/* A group's average is of its bots with at least the second highest claim. One bot alone would be
 * left without an interval. */
static void choose_averages(struct interval_work *work)
{
    struct bradley_terry *fit = &work->fit;
    const size_t *groups = work->inputs->strengths->groups;
    int *highest = alloc_zeroed(fit->count, sizeof *highest);
    int *second = alloc_zeroed(fit->count, sizeof *second);
    double *sizes = alloc_zeroed(fit->count, sizeof *sizes);
    for (size_t i = 0; i < fit->count; i++) {
        int claim = claim_to_average(work, i);
        second[groups[i]] = MAX(second[groups[i]], MIN(highest[groups[i]], claim));
        highest[groups[i]] = MAX(highest[groups[i]], claim);
    }
    for (size_t i = 0; i < fit->count; i++) {
        fit->bots[i].in_average =
            fit->bots[i].group != NO_GROUP && claim_to_average(work, i) >= second[groups[i]];
        sizes[groups[i]] += fit->bots[i].in_average;
    }
    for (size_t i = 0; i < fit->count; i++)
        work->shares[i] = fit->bots[i].in_average ? 1 / sizes[groups[i]] : 0;
    free(highest);
    free(second);
    free(sizes);
}

static bool has_weight(const struct bot_rating *bot)
{
    return bot->column != SIZE_MAX || bot->in_average;
}

/* A column for each bot that has one: the weights of the strengths in its rating. Rows are those of
 * the curvature. The caller frees it. */
static double *list_contrasts(const struct interval_work *work)
{
    const struct bradley_terry *fit = &work->fit;
    double *contrasts = alloc_zeroed(fit->count * fit->columns, sizeof *contrasts);
    for (size_t i = 0; i < fit->count; i++) {
        if (!has_weight(&fit->bots[i]))
            continue;
        double *row = &contrasts[work->inputs->strengths->rows[i] * fit->columns];
        for (size_t j = 0; j < fit->count; j++)
            if (fit->bots[j].column != SIZE_MAX && fit->bots[j].group == fit->bots[i].group)
                row[fit->bots[j].column] = (i == j) - work->shares[i];
    }
    return contrasts;
}

/* Turns V C, which it frees, into (V + V E V) C, where C has the contrasts. Only the rows of the
 * bots that have weights are worked out. */
static double *add_excess(const struct interval_work *work, double *solved)
{
    const struct interval_inputs *in = work->inputs;
    size_t width = work->fit.columns;
    double *result = list_contrasts(work);
    double *diagonal = alloc_zeroed(work->fit.count, sizeof *diagonal);
    for (size_t at = 0; at < in->rivalries->count; at++) {
        const struct rivalry *rivalry = &in->rivalries->items[at];
        size_t i = in->strengths->rows[rivalry->first], j = in->strengths->rows[rivalry->second];
        row_add_scaled(&result[i * width], &solved[j * width], -in->excess[at], width);
        row_add_scaled(&result[j * width], &solved[i * width], -in->excess[at], width);
        diagonal[i] += in->excess[at];
        diagonal[j] += in->excess[at];
    }
    for (size_t i = 0; i < work->fit.count; i++)
        row_add_scaled(&result[i * width], &solved[i * width], diagonal[i], width);
    size_t first_row = work->fit.count;
    for (size_t i = 0; i < work->fit.count; i++)
        if (has_weight(&work->fit.bots[i]))
            first_row = MIN(first_row, in->strengths->rows[i]);
    skyline_solve(&in->strengths->curvature, result, width, first_row);
    free(diagonal);
    free(solved);
    return result;
}

static void store_covariance(struct interval_work *work)
{
    struct bradley_terry *fit = &work->fit;
    const struct strengths *strengths = work->inputs->strengths;
    size_t width = fit->columns;
    double *solved = list_contrasts(work);
    skyline_solve(&strengths->curvature, solved, width, 0);
    if (work->inputs->excess)
        solved = add_excess(work, solved);
    double *averages = alloc_zeroed((size_t)fit->groups * width, sizeof *averages);
    for (size_t i = 0; i < fit->count; i++)
        if (fit->bots[i].in_average)
            row_add_scaled(&averages[(size_t)fit->bots[i].group * width],
                           &solved[strengths->rows[i] * width], work->shares[i], width);
    fit->covariance = alloc_zeroed(width * width, sizeof *fit->covariance);
    for (size_t i = 0; i < fit->count; i++) {
        if (fit->bots[i].column == SIZE_MAX)
            continue;
        double *row = &fit->covariance[fit->bots[i].column * width];
        row_add_scaled(row, &solved[strengths->rows[i] * width], ELO_SQUARED, width);
        row_add_scaled(row, &averages[(size_t)fit->bots[i].group * width], -ELO_SQUARED, width);
    }
    free(averages);
    free(solved);
}

/* For each bot, how many times as much the points vary as those of independent games, in its own
 * games or in all. The caller frees it. */
static double *list_dispersions(const struct interval_inputs *in)
{
    size_t count = in->strengths->count;
    double *ratios = alloc_zeroed(count, sizeof *ratios);
    double *information = alloc_zeroed(count, sizeof *information);
    double all_excess = 0, all_information = 0;
    for (size_t at = 0; at < in->rivalries->count; at++) {
        const struct rivalry *rivalry = &in->rivalries->items[at];
        double own = strengths_forecast(in->strengths, rivalry).information;
        double excess = in->excess ? in->excess[at] : 0;
        information[rivalry->first] += own;
        information[rivalry->second] += own;
        ratios[rivalry->first] += excess;
        ratios[rivalry->second] += excess;
        all_information += own;
        all_excess += excess;
    }
    for (size_t i = 0; i < count; i++)
        ratios[i] = 1 + fmax(ratios[i] / information[i], all_excess / all_information);
    free(information);
    return ratios;
}

/* Each bot's variance by the rule for retired ones. The caller frees it. */
static double *approximate_variances(const struct interval_work *work)
{
    const struct strengths *strengths = work->inputs->strengths;
    double *variances = list_dispersions(work->inputs);
    double *with_average = alloc_zeroed(strengths->count, sizeof *with_average); /* by row */
    double *of_average = alloc_zeroed(strengths->count, sizeof *of_average);     /* by group */
    for (size_t i = 0; i < strengths->count; i++)
        with_average[strengths->rows[i]] = work->shares[i];
    skyline_solve(&strengths->curvature, with_average, 1, 0);
    for (size_t i = 0; i < strengths->count; i++)
        of_average[strengths->groups[i]] += work->shares[i] * with_average[strengths->rows[i]];
    for (size_t i = 0; i < strengths->count; i++) {
        size_t row = strengths->rows[i];
        variances[i] *= ELO_SQUARED
                        * (*skyline_cell(work->inputs->inverse, row, row) - 2 * with_average[row]
                           + of_average[strengths->groups[i]]);
    }
    free(with_average);
    free(of_average);
    return variances;
}

double rating_half_width(double variance, int64_t observations)
{
    if (observations == 0)
        return INTERVAL_Z * sqrt(variance);
    double count = (double)observations;
    return student_quantile(observations - 1) * sqrt(variance * count / (count - 1));
}

static void store_ratings(struct interval_work *work)
{
    struct bradley_terry *fit = &work->fit;
    const struct strengths *strengths = work->inputs->strengths;
    double *approximate = work->inputs->roles ? approximate_variances(work) : NULL;
    double *averages = alloc_zeroed(fit->count, sizeof *averages);
    for (size_t i = 0; i < fit->count; i++)
        averages[strengths->groups[i]] += work->shares[i] * strengths->values[i];
    for (size_t i = 0; i < fit->count; i++) {
        struct bot_rating *bot = &fit->bots[i];
        if (bot->group == NO_GROUP)
            continue;
        double lead = strengths->values[i] - averages[strengths->groups[i]];
        double grains = round(lead * ELO_PER_LOG_ODDS * GRAINS_PER_ELO);
        double elo = grains == 0 ? 0 : grains / GRAINS_PER_ELO; /* never -0 */
        double variance = approximate && bot->column == SIZE_MAX
                              ? approximate[i]
                              : fit->covariance[bot->column * fit->columns + bot->column];
        bot->elo = estimate_around(elo, rating_half_width(variance, bot->observations));
    }
    free(approximate);
    free(averages);
}

struct bradley_terry rating_intervals(const struct interval_inputs *inputs)
{
    size_t count = inputs->strengths->count;
    struct interval_work work = {
        inputs,
        .fit = {.count = count, .bots = alloc_zeroed(count, sizeof(struct bot_rating))},
        .shares = alloc_zeroed(count, sizeof(double)),
    };
    describe_bots(&work);
    choose_averages(&work);
    store_covariance(&work);
    store_ratings(&work);
    free(work.shares);
    return work.fit;
}
