#include "db/tables/tunings.h"

#include "db/sqlite/sql.h"

#include <stdlib.h>

bool tuning_save(struct db *db, int64_t id, const cJSON *ranges, int64_t games, struct error *error)
{
    if (!db_begin(db, error))
        return false;
    sql_run(db, "INSERT INTO tuning (tournament_id, ranges) VALUES (?1, ?2) ON CONFLICT DO NOTHING",
            ARGS(sql_int(id), sql_json(ranges)));
    if (sql_run(db,
                "UPDATE tournament SET planned = ?2, verdict = NULL"
                " WHERE id = ?1 AND planned < ?2",
                ARGS(sql_int(id), sql_int(games))))
        sql_run(db, "UPDATE tuning SET comparison = NULL WHERE tournament_id = ?1",
                ARGS(sql_int(id)));
    sql_run(db, "UPDATE tournament SET finished = 0 WHERE id = ?1 AND verdict IS NULL",
            ARGS(sql_int(id)));
    return db_end(db, true, error);
}

cJSON *tuning_load(struct db *db, int64_t id, struct error *error)
{
    cJSON *row = sql_row(db,
                         "SELECT ranges AS [ranges:json], effects AS [effects:json],"
                         " (SELECT name FROM tournament WHERE identity = comparison"
                         "  AND NOT deleting) AS comparison"
                         " FROM tuning WHERE tournament_id = ?1",
                         ARGS(sql_int(id)));
    if (!row)
        error_set(error, ERROR_NOT_FOUND, "the tuning has been deleted");
    return sql_result(db, row, error);
}

bool tunings_unfinished(struct db *db, struct strings *names, struct error *error)
{
    sql_texts(db,
              "SELECT name FROM tournament JOIN tuning ON tournament_id = id"
              " WHERE NOT finished ORDER BY started_at DESC",
              NO_ARGS, names);
    return sql_ok(db, error);
}

bool tuning_store_trial(struct db *db, const struct game_record *game, int seat,
                        const cJSON *parameters, double result, struct error *error)
{
    if (!db_begin(db, error))
        return false;
    const struct seat_record *player = &game->players[seat];
    bool exists = games_count_one(db, game);
    if (exists)
        sql_run(db, "INSERT INTO tuning_trial VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
                ARGS(sql_int(game->tournament_id), sql_int(game->seed_index), sql_json(parameters),
                     sql_real(result), sql_text(player->status), sql_text(player->cause)));
    return db_end(db, exists || fail_not_found(error, "the tuning has been deleted"), error);
}

cJSON *tuning_trials(struct db *db, int64_t id, int64_t first, int64_t end, struct error *error)
{
    cJSON *rows = sql_rows(db,
                           "SELECT number, parameters AS [parameters:json], result,"
                           " status <> 'ok' AS [fault:flag] FROM tuning_trial"
                           " WHERE tournament_id = ?1 AND number >= ?2 AND number < ?3",
                           ARGS(sql_int(id), sql_int(first), sql_int(end)));
    return sql_result(db, rows, error);
}

cJSON *tuning_faults(struct db *db, int64_t id, struct error *error)
{
    /* The other columns come from the row that has the minimum. */
    cJSON *row = sql_row(db,
                         "SELECT count(*) AS count, min(number) AS trial,"
                         " parameters AS [parameters:json], status, cause"
                         " FROM tuning_trial WHERE tournament_id = ?1 AND status <> 'ok'",
                         ARGS(sql_int(id)));
    return sql_result(db, row, error);
}

bool tuning_store_step(struct db *db, int64_t id, int64_t games, const cJSON *beliefs,
                       struct error *error)
{
    return db_transact(db,
                       "INSERT OR IGNORE INTO tuning_step"
                       " SELECT ?1, ?2, ?3 FROM tuning WHERE tournament_id = ?1",
                       ARGS(sql_int(id), sql_int(games), sql_json(beliefs)), error);
}

bool tuning_store_effects(struct db *db, int64_t id, const cJSON *effects, struct error *error)
{
    return db_transact(db, "UPDATE tuning SET effects = ?2 WHERE tournament_id = ?1",
                       ARGS(sql_int(id), sql_json(effects)), error);
}

cJSON *tuning_steps(struct db *db, int64_t id, struct error *error)
{
    cJSON *rows = sql_rows(db,
                           "SELECT games, beliefs AS [beliefs:json] FROM tuning_step"
                           " WHERE tournament_id = ?1 ORDER BY games",
                           ARGS(sql_int(id)));
    return sql_result(db, rows, error);
}

bool tuning_set_comparison(struct db *db, int64_t id, int64_t comparison_id, struct error *error)
{
    return db_transact(db,
                       "UPDATE tuning SET comparison = (SELECT identity FROM tournament"
                       " WHERE id = ?2) WHERE tournament_id = ?1",
                       ARGS(sql_int(id), sql_int(comparison_id)), error);
}

char *tuning_of_comparison(struct db *db, int64_t comparison_id, struct error *error)
{
    char *name = sql_string(db,
                            "SELECT name FROM tuning JOIN tournament ON id = tournament_id"
                            " WHERE comparison = (SELECT identity FROM tournament WHERE id = ?1)",
                            ARGS(sql_int(comparison_id)));
    if (sql_ok(db, error))
        return name;
    free(name);
    return NULL;
}
