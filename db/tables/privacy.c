#include "db/tables/privacy.h"

#include "db/sqlite/connection.h"

bool privacy_applies(const struct db *db)
{
    return db->hidden_cause;
}

bool privacy_has_version(struct db *db, int64_t version_id)
{
    return sql_integer(db,
                       "SELECT kind = 'person' OR recipe ->> 'private' FROM version WHERE id = ?1",
                       ARGS(sql_int(version_id)));
}

bool privacy_covers(struct db *db, int64_t game_id, int64_t seat)
{
    return db->hidden_cause
           && sql_integer(db,
                          "SELECT recipe ->> 'private' FROM result JOIN version ON id = version_id"
                          " WHERE game_id = ?1 AND seat = ?2",
                          ARGS(sql_int(game_id), sql_int(seat)));
}

/* A fault in a person's game is that of a bot which they uploaded. */
void privacy_hide_cause(struct db *db, int64_t game_id, cJSON *player)
{
    if (*json_text(player, "warning") && privacy_covers(db, game_id, json_integer(player, "seat")))
        json_set_text(player, "warning", db->hidden_cause);
    if (db->hidden_cause && *json_text(player, "cause")
        && sql_integer(db,
                       "SELECT kind = 'person' OR recipe ->> 'private' FROM result"
                       " JOIN version ON id = version_id WHERE game_id = ?1 AND seat = ?2",
                       ARGS(sql_int(game_id), sql_int(json_integer(player, "seat")))))
        json_set_text(player, "cause", db->hidden_cause);
}
