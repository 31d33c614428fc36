/* Where they can, these queries ask only for columns that the index holds: a visit to each row
 * would take several times as long. */
#include "db/queries/scores.h"

#include "base/text.h"
#include "db/sqlite/sql.h"
#include "db/tables/summaries.h"

#define OF_VERSION " WHERE version_id = ?1 AND r.tournament_id = ?2"

/* It steps to the first row at once, so that another cursor with the same SQL gets a statement of
 * its own. */
static struct score_cursor open_cursor(struct db *db, const char *sql, const struct sql_value *args)
{
    sqlite3_stmt *row = sql_query(db, sql, args);
    if (!sql_next(db, row))
        return (struct score_cursor){0};
    return (struct score_cursor){db, row, .has_games = sqlite3_column_count(row) > 2};
}

struct score_cursor scores_summarised(struct db *db, int64_t tournament_id, int64_t version_id,
                                      int round)
{
    return open_cursor(
        db,
        "SELECT seed_index, score FROM result"
        " WHERE version_id = ?1 AND tournament_id = ?2 AND round = ?3 AND " RESULT_COUNTS,
        ARGS(sql_int(version_id), sql_int(tournament_id), sql_int(round)));
}

struct score_cursor scores_by_seed_index(struct db *db, int64_t tournament_id, int64_t version_id)
{
    return open_cursor(db,
                       "SELECT seed_index, score, game_id, round"
                       " FROM result r INDEXED BY result_by_version" OF_VERSION,
                       ARGS(sql_int(version_id), sql_int(tournament_id)));
}

struct score_cursor scores_by_seed_value(struct db *db, int64_t tournament_id, int64_t version_id)
{
    struct score_cursor cursor = open_cursor(
        db,
        "SELECT seed, score, game_id, 0 FROM result r CROSS JOIN game ON id = game_id" OF_VERSION,
        ARGS(sql_int(version_id), sql_int(tournament_id)));
    cursor.has_seed_values = true;
    return cursor;
}

bool scores_next(struct score_cursor *cursor, struct game_score *game)
{
    bool found = false;
    while (!found && cursor->row) {
        sqlite3_stmt *row = cursor->row;
        uint64_t seed = (uint64_t)sqlite3_column_int64(row, 0);
        found = !cursor->has_seed_values || text_to_seed(sql_column_text(row, 0), &seed);
        *game = (struct game_score){.seed = (int64_t)seed, .score = sqlite3_column_int64(row, 1)};
        if (cursor->has_games) {
            game->game_id = sqlite3_column_int64(row, 2);
            game->round = sqlite3_column_int64(row, 3);
        }
        cursor->row = sql_next(cursor->db, row) ? row : NULL;
    }
    return found;
}
