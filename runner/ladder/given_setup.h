/* What a command's flags say of a ladder's setup. A flag counts only when it differs from the last
 * time, so that repeating a command keeps what the host has since changed on the page. */
#ifndef RUNNER_LADDER_GIVEN_SETUP_H
#define RUNNER_LADDER_GIVEN_SETUP_H

#include "db/sqlite/db.h"

struct given_setup {
    const char *closes; /* as typed; may be NULL */
    bool uploads;
    const char *disk_limit; /* as typed; may be NULL */
};

/* Call it within a transaction. It claims the ladder if it can: the setup of one that another
 * process runs is that process's to change. */
bool given_setup_apply(struct db *db, int64_t ladder_id, bool is_new,
                       const struct given_setup *given, struct error *error);

#endif
