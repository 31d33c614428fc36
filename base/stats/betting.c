/* A gambler bets on each seed that the clipped difference will exceed a supposed mean. If the true
 * mean is no higher the bets are at best fair, so by Ville's inequality the chance that the wealth
 * ever grows 1/alpha times is at most alpha, whatever the distribution. A second gambler bets the
 * other way, against H1. The best stake is not known, so each splits the wealth over ten.
 *
 * The scaled guard is a choice of stakes. The first gambler's largest is all lost on a seed that
 * costs the baseline's whole score, so n gains of a share g of that score multiply it by (1 + g)^n.
 * That is one over the chance of seeing no crash at the rate g / (1 + g), which would cancel the
 * gain. After a crash the smaller stakes play on, having paid for it in full. They are one wealth,
 * so both ways to H1 share alpha. Where scores vary, it is the pilot's largest that counts: with
 * their mean, a crash on a rich seed would cost a stake less than it cost the bot. */
#include "base/stats/betting.h"

#include "base/stats/distributions.h"

enum direction { DOWN = -1, UP = 1 };

enum {
    BLOCK_SEEDS = 256, /* a clipped bet's factor lies in [0.1, 1.9]; this many fit in a double */
    BISECTION_STEPS = 50,
};

static const double LARGEST_STAKE = 0.9; /* each further one is half the last */

static const double MARGIN_PER_SCORE = 0.01;
static const double CAP_PER_WIDEST_DIFFERENCE = 3;
static const double LEAST_CAP_PER_MARGIN = 10;
static const double LEAST_CAP = 1;
static const double FALLBACK_MARGIN_PER_CAP = 1.0 / 40;

void pilot_add(struct pilot *pilot, double candidate_score, double baseline_score)
{
    moments_add(&pilot->baseline_size, fabs(baseline_score));
    pilot->largest_score = fmax(pilot->largest_score, fabs(baseline_score));
    pilot->widest_difference =
        fmax(pilot->widest_difference, fabs(candidate_score - baseline_score));
}

struct betting_scale pilot_scale(const struct pilot *pilot, struct betting_scale given)
{
    struct betting_scale scale = given;
    if (isnan(given.margin))
        scale.margin = MARGIN_PER_SCORE * pilot->baseline_size.mean;
    if (isnan(given.cap))
        scale.cap = fmax(fmax(CAP_PER_WIDEST_DIFFERENCE * pilot->widest_difference, LEAST_CAP),
                         LEAST_CAP_PER_MARGIN * scale.margin);
    if (scale.margin == 0 || scale.margin >= scale.cap)
        scale.margin = FALLBACK_MARGIN_PER_CAP * scale.cap;
    return scale;
}

static double clip(double difference, double cap)
{
    return difference > cap ? cap : difference < -cap ? -cap : difference;
}

struct bet {
    double supposed_mean;
    double gain_per_point; /* of the largest stake; negative for a bet on a lower mean */
    double cap;            /* differences are clipped to it */
};

static struct bet clipped_bet(enum direction direction, double supposed_mean, double cap)
{
    return (struct bet){supposed_mean, direction * LARGEST_STAKE / (cap + fabs(supposed_mean)),
                        cap};
}

double betting_largest_loss(const struct betting *test)
{
    return test->guard == GUARD_SCALED ? fmax(test->cap, test->largest_score) : test->cap;
}

static struct bet bet_against_h0(const struct betting *test)
{
    double lower = test->hypotheses.lower;
    return test->guard == GUARD_SCALED
               ? (struct bet){lower, 1 / (betting_largest_loss(test) + fabs(lower)), INFINITY}
               : clipped_bet(UP, lower, test->cap);
}

static struct bet bet_against_h1(const struct betting *test)
{
    struct bet bet = clipped_bet(DOWN, test->hypotheses.upper, test->cap);
    if (test->guard == GUARD_SCALED)
        bet.cap = INFINITY;
    return bet;
}

/* Bets on each difference in turn, taking logarithms only once a block. A stake cannot lose more
 * than it has, so it may not win more either: that keeps the bet fair between equal bots. */
static void wealth_bet(struct wealth *wealth, struct bet bet, const double *differences,
                       size_t count)
{
    for (size_t start = 0; start < count; start += BLOCK_SEEDS) {
        double growth[BETTING_STAKES];
        for (int k = 0; k < BETTING_STAKES; k++)
            growth[k] = 1;
        for (size_t i = start; i < count && i < start + BLOCK_SEEDS; i++) {
            double gain = bet.gain_per_point * (clip(differences[i], bet.cap) - bet.supposed_mean);
            for (int k = 0; k < BETTING_STAKES; k++, gain /= 2)
                growth[k] *= 1 + clip(gain, 1);
        }
        for (int k = 0; k < BETTING_STAKES; k++)
            wealth->log_by_stake[k] += log(growth[k]);
    }
}

/* The smallest stake is the last to be lost. */
static bool wealth_is_lost(const struct wealth *wealth)
{
    return isinf(wealth->log_by_stake[BETTING_STAKES - 1]);
}

double wealth_log(const struct wealth *wealth)
{
    if (wealth_is_lost(wealth))
        return -INFINITY;
    double largest = -INFINITY, sum = 0, shares = 0, share = 1;
    for (int k = 0; k < BETTING_STAKES; k++)
        largest = wealth->log_by_stake[k] > largest ? wealth->log_by_stake[k] : largest;
    for (int k = 0; k < BETTING_STAKES; k++, share /= wealth->halving ? 2 : 1) {
        sum += share * exp(wealth->log_by_stake[k] - largest);
        shares += share;
    }
    return largest + log(sum / shares);
}

/* From 0 to 1, which it reaches when the wealth has grown 1 / error_rate times. */
static double wealth_progress(const struct wealth *wealth, double error_rate)
{
    return fmin(fmax(wealth_log(wealth) / -log(error_rate), 0), 1);
}

static double progress_to_h1(const struct betting *test)
{
    double progress = wealth_progress(&test->up, test->hypotheses.alpha);
    double waited = (double)test->differences.count / FIXED_GUARD_SEEDS;
    return test->guard == GUARD_FIXED ? fmin(progress, waited) : progress;
}

bool betting_tail_dependent(const struct betting *test)
{
    if (test->guard == GUARD_SCALED)
        return wealth_is_lost(&test->up) || wealth_is_lost(&test->down);
    double gap = test->hypotheses.upper - test->hypotheses.lower;
    return fabs(test->clipped_off) > test->differences.count * gap / 2;
}

static enum test_verdict judge(const struct betting *test)
{
    if (test->to_h1 >= 1)
        return test->guard == GUARD_FIXED && betting_tail_dependent(test) ? TEST_UNDECIDED_TAIL
                                                                          : TEST_H1;
    if (test->to_h0 >= 1)
        return TEST_H0;
    return wealth_is_lost(&test->up) && wealth_is_lost(&test->down) ? TEST_UNDECIDED_TAIL
                                                                    : TEST_CONTINUE;
}

void betting_add(struct betting *test, double difference)
{
    moments_add(&test->differences, difference);
    test->clipped_seeds += fabs(difference) > test->cap;
    test->clipped_off += difference - clip(difference, test->cap);
    /* The guard makes the largest stake small, and so the best one for most gains. */
    test->up.halving = test->guard == GUARD_SCALED;
    wealth_bet(&test->up, bet_against_h0(test), &difference, 1);
    wealth_bet(&test->down, bet_against_h1(test), &difference, 1);
    test->to_h1 = progress_to_h1(test);
    test->to_h0 = wealth_progress(&test->down, test->hypotheses.beta);
    if (test->verdict == TEST_CONTINUE)
        test->verdict = judge(test);
}

/* Between the hypotheses both wealths grow. Showing whichever leads would make the path jump from
 * side to side; this moves smoothly, and is the one's own progress while the other has none. */
double betting_position(double to_h1, double to_h0)
{
    return to_h1 >= 1 ? 1 : (to_h1 - to_h0) / (1 - fmin(to_h1, to_h0));
}

/* The further seeds that the wealth needs if each stake keeps its average growth over `seeds`. */
static double wealth_seeds_left(const struct wealth *wealth, double error_rate, double seeds,
                                double limit)
{
    double too_few = 0, enough = limit;
    while (enough - too_few > 1) {
        double more = floor((too_few + enough) / 2);
        struct wealth later = *wealth;
        for (int k = 0; k < BETTING_STAKES; k++)
            later.log_by_stake[k] *= 1 + more / seeds;
        if (wealth_progress(&later, error_rate) >= 1)
            enough = more;
        else
            too_few = more;
    }
    return enough;
}

double betting_seeds_left(const struct betting *test, double limit)
{
    double seeds = test->differences.count;
    double to_h1 = wealth_seeds_left(&test->up, test->hypotheses.alpha, seeds, limit);
    double to_h0 = wealth_seeds_left(&test->down, test->hypotheses.beta, seeds, limit);
    return fmin(test->guard == GUARD_FIXED ? fmax(to_h1, FIXED_GUARD_SEEDS - seeds) : to_h1, to_h0);
}

static bool rules_out(enum direction direction, double supposed_mean, double cap,
                      const double *differences, size_t count)
{
    struct wealth wealth = {0};
    wealth_bet(&wealth, clipped_bet(direction, supposed_mean, cap), differences, count);
    return wealth_progress(&wealth, INTERVAL_TAIL) >= 1;
}

/* Betting up rules out the means that are too low, and so finds the lower end. */
static double anytime_end(enum direction direction, double cap, const double *differences,
                          size_t count)
{
    double outside = -direction * cap, inside = direction * cap;
    if (!rules_out(direction, outside, cap, differences, count))
        return NAN;
    for (int i = 0; i < BISECTION_STEPS; i++) {
        double middle = (outside + inside) / 2;
        if (rules_out(direction, middle, cap, differences, count))
            outside = middle;
        else
            inside = middle;
    }
    return outside;
}

struct estimate betting_anytime(const double *differences, size_t count, double cap)
{
    if (!count)
        return NO_ESTIMATE;
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += clip(differences[i], cap);
    return (struct estimate){sum / count, anytime_end(UP, cap, differences, count),
                             anytime_end(DOWN, cap, differences, count)};
}
