#include "db/tables/referees.h"

#include "db/sqlite/sql.h"

cJSON *referees_list(struct db *db, const char *name, struct error *error)
{
    cJSON *rows = sql_rows(db,
                           "SELECT name, traits AS [traits:json], command AS [command:json]"
                           " FROM referee WHERE ?1 IS NULL OR name = ?1 ORDER BY name",
                           ARGS(sql_text(name)));
    return sql_result(db, rows, error);
}

bool referees_save(struct db *db, const char *name, const cJSON *traits, const cJSON *command,
                   struct error *error)
{
    return db_transact(db, "REPLACE INTO referee (name, traits, command) VALUES (?1, ?2, ?3)",
                       ARGS(sql_text(name), sql_json(traits), sql_json(command)), error);
}

bool referees_remove(struct db *db, const char *name, struct error *error)
{
    return db_transact(db, "DELETE FROM referee WHERE name = ?1", ARGS(sql_text(name)), error);
}

bool referees_game_names(struct db *db, struct strings *names, struct error *error)
{
    sql_texts(db,
              "SELECT name FROM referee"
              " UNION SELECT game FROM version WHERE game NOT LIKE 'player %'",
              NO_ARGS, names);
    return sql_ok(db, error);
}
