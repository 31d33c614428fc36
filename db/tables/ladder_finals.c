#include "db/tables/ladder_finals.h"

#include "db/sqlite/sql.h"

/* A final that has been deleted is to be played again. */
bool ladder_final_load(struct db *db, int64_t ladder_id, struct ladder_final *final,
                       struct error *error)
{
    cJSON *row = sql_row(db,
                         "SELECT f.id, f.name, final_problem, t.finished AND coalesce(f.finished,"
                         " (SELECT count(*) FROM ladder_entry WHERE tournament_id = ?1"
                         "  AND retired_at IS NULL) < min(t.seats, 2)) AS is_over"
                         " FROM ladder JOIN tournament t ON t.id = tournament_id"
                         " LEFT JOIN tournament f ON f.id = final_id WHERE tournament_id = ?1",
                         ARGS(sql_int(ladder_id)));
    final->id = json_integer(row, "id");
    final->is_over = json_integer(row, "is_over");
    COPY_TEXT(final->name, row, "name");
    COPY_TEXT(final->problem, row, "final_problem");
    cJSON_Delete(row);
    return sql_ok(db, error);
}

bool ladder_final_set(struct db *db, int64_t ladder_id, int64_t final_id, struct error *error)
{
    const struct sql_value *ids = ARGS(sql_int(ladder_id), sql_int(final_id));
    sql_run(db, "UPDATE ladder SET final_id = ?2 WHERE tournament_id = ?1", ids);
    sql_run(db,
            "UPDATE tournament SET finished = 0,"
            " public_attributes = (SELECT public_attributes FROM tournament WHERE id = ?1)"
            " WHERE id IN (?1, ?2)",
            ids);
    tournament_note_event_change(db, ladder_id);
    return sql_ok(db, error);
}

bool ladder_final_finish(struct db *db, int64_t ladder_id, const char *name, struct error *error)
{
    if (!db_begin(db, error))
        return false;
    if (sql_run(db,
                "UPDATE tournament SET finished = 1, planned = games WHERE id = ?1 AND EXISTS"
                " (SELECT 1 FROM ladder LEFT JOIN tournament f ON f.id = final_id"
                "  WHERE tournament_id = ?1 AND is_closed AND coalesce(f.name, '') = ?2)",
                ARGS(sql_int(ladder_id), sql_text(name))))
        tournament_note_event_change(db, ladder_id);
    return db_end(db, true, error);
}

bool ladder_final_save_problem(struct db *db, int64_t ladder_id, const char *problem,
                               struct error *error)
{
    return db_transact(db, "UPDATE ladder SET final_problem = ?2 WHERE tournament_id = ?1",
                       ARGS(sql_int(ladder_id), sql_text(problem)), error);
}
