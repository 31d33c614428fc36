#include "db/queries/seated_games.h"

#include "base/compare.h"
#include "db/sqlite/sql.h"

#include <string.h>

enum { ROUND, SEED_INDEX, SEED, GAME_ID, SEAT, VERSION, SCORE, RANK, HAS_FAULT };

#define SEAT_COLUMNS ", g.id, seat, version_id, score, rank, status <> 'ok'"
#define OF_GAMES " FROM game g CROSS JOIN result r ON r.game_id = g.id WHERE "
#define OF_VERSION                                                                                 \
    "g.id IN (SELECT game_id FROM result WHERE tournament_id = ?1 AND version_id = ?2)"

static void step(struct seed_cursor *cursor)
{
    if (!sql_next(cursor->db, cursor->row)) {
        cursor->row = NULL;
        return;
    }
    cursor->next.round = sqlite3_column_int64(cursor->row, ROUND);
    cursor->next.index = sqlite3_column_int64(cursor->row, SEED_INDEX);
    const char *value = sql_column_text(cursor->row, SEED);
    if (*value)
        snprintf(cursor->next.value, sizeof cursor->next.value, "%s", value);
}

/* It steps at once, so that another cursor with the same SQL gets a statement of its own. */
static struct seed_cursor open_cursor(struct db *db, const char *sql, const struct sql_value *args)
{
    struct seed_cursor cursor = {.db = db, .row = sql_query(db, sql, args)};
    step(&cursor);
    return cursor;
}

struct seed_cursor seated_games_from(struct db *db, int64_t tournament_id, int64_t seed_index)
{
    return open_cursor(db,
                       "SELECT g.round, g.seed_index, NULL" SEAT_COLUMNS OF_GAMES
                       "g.tournament_id = ?1 AND g.round = 1 AND g.seed_index >= ?2"
                       " ORDER BY g.seed_index, g.id",
                       ARGS(sql_int(tournament_id), sql_int(seed_index)));
}

struct seed_cursor seated_games_of(struct db *db, int64_t tournament_id, int64_t version_id,
                                   bool by_value)
{
    return open_cursor(db,
                       by_value
                           ? "SELECT 0, 0, seed" SEAT_COLUMNS OF_GAMES OF_VERSION
                             " AND seed IS NOT NULL ORDER BY seed, g.id"
                           : "SELECT g.round, g.seed_index, NULL" SEAT_COLUMNS OF_GAMES OF_VERSION
                             " ORDER BY g.round, g.seed_index, g.id",
                       ARGS(sql_int(tournament_id), sql_int(version_id)));
}

int seed_key_compare(const struct seed_key *one, const struct seed_key *other)
{
    int order = COMPARE(one->round, other->round);
    order = order ? order : COMPARE(one->index, other->index);
    return order ? order : strcmp(one->value, other->value);
}

static void read_seat(sqlite3_stmt *row, struct seated_game *game)
{
    int64_t seat = sqlite3_column_int64(row, SEAT);
    if (seat >= 0 && seat < RECORD_MAX_SEATS)
        game->seats[seat] = (struct seat_result){
            .version_id = sqlite3_column_int64(row, VERSION),
            .score = sqlite3_column_int64(row, SCORE),
            .rank = sqlite3_column_int(row, RANK),
            .has_fault = sqlite3_column_int(row, HAS_FAULT),
        };
}

void seated_games_read(struct seed_cursor *cursor, struct seated_games *games)
{
    struct seed_key seed = cursor->next;
    struct seated_game *game = NULL;
    for (; cursor->row && seed_key_compare(&seed, &cursor->next) == 0; step(cursor)) {
        int64_t id = sqlite3_column_int64(cursor->row, GAME_ID);
        if (!game || game->id != id) {
            games->items = alloc_grow(games->items, games->count, sizeof *game);
            game = &games->items[games->count++];
            *game = (struct seated_game){.id = id};
        }
        read_seat(cursor->row, game);
    }
}

void seated_games_close(struct seed_cursor *cursor)
{
    sql_done(cursor->row);
    cursor->row = NULL;
}
