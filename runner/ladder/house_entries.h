/* The host's own bots in a ladder, by the names that a command line gives them. */
#ifndef RUNNER_LADDER_HOUSE_ENTRIES_H
#define RUNNER_LADDER_HOUSE_ENTRIES_H

#include "db/tables/tournaments.h"

/* Call these within a transaction. `typed` is a version such as my@2, or a bot's name. A name
 * retires all its versions, and restores its newest. Each adds the versions that it means to
 * `labels`, whether or not they change. */
bool house_entries_retire(struct db *db, const struct tournament *ladder, const char *typed,
                          struct strings *labels, struct error *error);
bool house_entries_restore(struct db *db, const struct tournament *ladder, const char *typed,
                           struct strings *labels, struct error *error);

#endif
