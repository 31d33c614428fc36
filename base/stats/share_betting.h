/* The sequential test on shares of the points, for common opponents and for games of three seats or
 * more. Use it through sequential.h. */
#ifndef BASE_STATS_SHARE_BETTING_H
#define BASE_STATS_SHARE_BETTING_H

#include "base/stats/hypotheses.h"
#include "base/stats/shares.h"

enum { ONE_SIDED_AFTER_SEEDS = 100 };

/* The logarithms of how much each of a gambler's two stakes has grown. */
struct share_wealth {
    double for_bound, for_estimate;
};

/* Set the first two members and leave the rest zero. */
struct share_betting {
    struct hypotheses hypotheses; /* in Elo */
    struct shares shares;

    struct share_wealth up, down; /* from bets against H0, and against H1 */
    double to_h1, to_h0;          /* how far each has come, from 0 to 1 */
};

/* Returns the verdict after this seed. */
enum test_verdict share_betting_add(struct share_betting *test, const struct meeting *meetings);

#endif
