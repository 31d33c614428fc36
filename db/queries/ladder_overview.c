#include "db/queries/ladder_overview.h"

#include "db/sqlite/sql.h"

cJSON *ladder_overview(struct db *db, int64_t ladder_id, int most_retired, struct error *error)
{
    cJSON *row = sql_row(db,
                         "SELECT games, iif(games, updated_at, NULL) AS last_game_at,"
                         " public_attributes AS [public_attributes:flag]"
                         " FROM tournament WHERE id = ?1",
                         ARGS(sql_int(ladder_id)));
    if (!row)
        row = cJSON_CreateObject();
    json_set(row, "retired_house_bots",
             sql_rows(db,
                      "SELECT version_id, name AS bot, number AS version, parameters"
                      " FROM ladder_entry e JOIN version v ON v.id = version_id"
                      " WHERE tournament_id = ?1 AND player IS NULL GROUP BY version_id"
                      " HAVING count(retired_at) = count(*) ORDER BY max(e.id) DESC LIMIT ?2",
                      ARGS(sql_int(ladder_id), sql_int(most_retired))));
    return sql_result(db, row, error);
}
