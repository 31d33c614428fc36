#include "privacy.h"

#include "connection.h"

bool privacy_covers(struct db *db, int64_t game_id, int64_t seat)
{
    return db->is_public
           && sql_integer(db,
                          "SELECT recipe ->> 'private' FROM result JOIN version ON id = version_id"
                          " WHERE game_id = ?1 AND seat = ?2",
                          ARGS(sql_int(game_id), sql_int(seat)));
}

void privacy_hide_cause(struct db *db, int64_t game_id, cJSON *player)
{
    if (*json_text(player, "cause") && privacy_covers(db, game_id, json_integer(player, "seat")))
        json_set_text(player, "cause", PRIVATE_CAUSE);
}
