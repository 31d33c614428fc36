/* The step of a merge that takes in a tuning's ranges, trials and path. */
#ifndef DB_MERGE_MERGE_TUNING_H
#define DB_MERGE_MERGE_TUNING_H

#include "db/merge/merge_source.h"

/* Two copies of a search cannot be joined, so the one that has got further is kept. */
void merge_tuning(struct db *db, int64_t id, const struct merge_source *source);

#endif
