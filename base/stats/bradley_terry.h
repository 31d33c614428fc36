/* Ratings in Elo for bots that duel, from the points that each took from each other bot. */
#ifndef BASE_STATS_BRADLEY_TERRY_H
#define BASE_STATS_BRADLEY_TERRY_H

#include "base/stats/estimate.h"

enum { NO_GROUP = -1 };

struct bot_rating {
    struct estimate elo; /* against the average of its group; NAN without games */
    /* Bots linked by games, numbered from 0 in order of their first bot; NO_GROUP without games.
     * Ratings from different groups cannot be compared. */
    int group;
    bool prior_bound;     /* the prior, not the games, sets its distance from the rest */
    int64_t observations; /* above 0 if its variance was measured on so many; see placings.h */
};

struct bradley_terry {
    size_t count;
    int groups;
    struct bot_rating *bots;
    double *covariance; /* count by count, in Elo squared */
};

/* `points[i * count + j]` is what bot i took from bot j: 1 for a win, a half for a draw. The
 * diagonal is ignored.
 *
 * If the games were played in pairs, one from each seat, `lead_squares` is a symmetric table of the
 * same shape. It holds the sum over the pairs of (games won - games lost) squared. With NULL, the
 * intervals take all games to be independent.
 *
 * Time grows with the cube of `count` if all bots have met, with its square in a gauntlet or a
 * knockout, and not with the games. */
struct bradley_terry bradley_terry_fit(const double *points, const double *lead_squares,
                                       size_t count);
/* For a caller that has changed `covariance` and `observations`. */
void bradley_terry_update_intervals(struct bradley_terry *fit);
void bradley_terry_free(struct bradley_terry *fit);

/* The first bot's rating less the second's. NAN unless they are in one group. */
struct estimate bradley_terry_difference(const struct bradley_terry *fit, size_t first,
                                         size_t second);
bool bradley_terry_told_apart(const struct bradley_terry *fit, size_t first, size_t second);

#endif
