#include "db/sqlite/game_set.h"

#include "db/sqlite/connection.h"

#include <limits.h>

uint8_t *game_set_seats(const struct game_set *set, int64_t game_id)
{
    uint64_t at = (uint64_t)game_id - (uint64_t)set->first_id;
    return at < set->count ? &set->seats[at] : NULL;
}

const struct game_set *db_choose_games(struct db *db, const struct game_set *set)
{
    const struct game_set *before = db->chosen;
    db->chosen = set;
    return before;
}

bool db_has_chosen_games(const struct db *db)
{
    return db->chosen;
}

static void is_chosen(sqlite3_context *call, int count, sqlite3_value **values)
{
    const struct db *db = sqlite3_user_data(call);
    if (!db->chosen) {
        sqlite3_result_int(call, true);
        return;
    }
    const uint8_t *seats = game_set_seats(db->chosen, sqlite3_value_int64(values[0]));
    unsigned wanted = count > 1 ? 1U << (unsigned)sqlite3_value_int(values[1]) % CHAR_BIT : ~0U;
    sqlite3_result_int(call, seats && (*seats & wanted));
}

int game_set_add_function(struct db *db)
{
    int code = SQLITE_OK;
    for (int count = 1; count <= 2 && code == SQLITE_OK; count++)
        code = sqlite3_create_function(db->sqlite, "is_chosen", count,
                                       SQLITE_UTF8 | SQLITE_DIRECTONLY, db, is_chosen, NULL, NULL);
    return code;
}
