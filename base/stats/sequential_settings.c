#include "base/stats/sequential_settings.h"

enum { DEFAULT_BUDGET = 5000 };

static const double DEFAULT_ERROR_RATE = 0.05;
/* Limits on a margin, a cap or the gap between bounds; no formula overflows within them. */
static const double LEAST_SIZE = 1e-9;
static const double GREATEST_SIZE = 1e15;

struct sequential_settings sequential_defaults(bool duel)
{
    return (struct sequential_settings){
        .duel = duel,
        .margin = NAN,
        .lower = NAN,
        .upper = NAN,
        .cap = NAN,
        .alpha = DEFAULT_ERROR_RATE,
        .beta = DEFAULT_ERROR_RATE,
        .model = ELO_LOGISTIC,
        .budget = DEFAULT_BUDGET,
    };
}

double sequential_given_margin(const struct sequential_settings *settings)
{
    return isnan(settings->lower) ? settings->margin
                                  : fmax(fabs(settings->lower), fabs(settings->upper));
}

int sequential_pilot_seeds(const struct sequential_settings *settings)
{
    bool scale_given = !isnan(settings->cap) && !isnan(sequential_given_margin(settings));
    return settings->duel || scale_given ? 0 : PILOT_SEEDS;
}

enum guard sequential_guard(const struct sequential_settings *settings)
{
    if (settings->duel || !isnan(settings->cap))
        return GUARD_NONE;
    return settings->fixed_guard ? GUARD_FIXED : GUARD_SCALED;
}

static bool check_rate(const char *name, double rate, struct error *error)
{
    return (rate > 0 && rate < 1)
           || fail_usage(error, "the error rate %s must lie between 0 and 1, and %g does not", name,
                         rate);
}

static bool check_rates(const struct sequential_settings *settings, struct error *error)
{
    if (!check_rate("alpha", settings->alpha, error) || !check_rate("beta", settings->beta, error))
        return false;
    if (settings->alpha + settings->beta >= 1)
        return fail_usage(error,
                          "the error rates alpha (%g) and beta (%g) must add up to less than 1",
                          settings->alpha, settings->beta);
    return true;
}

static bool check_budget(int64_t budget, struct error *error)
{
    if (budget < 1 || budget > SEQUENTIAL_MAX_BUDGET)
        return fail_usage(error, "the budget must be from 1 to %d seeds, not %lld",
                          SEQUENTIAL_MAX_BUDGET, (long long)budget);
    return true;
}

/* A size that is not given passes. */
static bool check_size(const char *name, double size, struct error *error)
{
    if (size <= 0)
        return fail_usage(error, "%s must be more than 0, not %g", name, size);
    if (size < LEAST_SIZE || size > GREATEST_SIZE)
        return fail_usage(error, "%s must be from %g to %g, not %g", name, LEAST_SIZE,
                          GREATEST_SIZE, size);
    return true;
}

static bool check_bounds(const struct sequential_settings *settings, struct error *error)
{
    if (isnan(settings->lower) && isnan(settings->upper))
        return true;
    if (isnan(settings->lower) || isnan(settings->upper))
        return fail_usage(error, "give both the lower and the upper bound, or neither");
    if (!isnan(settings->margin))
        return fail_usage(error, "give either the bounds or a margin, not both");
    if (settings->no_regression)
        return fail_usage(error,
                          "a no-regression test sets its own bounds: give it a margin instead");
    if (settings->lower >= settings->upper)
        return fail_usage(error, "the lower bound (%g) must be less than the upper bound (%g)",
                          settings->lower, settings->upper);
    return check_size("the gap between the bounds", settings->upper - settings->lower, error);
}

static bool check_duel(const struct sequential_settings *settings, struct error *error)
{
    if (!isnan(settings->cap))
        return fail_usage(error, "a cap is for the scores of a solo game, and this is a duel");
    if (settings->by_shares && settings->model != ELO_LOGISTIC)
        return fail_usage(error, "the normalized model is only for two bots in a game for two");
    int limit = settings->model == ELO_NORMALIZED ? NORMALIZED_ELO_LIMIT : LOGISTIC_ELO_LIMIT;
    if (sequential_given_margin(settings) > limit)
        return fail_usage(error, "the margin or bounds must be within %d Elo of zero", limit);
    return true;
}

static bool check_solo(const struct sequential_settings *settings, struct error *error)
{
    if (settings->model != ELO_LOGISTIC)
        return fail_usage(error, "the normalized model is for duels, and this is a solo game");
    if (!check_size("the cap", settings->cap, error))
        return false;
    double margin = sequential_given_margin(settings);
    if (margin >= settings->cap)
        return fail_usage(error, "the cap (%g) must be more than the margin or bounds (%g)",
                          settings->cap, margin);
    return true;
}

bool sequential_validate(const struct sequential_settings *settings, struct error *error)
{
    return check_rates(settings, error) && check_budget(settings->budget, error)
           && check_size("the margin", settings->margin, error) && check_bounds(settings, error)
           && (settings->duel ? check_duel(settings, error) : check_solo(settings, error));
}
