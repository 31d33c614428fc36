/* Each group is fitted by itself. Its strengths, in log odds, maximise the likelihood of the points
 * times a wide normal prior, which keeps an unbeaten bot finite. That objective is concave, so
 * Newton's method finds the one maximum.
 *
 * For independent games, the covariance is the inverse V of the curvature there. The two games of a
 * pair are not independent: they cancel if the seat decides, and repeat if the seed suits one bot.
 * So it is V + V E V, the "sandwich" estimate, where E holds by how much the variance of each
 * matchup's points exceeds that of independent games.
 *
 * Games say nothing about a group's average: only the weak prior holds it at zero, and beside a
 * million games rounding would swamp that. So the average is taken out of every solution. */
#include "base/stats/bradley_terry.h"

#include "base/alloc.h"
#include "base/compare.h"
#include "base/stats/cholesky.h"
#include "base/stats/distributions.h"
#include "base/stats/duel_graph.h"
#include "base/stats/elo.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { NEWTON_STEPS = 500 };

#define PRIOR_DEVIATION (600 / ELO_PER_LOG_ODDS)
#define PRIOR_PRECISION (1 / (PRIOR_DEVIATION * PRIOR_DEVIATION))

static const double NEWTON_TOLERANCE = 1e-10;
static const double SAFE_SWING = 1.5;     /* see step_fraction */
static const double GRAINS_PER_ELO = 1e6; /* ratings are rounded, so that equal ones are equal */
/* A pair whose games always have one winner varies this many times as much as independent games. */
static const double WORST_DISPERSION = 2;

struct duel_tables {
    const double *points, *lead_squares;
    size_t count;
};

struct group_member {
    size_t bot, opponents;
};

/* All games between two members, from the side of i < j. */
struct matchup {
    size_t i, j;
    double taken, given, lead_squares;
};

/* Its vectors and matrices are indexed by place in `members`. */
struct group {
    size_t size, matchup_count;
    struct group_member *members; /* fewest opponents first, which keeps the factor sparse */
    struct matchup *matchups;
    double *strengths, *step;
    double *curvature; /* the upper triangle, and then its Cholesky factor */
};

static bool have_met(struct duel_tables tables, size_t bot, size_t other)
{
    return bot != other
           && (tables.points[bot * tables.count + other] > 0
               || tables.points[other * tables.count + bot] > 0);
}

static int compare_members(const void *one, const void *other)
{
    const struct group_member *first = one, *second = other;
    int order = COMPARE(first->opponents, second->opponents);
    return order ? order : COMPARE(first->bot, second->bot);
}

static void list_matchups(struct group *group, struct duel_tables tables)
{
    for (size_t i = 0; i < group->size; i++) {
        for (size_t j = i + 1; j < group->size; j++) {
            size_t bot = group->members[i].bot, other = group->members[j].bot;
            if (!have_met(tables, bot, other))
                continue;
            size_t at = bot * tables.count + other;
            group->matchups =
                alloc_grow(group->matchups, group->matchup_count, sizeof *group->matchups);
            group->matchups[group->matchup_count++] =
                (struct matchup){i, j, tables.points[at], tables.points[other * tables.count + bot],
                                 tables.lead_squares ? tables.lead_squares[at] : NAN};
        }
    }
}

/* `groups` is from duel_graph_groups. */
static struct group group_of(struct duel_tables tables, const size_t *groups, size_t first)
{
    struct group group = {.members = alloc_zeroed(tables.count, sizeof *group.members)};
    for (size_t bot = first; bot < tables.count; bot++) {
        if (groups[bot] != first)
            continue;
        struct group_member *member = &group.members[group.size++];
        member->bot = bot;
        for (size_t other = first; other < tables.count; other++)
            member->opponents += have_met(tables, bot, other);
    }
    qsort(group.members, group.size, sizeof *group.members, compare_members);
    list_matchups(&group, tables);
    group.strengths = alloc_zeroed(group.size, sizeof(double));
    group.step = alloc_zeroed(group.size, sizeof(double));
    group.curvature = alloc_zeroed(group.size * group.size, sizeof(double));
    return group;
}

static void group_free(struct group *group)
{
    free(group->members);
    free(group->matchups);
    free(group->strengths);
    free(group->step);
    free(group->curvature);
}

/* What the strengths expect of a matchup. */
struct matchup_forecast {
    double win, loss;
    double information; /* the variance of the points, were the games independent */
};

static struct matchup_forecast forecast_of(const struct group *group, const struct matchup *matchup)
{
    double odds_against = exp(group->strengths[matchup->j] - group->strengths[matchup->i]);
    double win = 1 / (1 + odds_against), loss = 1 / (1 + 1 / odds_against);
    return (struct matchup_forecast){win, loss, (matchup->taken + matchup->given) * win * loss};
}

/* Adds it to the gradient, which `step` holds, and to the curvature. */
static void add_matchup(struct group *group, const struct matchup *matchup)
{
    struct matchup_forecast forecast = forecast_of(group, matchup);
    double surplus = matchup->taken * forecast.loss - matchup->given * forecast.win;
    size_t i = matchup->i, j = matchup->j;
    group->step[i] += surplus;
    group->step[j] -= surplus;
    group->curvature[i * group->size + j] = -forecast.information;
    group->curvature[i * group->size + i] += forecast.information;
    group->curvature[j * group->size + j] += forecast.information;
}

/* Multiplies `rows` by the inverse of the curvature, and takes each column's average out. */
static void solve_centred(const struct group *group, double *rows, size_t width)
{
    cholesky_solve(group->curvature, group->size, rows, width);
    double *sums = alloc_zeroed(width, sizeof *sums);
    for (size_t i = 0; i < group->size; i++)
        row_add_scaled(sums, &rows[i * width], 1, width);
    for (size_t i = 0; i < group->size; i++)
        row_add_scaled(&rows[i * width], sums, -1.0 / group->size, width);
    free(sums);
}

static void find_newton_step(struct group *group)
{
    size_t size = group->size;
    memset(group->curvature, 0, size * size * sizeof *group->curvature);
    for (size_t i = 0; i < size; i++) {
        group->step[i] = -PRIOR_PRECISION * group->strengths[i];
        group->curvature[i * size + i] = PRIOR_PRECISION;
    }
    for (size_t at = 0; at < group->matchup_count; at++)
        add_matchup(group, &group->matchups[at]);
    cholesky_factor(group->curvature, size);
    solve_centred(group, group->step, 1);
}

/* How much of the step to take. If it changes no gap between opponents by more than `swing`, the
 * curvature along it grows at most e^swing times. It follows that the whole step raises the
 * objective while swing < 1.79, and that ln(1 + swing) / swing of it always does. So there is no
 * need to compare values of the objective, whose last gains are lost in rounding. */
static double step_fraction(const struct group *group)
{
    double swing = 0;
    for (size_t at = 0; at < group->matchup_count; at++) {
        const struct matchup *matchup = &group->matchups[at];
        swing = fmax(swing, fabs(group->step[matchup->i] - group->step[matchup->j]));
    }
    return swing <= SAFE_SWING ? 1 : log1p(swing) / swing;
}

static void maximise(struct group *group)
{
    double moved = INFINITY;
    for (int round = 0; round < NEWTON_STEPS && moved >= NEWTON_TOLERANCE; round++) {
        find_newton_step(group);
        double fraction = step_fraction(group);
        moved = 0;
        for (size_t i = 0; i < group->size; i++) {
            group->strengths[i] += fraction * group->step[i];
            moved = fmax(moved, fabs(group->step[i]));
        }
    }
}

/* The identity matrix less each column's average. The caller frees it. */
static double *centring_matrix(size_t size)
{
    double *matrix = alloc_zeroed(size * size, sizeof *matrix);
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j < size; j++)
            matrix[i * size + j] = (i == j) - 1.0 / size;
    return matrix;
}

/* How many times as much the matchup's points vary as those of independent games would.
 *
 * The fit has followed each pair by its leverage, so the residuals show only the rest of the
 * variance. And few pairs say little about it, so two level pairs of the worst dispersion are
 * added, as in pentanomial.c. A bot's matchups share those two. */
static double dispersion_of(const struct group *group, const struct matchup *matchup,
                            const double *inverse)
{
    struct matchup_forecast forecast = forecast_of(group, matchup);
    size_t i = matchup->i, j = matchup->j, size = group->size;
    double pairs = (matchup->taken + matchup->given) / 2;
    double expected_lead = 2 * (forecast.win - forecast.loss);
    double lead_residuals = matchup->lead_squares
                            - 2 * expected_lead * (matchup->taken - matchup->given)
                            + pairs * expected_lead * expected_lead;
    double gap_variance = inverse[i * size + i] + inverse[j * size + j] - 2 * inverse[i * size + j];
    double leverage = forecast.information / pairs * gap_variance;
    double added = 1.0 / group->members[i].opponents;
    /* A point is two of a lead. */
    return (lead_residuals / 4 + added * WORST_DISPERSION)
           / (forecast.information * (1 - leverage) + added);
}

/* Turns the inverse V, which it frees, into V + V E V. */
static double *correct_for_pairs(const struct group *group, double *inverse)
{
    size_t size = group->size;
    double *result = centring_matrix(size);
    double *diagonal = alloc_zeroed(size, sizeof *diagonal);
    for (size_t at = 0; at < group->matchup_count; at++) {
        const struct matchup *matchup = &group->matchups[at];
        double excess =
            (dispersion_of(group, matchup, inverse) - 1) * forecast_of(group, matchup).information;
        row_add_scaled(&result[matchup->i * size], &inverse[matchup->j * size], -excess, size);
        row_add_scaled(&result[matchup->j * size], &inverse[matchup->i * size], -excess, size);
        diagonal[matchup->i] += excess;
        diagonal[matchup->j] += excess;
    }
    for (size_t i = 0; i < size; i++)
        row_add_scaled(&result[i * size], &inverse[i * size], diagonal[i], size);
    solve_centred(group, result, size);
    free(diagonal);
    free(inverse);
    return result;
}

static void store_covariance(struct bradley_terry *fit, const struct group *group, bool paired)
{
    size_t size = group->size;
    double *matrix = centring_matrix(size);
    solve_centred(group, matrix, size);
    if (paired)
        matrix = correct_for_pairs(group, matrix);
    for (size_t i = 0; i < size; i++) {
        double *row = &fit->covariance[group->members[i].bot * fit->count];
        for (size_t j = 0; j < size; j++)
            row[group->members[j].bot] = matrix[i * size + j] * ELO_PER_LOG_ODDS * ELO_PER_LOG_ODDS;
    }
    free(matrix);
}

static double covariance(const struct bradley_terry *fit, size_t first, size_t second)
{
    return fit->covariance[first * fit->count + second];
}

/* Games alone fix the distances within a component of the graph. The prior sets those of all bots
 * outside a component that is most of the group. */
static void store_ratings(struct bradley_terry *fit, const struct group *group,
                          const size_t *components)
{
    size_t *component_sizes = alloc_zeroed(fit->count, sizeof *component_sizes);
    for (size_t i = 0; i < group->size; i++)
        component_sizes[components[group->members[i].bot]]++;
    for (size_t i = 0; i < group->size; i++) {
        size_t bot = group->members[i].bot;
        double grains = round(group->strengths[i] * ELO_PER_LOG_ODDS * GRAINS_PER_ELO);
        double elo = grains == 0 ? 0 : grains / GRAINS_PER_ELO; /* never -0 */
        fit->bots[bot] = (struct bot_rating){
            .elo = estimate_around(elo, INTERVAL_Z * sqrt(covariance(fit, bot, bot))),
            .group = fit->groups,
            .prior_bound = 2 * component_sizes[components[bot]] <= group->size,
        };
    }
    fit->groups++;
    free(component_sizes);
}

struct bradley_terry bradley_terry_fit(const double *points, const double *lead_squares,
                                       size_t count)
{
    struct bradley_terry fit = {
        .count = count,
        .bots = alloc_zeroed(count, sizeof *fit.bots),
        .covariance = alloc_zeroed(count * count, sizeof *fit.covariance),
    };
    for (size_t bot = 0; bot < count; bot++)
        fit.bots[bot] = (struct bot_rating){.elo = NO_ESTIMATE, .group = NO_GROUP};
    size_t *groups = duel_graph_groups(points, count);
    size_t *components = duel_graph_components(points, count);
    for (size_t bot = 0; bot < count; bot++) {
        if (groups[bot] != bot)
            continue;
        struct group group =
            group_of((struct duel_tables){points, lead_squares, count}, groups, bot);
        if (group.size > 1) {
            maximise(&group);
            store_covariance(&fit, &group, lead_squares);
            store_ratings(&fit, &group, components);
        }
        group_free(&group);
    }
    free(groups);
    free(components);
    return fit;
}

/* A measured variance lacks the observation that the fit has used up, and calls for Student's t. */
static double half_width(double variance, int64_t observations)
{
    if (observations == 0)
        return INTERVAL_Z * sqrt(variance);
    double count = (double)observations;
    return student_quantile(observations - 1) * sqrt(variance * count / (count - 1));
}

void bradley_terry_update_intervals(struct bradley_terry *fit)
{
    for (size_t i = 0; i < fit->count; i++)
        fit->bots[i].elo = estimate_around(
            fit->bots[i].elo.value, half_width(covariance(fit, i, i), fit->bots[i].observations));
}

void bradley_terry_free(struct bradley_terry *fit)
{
    free(fit->bots);
    free(fit->covariance);
    *fit = (struct bradley_terry){0};
}

struct estimate bradley_terry_difference(const struct bradley_terry *fit, size_t first,
                                         size_t second)
{
    if (fit->bots[first].group != fit->bots[second].group)
        return NO_ESTIMATE;
    double variance = covariance(fit, first, first) + covariance(fit, second, second)
                      - 2 * covariance(fit, first, second);
    int64_t observations = MIN(fit->bots[first].observations, fit->bots[second].observations);
    return estimate_around(fit->bots[first].elo.value - fit->bots[second].elo.value,
                           half_width(variance, observations));
}

bool bradley_terry_told_apart(const struct bradley_terry *fit, size_t first, size_t second)
{
    return estimate_excludes_zero(bradley_terry_difference(fit, first, second));
}
