#include "db/queries/ladder_history.h"

#include "base/text.h"
#include "db/queries/game_rows.h"
#include "db/sqlite/sql.h"
#include "db/tables/ladders.h"

/* `person` is the entrant behind an entry `e`, and is all NULL for a house bot. */
#define JOIN_PERSON                                                                                \
    " LEFT JOIN event_player p ON p.tournament_id = ?1 AND p.position = e.player"                  \
    " LEFT JOIN entrant person ON person.tournament_id = ?1 AND person.version_id = p.version_id"

enum { NAME, BOT, VERSION, RATING, FROM, UNTIL };

static cJSON *read_entry(sqlite3_stmt *row)
{
    cJSON *entry = cJSON_CreateArray();
    for (int column = VERSION; column <= UNTIL; column++)
        cJSON_AddItemToArray(entry, sqlite3_column_type(row, column) == SQLITE_NULL
                                        ? cJSON_CreateNull()
                                        : cJSON_CreateNumber(sqlite3_column_double(row, column)));
    return entry;
}

cJSON *ladder_history_ratings(struct db *db, int64_t ladder_id)
{
    sqlite3_stmt *row = sql_query(
        db,
        "SELECT coalesce((SELECT name FROM version WHERE id = p.version_id), v.name), v.name,"
        " v.number, round(iif((SELECT seats FROM tournament WHERE id = ?1) = 1,"
        "  1.0 * score_sum / games, analysis ->> '$.rating.value'), 2) AS rating,"
        " unixepoch(entered_at), unixepoch(retired_at) FROM ladder_entry e"
        " CROSS JOIN summary s ON s.tournament_id = ?1 AND round = 1 AND s.version_id = e.version_id"
        " CROSS JOIN version v ON v.id = e.version_id" JOIN_PERSON
        " WHERE e.tournament_id = ?1 AND person.withdrawn IS NOT TRUE"
        " AND (retired_at IS NULL OR games >= ?2) ORDER BY v.name, e.id",
        ARGS(sql_int(ladder_id), sql_int(LADDER_PLACEMENT_GAMES)));
    cJSON *lines = cJSON_CreateArray(), *line = NULL;
    while (sql_next(db, row)) {
        if (sqlite3_column_type(row, RATING) == SQLITE_NULL)
            continue;
        if (!line || !text_equal(json_text(line, "bot"), sql_column_text(row, BOT))) {
            line = json_add_object(lines);
            json_set_text(line, "name", sql_column_text(row, NAME));
            json_set_text(line, "bot", sql_column_text(row, BOT));
            cJSON_AddArrayToObject(line, "entries");
        }
        cJSON_AddItemToArray(json_get(line, "entries"), read_entry(row));
    }
    return lines;
}

cJSON *ladder_history_games(struct db *db, int64_t ladder_id, int limit)
{
    sqlite3_stmt *row = sql_query(db,
                                  "SELECT id, played_at FROM game WHERE tournament_id = ?1"
                                  " ORDER BY round DESC, seed_index DESC, id DESC LIMIT ?2",
                                  ARGS(sql_int(ladder_id), sql_int(limit)));
    cJSON *games = cJSON_CreateArray();
    while (sql_next(db, row)) {
        cJSON *game = game_row(db, sqlite3_column_int64(row, 0));
        if (!game)
            continue;
        json_set_text(game, "played_at", sql_column_text(row, 1));
        cJSON_AddItemToArray(games, game);
    }
    return games;
}

cJSON *ladder_history_counts(struct db *db, int64_t ladder_id)
{
    return sql_row(db,
                   "SELECT (SELECT count(*) FROM event_player JOIN entrant"
                   "  USING (tournament_id, version_id) WHERE tournament_id = ?1 AND NOT withdrawn)"
                   " AS players, count(DISTINCT e.version_id) - count(*) FILTER"
                   " (WHERE retired_at IS NULL) AS retired_versions FROM ladder_entry e" JOIN_PERSON
                   " WHERE e.tournament_id = ?1 AND person.withdrawn IS NOT TRUE",
                   ARGS(sql_int(ladder_id)));
}
