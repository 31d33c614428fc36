/* Ratings in Elo for bots that duel, from the points that each took from each other bot. */
#ifndef BASE_STATS_BRADLEY_TERRY_H
#define BASE_STATS_BRADLEY_TERRY_H

#include "base/stats/estimate.h"
#include "base/stats/rivalries.h"

enum { NO_GROUP = -1 };

/* What a bot is in a ladder. A group's ratings are measured from the average of its placed bots
 * that are not prior-bound. So neither a newcomer, nor a bot that always loses, nor the distant
 * past widens everybody's interval. Until that makes two bots, the average takes in the other
 * placed ones, then the provisional, and then the retired. */
enum bot_role { ROLE_PLACED, ROLE_PROVISIONAL, ROLE_RETIRED };

struct bot_rating {
    struct estimate elo; /* against the average of its group; NAN without games */
    /* Bots linked by games, numbered from 0 in order of their first bot; NO_GROUP without games.
     * Ratings from different groups cannot be compared. */
    int group;
    bool in_average;      /* it is one of those whose average is zero */
    bool prior_bound;     /* the prior, not the games, sets its distance from the rest */
    int64_t observations; /* above 0 if its variance was measured on so many; see placings.h */
    size_t column;        /* in the covariance; SIZE_MAX if it is retired or has no games */
};

struct bradley_terry {
    size_t count;
    int groups;
    struct bot_rating *bots;
    size_t columns;
    double *covariance; /* columns by columns, in Elo squared */
};

/* Unless the games are `paired`, the intervals take them to be independent. `roles` has one for
 * each bot, or is NULL for a tournament, where the average is of the whole group. A retired bot's
 * interval is an approximation.
 *
 * Number the bots in their order of entry. Time then grows with their count times the square of how
 * many played at once, and not with the games. */
struct bradley_terry bradley_terry_fit(const struct rivalries *rivalries, bool paired,
                                       const enum bot_role *roles);
void bradley_terry_free(struct bradley_terry *fit);

/* The first bot's rating less the second's. NAN unless they are in one group, and without an
 * interval if one is retired. */
struct estimate bradley_terry_difference(const struct bradley_terry *fit, size_t first,
                                         size_t second);
bool bradley_terry_told_apart(const struct bradley_terry *fit, size_t first, size_t second);

#endif
