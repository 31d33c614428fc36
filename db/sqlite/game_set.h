/* A set of games and of seats in them, which a statement tests with is_chosen(game_id) or
 * is_chosen(game_id, seat). Both are true of everything while the connection has no set. */
#ifndef DB_SQLITE_GAME_SET_H
#define DB_SQLITE_GAME_SET_H

#include "db/sqlite/db.h"

struct game_set {
    int64_t first_id;
    size_t count;
    uint8_t *seats; /* for each id from the first, a bit for each seat; the owner frees it */
};

/* NULL if the id lies outside the set's span. */
uint8_t *game_set_seats(const struct game_set *set, int64_t game_id);
/* The set, which may be NULL, is borrowed. Returns the one before it. */
const struct game_set *db_choose_games(struct db *db, const struct game_set *set);
bool db_has_chosen_games(const struct db *db);

/* For db.c. Returns SQLite's code. */
int game_set_add_function(struct db *db);

#endif
