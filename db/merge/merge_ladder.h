/* What a merge does for a ladder beyond what it does for an event. */
#ifndef DB_MERGE_MERGE_LADDER_H
#define DB_MERGE_MERGE_LADDER_H

#include "db/merge/merge_source.h"

/* The ladder's description must be here already. */
bool merge_ladder(struct db *db, const struct tournament *ladder, const struct merge_source *source,
                  struct error *error);

#endif
