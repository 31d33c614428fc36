#include "base/stats/sequential.h"

#include "base/alloc.h"
#include "base/stats/betting.h"
#include "base/stats/share_betting.h"

#include <assert.h>
#include <stdlib.h>

enum { FORECAST_AFTER_SEEDS = 10 };

static const double DEFAULT_ELO_MARGIN = 20;

struct sequential_test {
    struct sequential_settings settings;
    struct sequential_status status;

    struct moments evidence_steps; /* except in a solo game */
    struct share_betting share_betting;

    struct pilot pilot; /* a solo game's, like the rest */
    struct betting betting;
    double *differences; /* room for the whole budget */
};

static void set_hypotheses(struct sequential_test *test, double margin)
{
    const struct sequential_settings *settings = &test->settings;
    bool given = !isnan(settings->lower);
    test->status.lower = given ? settings->lower : settings->no_regression ? -margin : 0;
    test->status.upper = given ? settings->upper : settings->no_regression ? 0 : margin;
}

static void start_duel(struct sequential_test *test)
{
    const struct sequential_settings *settings = &test->settings;
    set_hypotheses(test, isnan(settings->margin) ? DEFAULT_ELO_MARGIN : settings->margin);
    test->status.h0_bound = log(settings->beta) - log1p(-settings->alpha);
    test->status.h1_bound = log1p(-settings->beta) - log(settings->alpha);
}

static void set_betting_bounds(struct sequential_test *test)
{
    test->status.h0_bound = log(test->settings.beta);
    test->status.h1_bound = -log(test->settings.alpha);
}

static void start_shares(struct sequential_test *test)
{
    const struct sequential_settings *settings = &test->settings;
    set_hypotheses(test, isnan(settings->margin) ? DEFAULT_ELO_MARGIN : settings->margin);
    set_betting_bounds(test);
    test->share_betting = (struct share_betting){
        .hypotheses = {test->status.lower, test->status.upper, settings->alpha, settings->beta},
        .shares = shares_create(settings->opponents),
    };
    test->status.shares = &test->share_betting.shares;
}

static bool in_pilot(const struct sequential_test *test)
{
    return test->status.pilot_seeds < sequential_pilot_seeds(&test->settings);
}

static void start_betting(struct sequential_test *test)
{
    const struct sequential_settings *settings = &test->settings;
    struct betting_scale given = {sequential_given_margin(settings), settings->cap};
    struct betting_scale scale = pilot_scale(&test->pilot, given);
    set_hypotheses(test, scale.margin);
    test->status.cap = scale.cap;
    test->betting = (struct betting){
        .hypotheses = {test->status.lower, test->status.upper, settings->alpha, settings->beta},
        .cap = scale.cap,
        .guard = sequential_guard(settings),
        .largest_score = test->pilot.largest_score,
    };
}

static void start_solo(struct sequential_test *test)
{
    set_betting_bounds(test);
    test->differences = alloc_zeroed(test->settings.budget, sizeof *test->differences);
    if (!in_pilot(test))
        start_betting(test);
}

struct sequential_test *sequential_create(const struct sequential_settings *settings,
                                          struct error *error)
{
    if (!sequential_validate(settings, error))
        return NULL;
    struct sequential_test *test = alloc_zeroed(1, sizeof *test);
    test->settings = *settings;
    test->status = (struct sequential_status){.lower = NAN, .upper = NAN, .cap = NAN};
    if (settings->by_shares)
        start_shares(test);
    else if (settings->duel)
        start_duel(test);
    else
        start_solo(test);
    return test;
}

void sequential_destroy(struct sequential_test *test)
{
    if (!test)
        return;
    free(test->differences);
    shares_free(&test->share_betting.shares);
    free(test);
}

/* `lead` is the candidate's on the seed, and `verdict` what the test makes of it. */
static enum test_verdict count_seed(struct sequential_test *test, double lead,
                                    enum test_verdict verdict)
{
    struct sequential_status *status = &test->status;
    status->seeds++;
    status->won += lead > 0;
    status->tied += lead == 0;
    status->lost += lead < 0;
    bool out_of_budget = verdict == TEST_CONTINUE && status->seeds == test->settings.budget;
    status->verdict = out_of_budget ? TEST_UNDECIDED_BUDGET : verdict;
    return status->verdict;
}

enum test_verdict sequential_add_pair(struct sequential_test *test, int points)
{
    assert(test->settings.duel && !test->settings.by_shares && points >= 0
           && points <= PAIR_POINTS);
    struct sequential_status *status = &test->status;
    if (status->verdict != TEST_CONTINUE)
        return status->verdict;

    status->counts.pairs[points]++;
    double llr =
        pentanomial_llr(&status->counts, test->settings.model, status->lower, status->upper);
    moments_add(&test->evidence_steps, llr - status->evidence);
    status->evidence = llr;
    enum test_verdict verdict = llr >= status->h1_bound   ? TEST_H1
                                : llr <= status->h0_bound ? TEST_H0
                                                          : TEST_CONTINUE;
    return count_seed(test, points - PAIR_POINTS / 2.0, verdict);
}

enum test_verdict sequential_add_scores(struct sequential_test *test, double candidate_score,
                                        double baseline_score)
{
    assert(!test->settings.duel);
    double difference = candidate_score - baseline_score;
    if (test->status.verdict != TEST_CONTINUE || !isfinite(difference))
        return test->status.verdict;

    if (in_pilot(test)) {
        pilot_add(&test->pilot, candidate_score, baseline_score);
        test->status.pilot_seeds++;
        if (!in_pilot(test))
            start_betting(test);
        return TEST_CONTINUE;
    }
    test->differences[test->status.seeds] = difference;
    betting_add(&test->betting, difference);
    return count_seed(test, difference, test->betting.verdict);
}

static void show_wealths(struct sequential_status *status, double to_h1, double to_h0)
{
    double position = betting_position(to_h1, to_h0);
    status->evidence = position * (position < 0 ? -status->h0_bound : status->h1_bound);
    status->progress = fmax(to_h1, to_h0);
}

enum test_verdict sequential_add_meetings(struct sequential_test *test,
                                          const struct meeting *meetings)
{
    assert(test->settings.by_shares);
    struct sequential_status *status = &test->status;
    if (status->verdict != TEST_CONTINUE)
        return status->verdict;

    double before = status->evidence;
    enum test_verdict verdict = share_betting_add(&test->share_betting, meetings);
    show_wealths(status, test->share_betting.to_h1, test->share_betting.to_h0);
    moments_add(&test->evidence_steps, status->evidence - before);
    return count_seed(test, shares_lead(status->shares, meetings), verdict);
}

struct sequential_status sequential_status(const struct sequential_test *test)
{
    struct sequential_status status = test->status;
    if (test->settings.by_shares)
        return status;
    if (test->settings.duel) {
        double bound = status.evidence < 0 ? status.h0_bound : status.h1_bound;
        status.progress = fmin(status.evidence / bound, 1);
    } else if (status.seeds) {
        show_wealths(&status, test->betting.to_h1, test->betting.to_h0);
        status.clipped_seeds = test->betting.clipped_seeds;
        status.tail_dependent = betting_tail_dependent(&test->betting);
    }
    return status;
}

/* Wald's mean time for a random walk to reach a bound, with steps like those so far. Only the
 * drift that stands out from the noise counts, lest early luck promise a short wait. */
static double duel_seeds_left(const struct sequential_test *test)
{
    const struct sequential_status *status = &test->status;
    struct moments steps = test->evidence_steps;
    double variance = steps.squares / (steps.count - 1);
    double drift_squared = steps.mean * steps.mean - variance / steps.count;
    double to_h1 = status->h1_bound - status->evidence, to_h0 = status->evidence - status->h0_bound;
    if (drift_squared <= 0)
        return to_h1 * to_h0 / variance;

    double drift = sqrt(drift_squared), width = to_h1 + to_h0;
    double behind = steps.mean > 0 ? to_h0 : to_h1;
    double chance_ahead =
        expm1(-2 * drift * behind / variance) / expm1(-2 * drift * width / variance);
    return (chance_ahead * width - behind) / drift;
}

double sequential_seeds_left(const struct sequential_test *test)
{
    if (test->status.verdict != TEST_CONTINUE)
        return 0;
    if (test->status.seeds < FORECAST_AFTER_SEEDS)
        return NAN;
    double remaining = test->settings.budget - test->status.seeds;
    if (!test->settings.duel)
        return betting_seeds_left(&test->betting, remaining);
    return fmax(fmin(ceil(duel_seeds_left(test)), remaining), 1);
}

struct estimate sequential_estimate(const struct sequential_test *test)
{
    if (test->settings.by_shares)
        return shares_estimate(test->status.shares).elo;
    return test->settings.duel ? pentanomial_estimate(&test->status.counts).elo
                               : moments_estimate(test->betting.differences);
}

struct estimate sequential_live_estimate(const struct sequential_test *test)
{
    return test->settings.duel ? sequential_estimate(test)
                               : betting_anytime(test->differences, test->status.seeds,
                                                 betting_largest_loss(&test->betting));
}
