#include "db/queries/ladder_history.h"

#include "base/text.h"
#include "db/queries/game_rows.h"
#include "db/sqlite/sql.h"
#include "db/tables/ladders.h"

#include <stdlib.h>

#define IS_NOT_REMOVED                                                                             \
    "coalesce(player, -1) NOT IN (SELECT p.position FROM event_player p"                           \
    " JOIN entrant USING (tournament_id, version_id) WHERE tournament_id = ?1 AND withdrawn)"

enum { BOT, PLAYER, ENTRY };

static cJSON *add_line(struct db *db, int64_t ladder_id, sqlite3_stmt *row, cJSON *lines)
{
    bool is_house = sqlite3_column_type(row, PLAYER) == SQLITE_NULL;
    char *name =
        is_house ? alloc_text(sql_column_text(row, BOT))
                 : sql_string(db,
                              "SELECT name FROM event_player JOIN version ON id = version_id"
                              " WHERE tournament_id = ?1 AND position = ?2",
                              ARGS(sql_int(ladder_id), sql_int(sqlite3_column_int64(row, PLAYER))));
    cJSON *line = json_add_object(lines);
    json_set_text(line, "name", name);
    json_set_text(line, "bot", sql_column_text(row, BOT));
    cJSON_AddArrayToObject(line, "entries");
    free(name);
    return line;
}

cJSON *ladder_history_ratings(struct db *db, int64_t ladder_id)
{
    sqlite3_stmt *row = sql_query(
        db,
        "SELECT name, player,"
        " json_array(number, round(rating, 2), unixepoch(entered_at), unixepoch(retired_at))"
        " FROM ladder_entry e CROSS JOIN (SELECT version_id, games,"
        "  iif((SELECT seats FROM tournament WHERE id = ?1) = 1, 1.0 * score_sum / games,"
        "  analysis ->> '$.rating.value') AS rating FROM summary WHERE tournament_id = ?1"
        "  AND round = 1) USING (version_id) CROSS JOIN version v ON v.id = version_id"
        " WHERE tournament_id = ?1 AND rating NOT NULL AND (retired_at IS NULL OR games >= ?2)"
        " AND " IS_NOT_REMOVED " ORDER BY name, e.id",
        ARGS(sql_int(ladder_id), sql_int(LADDER_PLACEMENT_GAMES)));
    cJSON *lines = cJSON_CreateArray(), *line = NULL;
    while (sql_next(db, row)) {
        if (!line || !text_equal(json_text(line, "bot"), sql_column_text(row, BOT)))
            line = add_line(db, ladder_id, row, lines);
        /* It stays text, since cJSON is slow to print thousands of numbers. */
        cJSON_AddItemToArray(json_get(line, "entries"),
                             cJSON_CreateRaw(sql_column_text(row, ENTRY)));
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
                   " AS players, count(DISTINCT version_id) - count(*) FILTER"
                   " (WHERE retired_at IS NULL) AS retired_versions FROM ladder_entry"
                   " WHERE tournament_id = ?1 AND " IS_NOT_REMOVED,
                   ARGS(sql_int(ladder_id)));
}
