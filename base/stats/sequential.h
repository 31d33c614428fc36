/* Tests whether the candidate is better than the baseline. It is one interface over the duel's
 * GSPRT and the betting tests. Add whole seeds in their scheduled order, never in the
 * order they finish, until the verdict is no longer TEST_CONTINUE. Later seeds change nothing. */
#ifndef BASE_STATS_SEQUENTIAL_H
#define BASE_STATS_SEQUENTIAL_H

#include "base/stats/hypotheses.h"
#include "base/stats/sequential_settings.h"
#include "base/stats/shares.h"

struct sequential_test;

/* NULL if sequential_validate refuses the settings. */
struct sequential_test *sequential_create(const struct sequential_settings *settings,
                                          struct error *error);
void sequential_destroy(struct sequential_test *test);

/* Both take constant time and return the verdict so far. A duel's seed is the candidate's points
 * in both games, 0 to 4 (a win gives 2, a draw 1). A solo seed that lacks a score is left out. */
enum test_verdict sequential_add_pair(struct sequential_test *test, int points);
enum test_verdict sequential_add_scores(struct sequential_test *test, double candidate_score,
                                        double baseline_score);
/* For a test by shares: a meeting for each opponent, or one if there are none. */
enum test_verdict sequential_add_meetings(struct sequential_test *test,
                                          const struct meeting *meetings);

struct sequential_status {
    enum test_verdict verdict;
    int64_t seeds;           /* counted, the pilot aside; after a verdict, where the test stopped */
    int pilot_seeds;         /* played so far */
    int64_t won, tied, lost; /* of the counted seeds */
    double lower, upper;     /* the hypotheses in force; NAN until the pilot ends */

    /* The test's path: it starts at 0 and ends on reaching either bound. In a duel, the LLR. */
    double evidence, h0_bound, h1_bound;
    double progress; /* the fraction of the way to the nearer verdict, 0 to 1 */

    struct pentanomial counts;   /* duel only */
    const struct shares *shares; /* the test's own; NULL unless it is by shares */
    double cap;                  /* solo only, like the next two; NAN until the pilot ends */
    int64_t clipped_seeds;
    bool tail_dependent; /* advise a new test with a larger cap */
};

/* Cheap enough to call after every seed. */
struct sequential_status sequential_status(const struct sequential_test *test);
/* A rough forecast, never beyond the budget. 0 after a verdict, NAN while it is too early. */
double sequential_seeds_left(const struct sequential_test *test);
/* The gain in Elo or points with its ordinary interval, which takes no account of stopping. */
struct estimate sequential_estimate(const struct sequential_test *test);
/* For a live display. In a solo game, the anytime interval of the clipped differences, which takes
 * a pass over all seeds; a duel has none, and gives sequential_estimate. */
struct estimate sequential_live_estimate(const struct sequential_test *test);

#endif
