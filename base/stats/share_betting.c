/* Two gamblers bet on each seed's lead, as in betting.c. A lead lies between -1 and 1, so nothing
 * is clipped, and the error rates hold for any distribution.
 *
 * Each stake is set from the earlier seeds, to grow fastest at some true lead (Kelly's rule). Most
 * of the wealth expects the other hypothesis, and follows the SPRT's likelihood ratio closely. The
 * rest expects the lead seen so far, and ends the test early if that is large. */
#include "base/stats/share_betting.h"

static const double LARGEST_STAKE = 0.9;
static const double WEALTH_FOR_ESTIMATE = 0.1;
static const double FIRST_VARIANCE = 0.25; /* counts as one seed */

/* A bet that the lead will exceed `supposed`; it is mirrored for the other direction. */
struct share_bet {
    double supposed;
    double other_bound, estimate, lead;
};

static double log_growth(struct share_bet bet, double expected, double variance)
{
    double edge = expected - bet.supposed;
    double stake = fmin(edge / (variance + edge * edge), LARGEST_STAKE / (1 + fabs(bet.supposed)));
    return log1p(stake * (bet.lead - bet.supposed));
}

/* Returns the progress, which reaches 1 when the wealth has grown 1 / error_rate times. */
static double place_bet(struct share_wealth *wealth, struct share_bet bet, double variance,
                        double error_rate)
{
    wealth->for_bound += log_growth(bet, bet.other_bound, variance);
    wealth->for_estimate += log_growth(bet, fmax(bet.estimate, bet.other_bound), variance);
    double growth = (1 - WEALTH_FOR_ESTIMATE) * exp(wealth->for_bound)
                    + WEALTH_FOR_ESTIMATE * exp(wealth->for_estimate);
    return fmin(fmax(log(growth) / -log(error_rate), 0), 1);
}

enum test_verdict share_betting_add(struct share_betting *test, const struct meeting *meetings)
{
    struct moments before = test->shares.leads;
    double variance = (before.squares + FIRST_VARIANCE) / (double)(before.count + 1);
    double lower = shares_expected_lead(&test->shares, test->hypotheses.lower);
    double upper = shares_expected_lead(&test->shares, test->hypotheses.upper);
    double lead = shares_lead(&test->shares, meetings);
    test->to_h1 = place_bet(&test->up, (struct share_bet){lower, upper, before.mean, lead},
                            variance, test->hypotheses.alpha);
    test->to_h0 = place_bet(&test->down, (struct share_bet){-upper, -lower, -before.mean, -lead},
                            variance, test->hypotheses.beta);
    shares_add(&test->shares, meetings);
    if (test->to_h1 >= 1 || test->to_h0 >= 1)
        return test->to_h1 >= 1 ? TEST_H1 : TEST_H0;
    return test->shares.leads.count >= ONE_SIDED_AFTER_SEEDS && shares_are_one_sided(&test->shares)
               ? TEST_UNDECIDED_OPPONENTS
               : TEST_CONTINUE;
}
