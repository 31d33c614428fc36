/* The step of a merge that takes in an event's players, rounds, uploads and final. */
#ifndef DB_MERGE_MERGE_EVENT_H
#define DB_MERGE_MERGE_EVENT_H

#include "db/merge/merge_source.h"

/* The event's description must be here already. */
bool merge_event(struct db *db, const struct tournament *event, const struct merge_source *source,
                 bool *took_theirs, struct error *error);
/* Once all tournaments are here: links the source's events and ladders to their finals. */
void merge_link_finals(struct db *db, const struct merge_source *source, const char *prefix);

#endif
