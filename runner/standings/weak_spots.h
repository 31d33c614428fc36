/* The attribute and range where a version does worst, if chance does not explain it. An attribute
 * that play decides, such as the final gold, shows every loss and would hide all others. So those
 * that the seed fixes are searched apart from the rest, and there may be one finding of each kind.
 * docs/reference/json-and-http.md lists the keys. Call these within a transaction. */
#ifndef RUNNER_STANDINGS_WEAK_SPOTS_H
#define RUNNER_STANDINGS_WEAK_SPOTS_H

#include "runner/standings/comparison.h"

cJSON *weak_spots_of_version(struct db *db, const struct tournament *tournament,
                             int64_t version_id) NEVER_NULL;
/* Where the candidate does worst beside the baseline. */
cJSON *weak_spots_of_candidate(struct db *db, const struct comparison *comparison) NEVER_NULL;

#endif
