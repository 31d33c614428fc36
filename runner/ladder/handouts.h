/* Reads the rules and the starters that a host gives a ladder's players, and stores them. */
#ifndef RUNNER_LADDER_HANDOUTS_H
#define RUNNER_LADDER_HANDOUTS_H

#include "db/sqlite/db.h"

/* Each replaces what is stored, if it is given. */
struct handout_paths {
    const char *rules;       /* may be NULL */
    struct strings starters; /* files and folders */
};

/* Call it within a transaction. */
bool handouts_store(struct db *db, int64_t ladder_id, const struct handout_paths *paths,
                    struct error *error);

#endif
