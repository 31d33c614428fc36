/* The comparison that ends a tuning: the best values, as a version, against the starting version,
 * on seeds that no trial has played. */
#ifndef RUNNER_TUNE_TUNING_CHECK_H
#define RUNNER_TUNE_TUNING_CHECK_H

#include "db/tables/tournaments.h"

/* Once all trials are played: loads the comparison, or stores it and the new version. Its id is 0
 * if the best values are the starting version's own. */
bool tuning_check_open(struct db *db, const struct tournament *tuning, bool trusted,
                       struct tournament *check, struct error *error);
/* Once that is played: gives the tuning its verdict, and marks it as finished. */
bool tuning_check_conclude(struct db *db, const struct tournament *tuning, struct error *error);

#endif
