#include "base/stats/solo_leaderboard.h"

#include "base/stats/distributions.h"

enum {
    LEAST_SEEDS_TO_CORRECT = 10,
    /* Equal bots give one sign this many times running in under 5% of cases. */
    LEAST_SEEDS_OF_EQUAL_LEAD = 6,
};

/* A bot's scores beside the seeds' means, over the seeds that it played. */
struct line_sums {
    struct moments bot, seed_means;
    double products; /* the sum of the products of their deviations */
};

static struct line_sums regress(const double *scores, const double *seed_means, size_t seeds)
{
    struct line_sums sums = {0};
    for (size_t i = 0; i < seeds; i++) {
        if (isnan(scores[i]))
            continue;
        double bot_deviation = scores[i] - sums.bot.mean;
        moments_add(&sums.bot, scores[i]);
        moments_add(&sums.seed_means, seed_means[i]);
        sums.products += bot_deviation * (seed_means[i] - sums.seed_means.mean);
    }
    return sums;
}

/* Reads the fitted line at the mean over all seeds. The variance has a part for the
 * line's error there, and one for those seeds being a sample themselves. */
static struct provisional_mean correct(struct line_sums played, struct moments all_seeds)
{
    double n = played.bot.count;
    double slope = played.products / played.seed_means.squares;
    double residual_variance = fmax(played.bot.squares - slope * played.products, 0) / (n - 2);
    double gap = all_seeds.mean - played.seed_means.mean;
    double variance = residual_variance * (1 / n + gap * gap / played.seed_means.squares)
                      + slope * slope * all_seeds.squares / (all_seeds.count - 1) / all_seeds.count;
    return (struct provisional_mean){
        .mean = estimate_around(played.bot.mean + slope * gap,
                                student_quantile(played.bot.count - 2) * sqrt(variance)),
        .plain_mean = played.bot.mean,
        .slope = slope,
    };
}

struct provisional_mean solo_provisional(const double *scores, const double *seed_means,
                                         size_t seeds)
{
    struct moments all_seeds = seed_means ? moments_of(seed_means, seeds) : (struct moments){0};
    if (seed_means && (size_t)all_seeds.count == seeds) {
        struct line_sums played = regress(scores, seed_means, seeds);
        if (played.bot.count >= LEAST_SEEDS_TO_CORRECT && played.seed_means.squares > 0)
            return correct(played, all_seeds);
    }
    struct estimate plain = mean_estimate(scores, seeds);
    return (struct provisional_mean){.mean = plain, .plain_mean = plain.value, .slope = NAN};
}

bool solo_told_apart(const double *first, const double *second, size_t seeds)
{
    struct moments differences = {0};
    for (size_t i = 0; i < seeds; i++)
        moments_add(&differences, first[i] - second[i]);
    if (differences.squares == 0) /* no interval, so the sign test decides */
        return differences.mean != 0 && differences.count >= LEAST_SEEDS_OF_EQUAL_LEAD;
    return estimate_excludes_zero(moments_estimate(differences));
}

bool solo_told_apart_unpaired(const double *first, const double *second, size_t seeds)
{
    return solo_means_told_apart(moments_of(first, seeds), moments_of(second, seeds));
}

/* The smaller count's degrees of freedom keep the error rate whatever the two variances are. */
bool solo_means_told_apart(struct moments one, struct moments other)
{
    long fewest = one.count < other.count ? one.count : other.count;
    if (one.squares + other.squares == 0)
        return one.mean != other.mean && fewest >= LEAST_SEEDS_OF_EQUAL_LEAD;
    double standard_error = hypot(moments_deviation(one) / sqrt((double)one.count),
                                  moments_deviation(other) / sqrt((double)other.count));
    return fabs(one.mean - other.mean) > student_quantile(fewest - 1) * standard_error;
}
