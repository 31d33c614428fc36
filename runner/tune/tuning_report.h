/* What a tuning has found so far, for the terminal and the pages. */
#ifndef RUNNER_TUNE_TUNING_REPORT_H
#define RUNNER_TUNE_TUNING_REPORT_H

#include "db/tables/tournaments.h"

/* docs/reference/json-and-http.md lists the keys. */
cJSON *tuning_report(struct db *db, const struct tournament *tuning, struct error *error);

#endif
