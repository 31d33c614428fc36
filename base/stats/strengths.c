/* The strengths maximise the likelihood of the points times a wide normal prior, which keeps an
 * unbeaten bot finite. That objective is concave, so Newton's method finds the one maximum.
 *
 * Games say nothing about a group's average: only the weak prior holds it at zero, and beside a
 * million games rounding would swamp that. So the average is taken out of every step. */
#include "base/stats/strengths.h"

#include "base/alloc.h"
#include "base/compare.h"
#include "base/stats/duel_graph.h"
#include "base/stats/elo.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { NEWTON_STEPS = 500 };

#define PRIOR_DEVIATION (600 / ELO_PER_LOG_ODDS)
#define PRIOR_PRECISION (1 / (PRIOR_DEVIATION * PRIOR_DEVIATION))

static const double NEWTON_TOLERANCE = 1e-10;
static const double SAFE_SWING = 1.5; /* see step_fraction */

struct row_key {
    size_t bot, last_opponent, opponents;
};

static int compare_row_keys(const void *one, const void *other)
{
    const struct row_key *first = one, *second = other;
    int order = COMPARE(first->last_opponent, second->last_opponent);
    order = order ? order : COMPARE(first->opponents, second->opponents);
    return order ? order : COMPARE(first->bot, second->bot);
}

/* A bot that stopped playing early has met no late entrant, and gets an early row. That row then
 * crosses only the columns of the bots that were playing when it stopped. */
static void order_rows(struct strengths *strengths, const struct rivalries *rivalries)
{
    struct row_key *keys = alloc_zeroed(strengths->count, sizeof *keys);
    for (size_t bot = 0; bot < strengths->count; bot++)
        keys[bot] = (struct row_key){.bot = bot, .last_opponent = bot};
    for (size_t at = 0; at < rivalries->count; at++) {
        const struct rivalry *rivalry = &rivalries->items[at];
        if (!rivalry_is_played(rivalry))
            continue;
        struct row_key *first = &keys[rivalry->first];
        first->last_opponent = MAX(first->last_opponent, rivalry->second);
        first->opponents++;
        keys[rivalry->second].opponents++;
    }
    qsort(keys, strengths->count, sizeof *keys, compare_row_keys);
    for (size_t row = 0; row < strengths->count; row++) {
        strengths->rows[keys[row].bot] = row;
        strengths->opponents[keys[row].bot] = keys[row].opponents;
    }
    free(keys);
}

static void shape_curvature(struct strengths *strengths, const struct rivalries *rivalries)
{
    size_t *tops = alloc_zeroed(strengths->count, sizeof *tops);
    for (size_t row = 0; row < strengths->count; row++)
        tops[row] = row;
    for (size_t at = 0; at < rivalries->count; at++) {
        const struct rivalry *rivalry = &rivalries->items[at];
        size_t i = strengths->rows[rivalry->first], j = strengths->rows[rivalry->second];
        if (rivalry_is_played(rivalry))
            tops[MAX(i, j)] = MIN(tops[MAX(i, j)], MIN(i, j));
    }
    strengths->curvature = skyline_create(tops, strengths->count);
    free(tops);
}

struct rivalry_forecast strengths_forecast(const struct strengths *strengths,
                                           const struct rivalry *rivalry)
{
    double odds_against =
        exp(strengths->values[rivalry->second] - strengths->values[rivalry->first]);
    double win = 1 / (1 + odds_against), loss = 1 / (1 + 1 / odds_against);
    return (struct rivalry_forecast){win, loss, (rivalry->taken + rivalry->given) * win * loss,
                                     rivalry->taken * loss - rivalry->given * win};
}

static void add_rivalry(struct strengths *strengths, const struct rivalry *rivalry,
                        double *gradient)
{
    struct rivalry_forecast forecast = strengths_forecast(strengths, rivalry);
    size_t i = strengths->rows[rivalry->first], j = strengths->rows[rivalry->second];
    gradient[i] += forecast.surplus;
    gradient[j] -= forecast.surplus;
    *skyline_cell(&strengths->curvature, i, j) = -forecast.information;
    *skyline_cell(&strengths->curvature, i, i) += forecast.information;
    *skyline_cell(&strengths->curvature, j, j) += forecast.information;
}

static void subtract_group_averages(const struct strengths *strengths, double *step)
{
    double *sums = alloc_zeroed(strengths->count, sizeof *sums);
    double *sizes = alloc_zeroed(strengths->count, sizeof *sizes);
    for (size_t bot = 0; bot < strengths->count; bot++) {
        sums[strengths->groups[bot]] += step[strengths->rows[bot]];
        sizes[strengths->groups[bot]]++;
    }
    for (size_t bot = 0; bot < strengths->count; bot++)
        step[strengths->rows[bot]] -= sums[strengths->groups[bot]] / sizes[strengths->groups[bot]];
    free(sums);
    free(sizes);
}

/* `step` is indexed by row. */
static void find_newton_step(struct strengths *strengths, const struct rivalries *rivalries,
                             double *step)
{
    struct skyline *curvature = &strengths->curvature;
    memset(curvature->cells, 0, curvature->cell_count * sizeof *curvature->cells);
    for (size_t bot = 0; bot < strengths->count; bot++) {
        size_t row = strengths->rows[bot];
        step[row] = -PRIOR_PRECISION * strengths->values[bot];
        *skyline_cell(curvature, row, row) = PRIOR_PRECISION;
    }
    for (size_t at = 0; at < rivalries->count; at++)
        if (rivalry_is_played(&rivalries->items[at]))
            add_rivalry(strengths, &rivalries->items[at], step);
    skyline_factor(curvature);
    skyline_solve(curvature, step, 1, 0);
    subtract_group_averages(strengths, step);
}

/* The objective's slope along the step, at its end. */
static double final_slope(const struct strengths *strengths, const struct rivalries *rivalries,
                          const double *step)
{
    const size_t *rows = strengths->rows;
    struct strengths ahead = {.values = alloc_zeroed(strengths->count, sizeof(double))};
    double slope = 0;
    for (size_t bot = 0; bot < strengths->count; bot++) {
        ahead.values[bot] = strengths->values[bot] + step[rows[bot]];
        slope -= PRIOR_PRECISION * ahead.values[bot] * step[rows[bot]];
    }
    for (size_t at = 0; at < rivalries->count; at++) {
        const struct rivalry *rivalry = &rivalries->items[at];
        slope += strengths_forecast(&ahead, rivalry).surplus
                 * (step[rows[rivalry->first]] - step[rows[rivalry->second]]);
    }
    free(ahead.values);
    return slope;
}

/* How much of the step to take. If it changes no gap between opponents by more than `swing`, the
 * curvature along it grows at most e^swing times. It follows that the whole step raises the
 * objective while swing < 1.79, and that ln(1 + swing) / swing of it always does. So there is no
 * need to compare values of the objective, whose last gains are lost in rounding. A longer step is
 * safe too if the objective still rises at its end. */
static double step_fraction(const struct strengths *strengths, const struct rivalries *rivalries,
                            const double *step)
{
    double swing = 0;
    for (size_t at = 0; at < rivalries->count; at++) {
        const struct rivalry *rivalry = &rivalries->items[at];
        double change =
            fabs(step[strengths->rows[rivalry->first]] - step[strengths->rows[rivalry->second]]);
        if (change > swing && rivalry_is_played(rivalry))
            swing = change;
    }
    return swing <= SAFE_SWING || final_slope(strengths, rivalries, step) >= 0
               ? 1
               : log1p(swing) / swing;
}

static void maximise(struct strengths *strengths, const struct rivalries *rivalries)
{
    double *step = alloc_zeroed(strengths->count, sizeof *step);
    double moved = INFINITY;
    for (int round = 0; round < NEWTON_STEPS && moved >= NEWTON_TOLERANCE; round++) {
        find_newton_step(strengths, rivalries, step);
        double fraction = step_fraction(strengths, rivalries, step);
        moved = 0;
        for (size_t bot = 0; bot < strengths->count; bot++) {
            strengths->values[bot] += fraction * step[strengths->rows[bot]];
            moved = fmax(moved, fabs(step[strengths->rows[bot]]));
        }
    }
    free(step);
}

struct strengths strengths_fit(const struct rivalries *rivalries)
{
    struct strengths strengths = {.count = rivalries->bots,
                                  .values = alloc_zeroed(rivalries->bots, sizeof(double)),
                                  .groups = duel_graph_groups(rivalries),
                                  .opponents = alloc_zeroed(rivalries->bots, sizeof(size_t)),
                                  .rows = alloc_zeroed(rivalries->bots, sizeof(size_t))};
    order_rows(&strengths, rivalries);
    shape_curvature(&strengths, rivalries);
    maximise(&strengths, rivalries);
    return strengths;
}

void strengths_free(struct strengths *strengths)
{
    free(strengths->values);
    free(strengths->groups);
    free(strengths->opponents);
    free(strengths->rows);
    skyline_free(&strengths->curvature);
}
