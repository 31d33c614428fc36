/* A rating that follows each result at a constant cost, until the next fit replaces it. It only
 * guides the choice of games, and is never shown. */
#ifndef RUNNER_LADDER_RUNNING_RATING_H
#define RUNNER_LADDER_RUNNING_RATING_H

#include "base/stats/estimate.h"

struct running_rating {
    double value;
    double variance; /* of the value; 0 if a solo game's scores have not varied */
};

struct running_rating running_rating_from(struct estimate fitted);
/* For a version whose strength is unknown: anywhere around `elo`. */
struct running_rating running_rating_around(double elo);

/* Adds the score of a solo game that follows `games` others. */
void running_rating_add_score(struct running_rating *rating, int64_t games, double score);
/* Adds how two bots of a game of `seats` ended: the first took `points` of 1 from the second. */
void running_rating_add_duel(struct running_rating *first, struct running_rating *second,
                             double points, int seats);

#endif
