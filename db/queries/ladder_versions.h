/* The versions that have been entered in a ladder, as its standings need them. Call this within a
 * transaction: a failure gives no rows, and db_end reports it. */
#ifndef DB_QUERIES_LADDER_VERSIONS_H
#define DB_QUERIES_LADDER_VERSIONS_H

#include "db/sqlite/db.h"

/* The condition that `version_id` plays in the ladder with this id. */
#define PLAYS_IN_LADDER(id)                                                                        \
    "version_id IN (SELECT version_id FROM ladder_entry"                                           \
    " WHERE tournament_id = " id " AND retired_at IS NULL)"

struct ladder_version {
    int64_t version_id;
    char *player;    /* NULL for a house bot */
    bool is_retired; /* as all of a removed player's are */
    bool is_removed;
};

struct ladder_versions {
    struct ladder_version *items; /* in the order of their ids */
    size_t count;
};

struct ladder_versions ladder_versions_read(struct db *db, int64_t ladder_id, bool only_playing);
void ladder_versions_free(struct ladder_versions *versions);
/* NULL if it is not among them. */
const struct ladder_version *ladder_versions_find(const struct ladder_versions *versions,
                                                  int64_t version_id);

#endif
