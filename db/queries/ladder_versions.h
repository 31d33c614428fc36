/* The versions that have been entered in a ladder, as its standings need them. Call this within a
 * transaction: a failure gives no rows, and db_end reports it. */
#ifndef DB_QUERIES_LADDER_VERSIONS_H
#define DB_QUERIES_LADDER_VERSIONS_H

#include "db/sqlite/db.h"

/* Some of a ladder's versions are selected by `besides`: those that play, and those whose ids are
 * in that array. NULL selects all. This is the condition on `version_id`, with the ladder's id as
 * ?1 and `besides` as ?2. */
#define IS_SELECTED_VERSION                                                                        \
    "(?2 IS NULL OR version_id IN (SELECT version_id FROM ladder_entry WHERE tournament_id = ?1"   \
    " AND retired_at IS NULL UNION ALL SELECT value FROM json_each(?2)))"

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

struct ladder_versions ladder_versions_read(struct db *db, int64_t ladder_id, const cJSON *besides);
void ladder_versions_free(struct ladder_versions *versions);
/* NULL if it is not among them. */
const struct ladder_version *ladder_versions_find(const struct ladder_versions *versions,
                                                  int64_t version_id);

#endif
