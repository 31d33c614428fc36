/* The parameters that a tuning varies, as JSON: {name, low, high, start, whole} for each. `start`
 * is null if only the bot knows its default. */
#ifndef RUNNER_TUNE_TUNED_RANGES_H
#define RUNNER_TUNE_TUNED_RANGES_H

#include "base/json.h"
#include "base/stats/search.h"
#include "runner/seat/probe.h"

/* From each NAME=LOW..HIGH or NAME that was typed; with none, every range that the bot declares.
 * `parameters` are the starting version's, as in "depth=3,width=20". */
cJSON *tuned_ranges_read(const struct strings *typed, const struct probe *declared,
                         const char *parameters, struct error *error);
/* Fills in at most SEARCH_MOST_PARAMETERS. Fails for stored ranges that are damaged. */
bool tuned_ranges_for_search(const cJSON *ranges, struct search_range *out, size_t *count,
                             struct error *error);

/* Puts NAME=VALUE into the list for each range, in place of an earlier value. */
void tuned_ranges_assign(const cJSON *ranges, const double *values, struct strings *parameters);
/* "depth=3,width=20" for an array with a number for each range. The caller frees it. */
char *tuned_ranges_text(const cJSON *ranges, const cJSON *values) NEVER_NULL;
/* Copies at most SEARCH_MOST_PARAMETERS numbers from an array. */
void tuned_values_read(const cJSON *array, double *values);

#endif
