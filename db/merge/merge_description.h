/* The step of a merge that takes in all of a tournament but its games. */
#ifndef DB_MERGE_MERGE_DESCRIPTION_H
#define DB_MERGE_MERGE_DESCRIPTION_H

#include "db/merge/merge_source.h"

/* Stores the source's tournament `their_name` as `name`, or adds its seeds, bots and rounds to the
 * one that is here. */
bool merge_description(struct db *db, const struct merge_source *source, const char *their_name,
                       const char *name, struct error *error);

#endif
