/* The two games of a pair are not independent: they cancel if the seat decides, and repeat if the
 * seed suits one bot. This file measures by how much, for rating_intervals.h. */
#include "base/stats/bradley_terry.h"

#include "base/alloc.h"
#include "base/stats/rating_intervals.h"

#include <stdlib.h>
#include <sys/param.h>

/* A pair whose games always have one winner varies this many times as much as independent games. */
static const double WORST_DISPERSION = 2;

/* By how much the variance of the rivalry's points exceeds that of independent games.
 *
 * The fit has followed each pair by its leverage, so the residuals show only the rest of the
 * variance. And few pairs say little about it, so two level pairs of the worst dispersion are
 * added, as in pentanomial.c. A bot's rivalries share those two. */
static double excess_of(const struct strengths *strengths, const struct rivalry *rivalry,
                        const struct skyline *inverse)
{
    struct rivalry_forecast forecast = strengths_forecast(strengths, rivalry);
    size_t i = strengths->rows[rivalry->first], j = strengths->rows[rivalry->second];
    double pairs = (rivalry->taken + rivalry->given) / 2;
    double expected_lead = 2 * (forecast.win - forecast.loss);
    double lead_residuals = rivalry->lead_squares
                            - 2 * expected_lead * (rivalry->taken - rivalry->given)
                            + pairs * expected_lead * expected_lead;
    double gap_variance = *skyline_cell(inverse, i, i) + *skyline_cell(inverse, j, j)
                          - 2 * *skyline_cell(inverse, i, j);
    double leverage = forecast.information / pairs * gap_variance;
    double added =
        1.0
        / (double)MIN(strengths->opponents[rivalry->first], strengths->opponents[rivalry->second]);
    /* A point is two of a lead. */
    double dispersion = (lead_residuals / 4 + added * WORST_DISPERSION)
                        / (forecast.information * (1 - leverage) + added);
    return (dispersion - 1) * forecast.information;
}

struct bradley_terry bradley_terry_fit(const struct rivalries *rivalries, bool paired,
                                       const enum bot_role *roles)
{
    struct strengths strengths = strengths_fit(rivalries);
    struct skyline inverse = skyline_invert(&strengths.curvature);
    double *excess = paired ? alloc_zeroed(rivalries->count, sizeof *excess) : NULL;
    for (size_t at = 0; paired && at < rivalries->count; at++)
        if (rivalry_is_played(&rivalries->items[at]))
            excess[at] = excess_of(&strengths, &rivalries->items[at], &inverse);
    struct bradley_terry fit = rating_intervals(
        &(struct interval_inputs){rivalries, &strengths, &inverse, roles, .excess = excess});
    free(excess);
    skyline_free(&inverse);
    strengths_free(&strengths);
    return fit;
}

void bradley_terry_free(struct bradley_terry *fit)
{
    free(fit->bots);
    free(fit->covariance);
    *fit = (struct bradley_terry){0};
}

static double covariance(const struct bradley_terry *fit, const struct bot_rating *first,
                         const struct bot_rating *second)
{
    if (first->column == SIZE_MAX || second->column == SIZE_MAX)
        return NAN;
    return fit->covariance[first->column * fit->columns + second->column];
}

struct estimate bradley_terry_difference(const struct bradley_terry *fit, size_t first,
                                         size_t second)
{
    const struct bot_rating *one = &fit->bots[first], *other = &fit->bots[second];
    if (one->group != other->group)
        return NO_ESTIMATE;
    double variance =
        covariance(fit, one, one) + covariance(fit, other, other) - 2 * covariance(fit, one, other);
    return estimate_around(
        one->elo.value - other->elo.value,
        rating_half_width(variance, MIN(one->observations, other->observations)));
}

bool bradley_terry_told_apart(const struct bradley_terry *fit, size_t first, size_t second)
{
    return estimate_excludes_zero(bradley_terry_difference(fit, first, second));
}
