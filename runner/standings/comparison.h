/* A comparison's sequential test, fed from the stored games. Seeds count in their scheduled order
 * and only once all their games are in, so the verdict is a function of the database alone. The
 * first entrant is the candidate, the second the baseline, and any others are their opponents. */
#ifndef RUNNER_STANDINGS_COMPARISON_H
#define RUNNER_STANDINGS_COMPARISON_H

#include "base/stats/sequential.h"
#include "runner/standings/matchup.h"

enum { COMPARED_SIDES = 2 };

/* The format of a comparison with opponents. */
#define POOL_FORMAT "gauntlet"

struct compared_seed {
    struct shared_seed result; /* with the candidate as `a` */
    double evidence;           /* the test's, after this seed */
};

struct comparison {
    const struct tournament *tournament; /* borrowed */
    struct sequential_settings settings;
    struct sequential_test *test;
    struct matchup matchup;
    struct compared_seed *seeds; /* those fed to the test, by seed index, so the pilot is first */
    size_t count;
};

cJSON *test_settings_to_json(const struct sequential_settings *settings);
struct sequential_settings comparison_settings(const struct tournament *tournament);
/* How many groups of opponents fill the other seats, so that all of them play equally often. */
size_t comparison_tables(const struct tournament *tournament);
size_t comparison_games_per_seed(const struct tournament *tournament);

/* Starts the test without any seed. Call comparison_close whether or not this succeeds. */
bool comparison_start(struct comparison *comparison, const struct tournament *tournament,
                      struct error *error);
/* Feeds the test its next seed. False, without a change, if the seed lacks some games. */
bool comparison_add_seed(struct comparison *comparison, const struct seated_games *games);
/* comparison_start, and then comparison_advance. */
bool comparison_open(struct comparison *comparison, struct db *db,
                     const struct tournament *tournament, struct error *error);
/* Feeds the test the seeds that have been completed since the last call, up to its verdict. */
bool comparison_advance(struct comparison *comparison, struct db *db, struct error *error);
/* "better", "not-better" or "undecided"; NULL while the test goes on, and for `{0}`. */
const char *comparison_verdict(const struct comparison *comparison);
void comparison_close(struct comparison *comparison);

#endif
