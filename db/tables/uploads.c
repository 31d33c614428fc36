#include "db/tables/uploads.h"

#include "db/sqlite/sql.h"

#include <stdlib.h>

#define OF_PLAYER                                                                                  \
    " FROM event_bot JOIN version ON id = version_id WHERE tournament_id = ?1 AND position = ?2"

static char *free_bot_name(struct db *db, const struct new_version *version,
                           const struct strings *reserved)
{
    char *name = alloc_text(version->name);
    for (int number = 2; strings_contain(reserved, name)
                         || sql_integer(db, "SELECT 1 FROM version WHERE game = ?1 AND name = ?2",
                                        ARGS(sql_text(version->game), sql_text(name)));
         number++) {
        free(name);
        name = alloc_format("%s-%d", version->name, number);
    }
    return name;
}

static bool store_new(struct db *db, int64_t tournament_id, size_t player,
                      struct new_version version, const struct strings *reserved,
                      int64_t *version_id, struct error *error)
{
    struct sql_value tournament = sql_int(tournament_id), position = sql_int((int64_t)player);
    struct strings names = {0};
    sql_texts(db, "SELECT name" OF_PLAYER " LIMIT 1", ARGS(tournament, position), &names);
    if (names.count == 0)
        strings_adopt(&names, free_bot_name(db, &version, reserved));
    version.name = names.items[0];
    bool ok = versions_store(db, &version, version_id, error);
    if (ok)
        sql_run(db,
                "INSERT INTO event_bot (tournament_id, position, version_id) VALUES (?1, ?2, ?3)",
                ARGS(tournament, position, sql_int(*version_id)));
    strings_free(&names);
    return ok;
}

bool uploads_store(struct db *db, int64_t tournament_id, size_t player, struct new_version version,
                   const struct strings *reserved, int64_t *version_id, struct error *error)
{
    if (!db_begin(db, error))
        return false;
    *version_id = sql_integer(
        db, "SELECT id" OF_PLAYER " AND hash = ?3",
        ARGS(sql_int(tournament_id), sql_int((int64_t)player), sql_text(version.hash.hex)));
    bool ok =
        *version_id || store_new(db, tournament_id, player, version, reserved, version_id, error);
    return db_end(db, ok, error);
}

bool uploads_load_versions(struct db *db, int64_t tournament_id, size_t player,
                           struct uploaded_versions *versions, struct error *error)
{
    cJSON *rows =
        sql_rows(db,
                 "SELECT id, name, number, created_at,"
                 " (SELECT total(length(content)) FROM version_file JOIN file USING (hash)"
                 "  WHERE version_id = id) AS bytes" OF_PLAYER " ORDER BY number DESC",
                 ARGS(sql_int(tournament_id), sql_int((int64_t)player)));
    *versions = (struct uploaded_versions){
        .items = alloc_zeroed((size_t)cJSON_GetArraySize(rows), sizeof *versions->items)};
    for (const cJSON *row = rows->child; row; row = row->next) {
        struct uploaded_version *version = &versions->items[versions->count++];
        version->id = json_integer(row, "id");
        version->number = json_integer(row, "number");
        COPY_TEXT(version->name, row, "name");
        COPY_TEXT(version->created_at, row, "created_at");
        versions->stored_bytes += json_integer(row, "bytes");
    }
    cJSON_Delete(rows);
    return sql_ok(db, error);
}

cJSON *uploads_games(struct db *db, int64_t version_id, struct error *error)
{
    cJSON *rows =
        sql_rows(db,
                 "SELECT game_id, t.name AS tournament, score, status, cause, fault_turn, log,"
                 " (SELECT pruned FROM game WHERE id = game_id) AS [pruned:flag]"
                 " FROM result JOIN tournament t ON t.id = tournament_id"
                 " LEFT JOIN recording USING (game_id, seat)"
                 " WHERE version_id = ?1 AND game_id IN ("
                 "  SELECT max(game_id) FROM result WHERE version_id = ?1 UNION"
                 "  SELECT * FROM (SELECT game_id FROM result WHERE version_id = ?1"
                 "   AND status <> 'ok' ORDER BY game_id DESC LIMIT 5))"
                 " ORDER BY game_id DESC",
                 ARGS(sql_int(version_id)));
    return sql_result(db, rows, error);
}

const struct uploaded_version *uploaded_versions_find(const struct uploaded_versions *versions,
                                                      int64_t id)
{
    for (size_t i = 0; i < versions->count; i++)
        if (versions->items[i].id == id)
            return &versions->items[i];
    return NULL;
}
