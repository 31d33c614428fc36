#include "db/queries/game_rows.h"

#include "base/text.h"
#include "db/queries/attribute_columns.h"
#include "db/sqlite/sql.h"
#include "db/tables/attributes.h"
#include "db/tables/privacy.h"
#include "db/tables/summaries.h"

enum { PAGE_GAMES = 500 };

cJSON *game_row(struct db *db, int64_t id)
{
    cJSON *row =
        sql_row(db,
                "SELECT id, seed, round, turns, source, partial AS [partial:flag],"
                " confined AS [confined:flag], pruned AS [pruned:flag] FROM game WHERE id = ?1",
                ARGS(sql_int(id)));
    if (row)
        json_set(
            row, "players",
            sql_rows(db,
                     "SELECT name AS bot, number AS version, score, status,"
                     " penalties AS [penalties:json], seat, outcome, cause, fault_turn,"
                     " measures AS [measures:json], think_mean_us, think_worst_us,"
                     " peak_memory_kb, parameters, kind,"
                     " score_worked_out AS [score_worked_out:flag], wait_mean_us, warning, rank"
                     " FROM result JOIN version ON id = version_id"
                     " WHERE game_id = ?1 ORDER BY seat",
                     ARGS(sql_int(id))));
    cJSON *player, *players = json_get(row, "players");
    cJSON_ArrayForEach (player, players)
        privacy_hide_cause(db, id, player);
    if (row)
        attributes_add_to_row(db, id, row);
    return row;
}

cJSON *game_rows_next(struct db *db, int64_t tournament_id, struct game_cursor *cursor,
                      struct error *error)
{
    if (!db_begin(db, error))
        return NULL;
    sqlite3_stmt *query = sql_query(
        db,
        "SELECT id, round, seed_index FROM game g"
        " WHERE tournament_id = ?1 AND (round, seed_index) >= (?2, ?3)"
        " ORDER BY round, seed_index, (SELECT group_concat(format('%06d', position))"
        "  FROM result r CROSS JOIN entrant USING (tournament_id, version_id) WHERE game_id = g.id)",
        ARGS(sql_int(tournament_id), sql_int(cursor->round), sql_int(cursor->seed_index)));
    cJSON *rows = cJSON_CreateArray();
    for (int count = 0; sql_next(db, query); count++) {
        struct game_cursor after = {sqlite3_column_int64(query, 1),
                                    sqlite3_column_int64(query, 2) + 1};
        /* A page ends between two seeds, where the cursor can point. */
        if (count >= PAGE_GAMES
            && (after.round != cursor->round || after.seed_index != cursor->seed_index))
            break;
        *cursor = after;
        cJSON_AddItemToArray(rows, game_row(db, sqlite3_column_int64(query, 0)));
    }
    sql_done(query);
    return db_end_with(db, rows, error);
}

/* `pruned` is left out, since it would move the columns that scripts know. */
static void copy_members(cJSON *to, const cJSON *from)
{
    for (const cJSON *member = from->child; member; member = member->next)
        if (!cJSON_IsArray(member) && !text_equal(member->string, "attributes")
            && !text_equal(member->string, "pruned"))
            cJSON_AddItemToObject(to, member->string, cJSON_Duplicate(member, true));
}

cJSON *game_rows_by_player(cJSON *games, const struct strings *attributes)
{
    cJSON *rows = cJSON_CreateArray();
    for (cJSON *game = games->child; game; game = game->next) {
        cJSON_DeleteItemFromObjectCaseSensitive(game, "seat"); /* each player has its own */
        const cJSON *player, *players = json_get(game, "players");
        cJSON_ArrayForEach (player, players) {
            cJSON *row = json_add_object(rows);
            copy_members(row, game);
            copy_members(row, player);
            json_set(row, "attributes", attributes_of_player(game, player, attributes));
        }
    }
    cJSON_Delete(games);
    return rows;
}

cJSON *game_rows_first_fault(struct db *db, int64_t tournament_id, int64_t version_id,
                             struct error *error)
{
    cJSON *row = sql_row(db,
                         "SELECT game_id AS game, seat, outcome IS NOT NULL AS [duel:flag], status,"
                         " cause, fault_turn, kind = 'person' AS [by_person:flag],"
                         " (SELECT pruned FROM game WHERE id = game_id) AS [pruned:flag]"
                         " FROM result JOIN version ON id = version_id"
                         " WHERE version_id = ?1 AND tournament_id = ?2 AND status <> 'ok'"
                         " AND " RESULT_COUNTS " ORDER BY round, seed_index",
                         ARGS(sql_int(version_id), sql_int(tournament_id)));
    privacy_hide_cause(db, json_integer(row, "game"), row);
    return sql_result(db, row ? row : cJSON_CreateObject(), error);
}

cJSON *game_rows_first_warning(struct db *db, int64_t tournament_id, int64_t version_id,
                               struct error *error)
{
    cJSON *row =
        sql_row(db,
                "SELECT game_id AS game, seat, warning FROM result INDEXED BY result_if_warned"
                " WHERE version_id = ?1 AND tournament_id = ?2 AND warning IS NOT NULL"
                " AND is_chosen(game_id)"
                " ORDER BY round, seed_index",
                ARGS(sql_int(version_id), sql_int(tournament_id)));
    privacy_hide_cause(db, json_integer(row, "game"), row);
    return sql_result(db, row ? row : cJSON_CreateObject(), error);
}
