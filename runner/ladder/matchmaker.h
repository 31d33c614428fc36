/* Chooses a ladder's next games. It has no database and no clock: it is told who plays, each
 * result, and now and then the ratings of a fit, and it keeps a cheap estimate of its own between
 * fits. docs/reference/statistics.md gives its rules. */
#ifndef RUNNER_LADDER_MATCHMAKER_H
#define RUNNER_LADDER_MATCHMAKER_H

#include "base/stats/estimate.h"
#include "runner/tournament/round_plan.h"

struct matchmaker;

struct matchmaker_setup {
    int seats;
    bool lower_is_better; /* of a solo game's scores */
    int64_t placement_games;
    uint64_t seed;
};

/* What a fit says of a version. */
struct fitted_version {
    int64_t id;
    int64_t games;
    struct estimate rating; /* Elo, or a solo game's mean score; NO_ESTIMATE if it has none */
    int group;              /* versions linked by games share a number from 1; otherwise 0 */
};

struct seat_outcome {
    int64_t version_id;
    int rank;
    double score;
    double seconds; /* that this seat took of the machine */
};

struct matchmaker *matchmaker_create(struct matchmaker_setup setup) NEVER_NULL;
/* Accepts NULL. */
void matchmaker_destroy(struct matchmaker *matchmaker);

/* Versions with one `owner` share one part of the machine's time. Does nothing if it plays. */
void matchmaker_enter(struct matchmaker *matchmaker, struct fitted_version version, int64_t owner);
/* These two ignore a version that does not play. A fit replaces the running estimate. */
void matchmaker_retire(struct matchmaker *matchmaker, int64_t version_id);
void matchmaker_rate(struct matchmaker *matchmaker, struct fitted_version version);

/* Whether enough versions play for a game. */
bool matchmaker_can_seat(const struct matchmaker *matchmaker);
/* Replaces the plan's lineups with the next batch: one table in each rotation. False if too few
 * versions play, or if the order is settled and not `even_if_settled`. The batch's games count as
 * played from now on. */
bool matchmaker_next(struct matchmaker *matchmaker, bool even_if_settled, struct round_plan *batch);
/* `outcomes` has one for each seat. */
void matchmaker_take(struct matchmaker *matchmaker, const struct seat_outcome *outcomes);
/* One game that was given will have no result. */
void matchmaker_drop(struct matchmaker *matchmaker, const struct lineup *game);
/* None of those that were given and not taken will. */
void matchmaker_drop_all(struct matchmaker *matchmaker);
/* How long that game should take. NAN if one of its versions has not been timed. */
double matchmaker_expect_seconds(const struct matchmaker *matchmaker, const struct lineup *game);

#endif
