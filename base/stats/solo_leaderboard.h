/* A solo game's leaderboard. Each array has one score for each of its seeds, and NAN where
 * the bot has not played it. A bot that has played them all is ranked by its mean_estimate. */
#ifndef BASE_STATS_SOLO_LEADERBOARD_H
#define BASE_STATS_SOLO_LEADERBOARD_H

#include "base/stats/estimate.h"

struct provisional_mean {
    struct estimate mean;
    double plain_mean;
    double slope; /* of the bot's scores against `seed_means`; NAN if `mean` is not corrected */
};

/* The mean of a bot that lacks some seeds, corrected for how hard its seeds were. `seed_means` is
 * the ranked bots' mean on each seed; if no bot is ranked, NULL or all NAN. */
struct provisional_mean solo_provisional(const double *scores, const double *seed_means,
                                         size_t seeds);

/* By their differences on the seeds that both played. */
bool solo_told_apart(const double *first, const double *second, size_t seeds);
/* By their means, for a game in which a seed is no common ground. */
bool solo_told_apart_unpaired(const double *first, const double *second, size_t seeds);
bool solo_means_told_apart(struct moments one, struct moments other);

#endif
