#include "db/merge/merge_tuning.h"

#include <stdlib.h>

/* What each table has beside the tournament's id. */
static const struct tuning_part {
    const char *table, *columns;
} parts[] = {
    {"tuning", "ranges, effects, comparison"},
    {"tuning_trial", "number, parameters, result, status, cause"},
    {"tuning_step", "games, beliefs"},
};

static int64_t progress_of(struct db *db, int64_t id)
{
    return sql_integer(db,
                       "SELECT 1 + 3 * games + (comparison IS NOT NULL) + finished"
                       " FROM tournament JOIN tuning ON tournament_id = id WHERE id = ?1",
                       ARGS(sql_int(id)));
}

void merge_tuning(struct db *db, int64_t id, const struct merge_source *source)
{
    if (progress_of(source->db, source->tournament_id) <= progress_of(db, id))
        return;
    const struct sql_value *ids = ARGS(sql_int(source->tournament_id), sql_int(id));
    sql_run(db, "DELETE FROM tuning WHERE tournament_id = ?1", ARGS(sql_int(id)));
    for (const struct tuning_part *part = parts; part < parts + COUNT(parts); part++) {
        char *select = alloc_format("SELECT ?2, %s FROM %s WHERE tournament_id = ?1", part->columns,
                                    part->table);
        char *insert = sql_insertion(db, part->table);
        sql_copy(source->db, select, ids, db, insert);
        free(select);
        free(insert);
    }
    sql_copy(source->db,
             "SELECT ?2, games, planned, trusted, under_load, finished, verdict, updated_at"
             " FROM tournament WHERE id = ?1",
             ids, db,
             "UPDATE tournament SET games = ?2, planned = ?3, trusted = ?4, under_load = ?5,"
             " finished = ?6, verdict = ?7, updated_at = ?8 WHERE id = ?1");
}
