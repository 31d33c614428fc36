/* A ladder's deadline, as pages and commands show it. */
#ifndef RUNNER_STANDINGS_LADDER_DEADLINE_H
#define RUNNER_STANDINGS_LADDER_DEADLINE_H

#include "db/tables/ladders.h"

/* {at, text, has_passed, seconds_left, left} for the template ladder/deadline, or NULL if there is
 * none. `at` is in UTC, and `text` in the machine's zone, which it names. */
cJSON *deadline_describe(const struct ladder_setup *setup);

#endif
