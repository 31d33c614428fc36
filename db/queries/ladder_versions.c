#include "db/queries/ladder_versions.h"

#include "base/compare.h"
#include "db/sqlite/sql.h"

#include <stdlib.h>

/* With max(), SQLite takes the plain columns from a version's latest entry. */
struct ladder_versions ladder_versions_read(struct db *db, int64_t ladder_id, const cJSON *besides)
{
    sqlite3_stmt *row =
        sql_query(db,
                  "SELECT e.version_id, person.name, retired_at IS NOT NULL, withdrawn FROM"
                  " (SELECT version_id, player, retired_at, max(id) FROM ladder_entry"
                  "  WHERE tournament_id = ?1 AND " IS_SELECTED_VERSION " GROUP BY version_id) e"
                  " LEFT JOIN event_player p ON p.tournament_id = ?1 AND p.position = player"
                  " LEFT JOIN entrant n ON n.tournament_id = ?1 AND n.version_id = p.version_id"
                  " LEFT JOIN version person ON person.id = p.version_id ORDER BY e.version_id",
                  ARGS(sql_int(ladder_id), sql_json(besides)));
    struct ladder_versions versions = {0};
    while (sql_next(db, row)) {
        bool is_house = sqlite3_column_type(row, 1) == SQLITE_NULL;
        bool is_removed = sqlite3_column_int(row, 3);
        versions.items = alloc_grow(versions.items, versions.count, sizeof *versions.items);
        versions.items[versions.count++] = (struct ladder_version){
            .version_id = sqlite3_column_int64(row, 0),
            .player = is_house ? NULL : alloc_text(sql_column_text(row, 1)),
            .is_retired = is_removed || sqlite3_column_int(row, 2),
            .is_removed = is_removed,
        };
    }
    return versions;
}

void ladder_versions_free(struct ladder_versions *versions)
{
    for (size_t i = 0; i < versions->count; i++)
        free(versions->items[i].player);
    free(versions->items);
}

static int compare_id(const void *id, const void *version)
{
    return COMPARE(*(const int64_t *)id, ((const struct ladder_version *)version)->version_id);
}

const struct ladder_version *ladder_versions_find(const struct ladder_versions *versions,
                                                  int64_t version_id)
{
    if (versions->count == 0)
        return NULL;
    return bsearch(&version_id, versions->items, versions->count, sizeof *versions->items,
                   compare_id);
}
