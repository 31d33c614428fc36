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

int64_t privacy_own_seats(struct db *db, int64_t game_id)
{
    if (!db->viewer.tournament_id)
        return 0;
    return sql_integer(db,
                       "SELECT sum(1 << seat) FROM result CROSS JOIN event_bot b USING (version_id)"
                       " WHERE game_id = ?1 AND b.tournament_id = ?2 AND position = ?3",
                       ARGS(sql_int(game_id), sql_int(db->viewer.tournament_id),
                            sql_int((int64_t)db->viewer.player)));
}

bool privacy_is_own(struct db *db, int64_t game_id, int64_t seat)
{
    return seat >= 0 && seat < RECORD_MAX_SEATS && (privacy_own_seats(db, game_id) >> seat & 1);
}

bool privacy_covers(struct db *db, int64_t game_id, int64_t seat)
{
    return db->hidden_cause
           && sql_integer(db,
                          "SELECT recipe ->> 'private' FROM result JOIN version ON id = version_id"
                          " WHERE game_id = ?1 AND seat = ?2",
                          ARGS(sql_int(game_id), sql_int(seat)))
           && !privacy_is_own(db, game_id, seat);
}

/* A fault in a person's game is that of a bot which they uploaded. */
void privacy_hide_cause(struct db *db, int64_t game_id, cJSON *player)
{
    int64_t seat = json_integer(player, "seat");
    if (*json_text(player, "warning") && privacy_covers(db, game_id, seat))
        json_set_text(player, "warning", db->hidden_cause);
    if (db->hidden_cause && *json_text(player, "cause")
        && sql_integer(db,
                       "SELECT kind = 'person' OR recipe ->> 'private' FROM result"
                       " JOIN version ON id = version_id WHERE game_id = ?1 AND seat = ?2",
                       ARGS(sql_int(game_id), sql_int(seat)))
        && !privacy_is_own(db, game_id, seat))
        json_set_text(player, "cause", db->hidden_cause);
}
