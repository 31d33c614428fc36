#include "db/queries/ladder_results.h"

#include "db/sqlite/sql.h"
#include "db/tables/summaries.h"

#include <stdlib.h>

/* All of a ladder's games are in round 1. */
#define OF_VERSION " WHERE version_id = ?1 AND tournament_id = ?2 AND round = 1"
#define NEWEST_FIRST " ORDER BY seed_index DESC, game_id DESC"

/* No index has the losses, so the search for them must end somewhere. */
enum { RECENT_GAMES = 1000 };

cJSON *ladder_results_versions(struct db *db, int64_t ladder_id, size_t player)
{
    return sql_rows(
        db,
        "SELECT b.version_id, name AS bot, number AS version, created_at,"
        " coalesce(games, 0) AS games, coalesce(crashed + timeout + invalid, 0) AS faults,"
        " wins, draws, losses, place_sum / games AS mean_place,"
        " EXISTS (SELECT 1 FROM ladder_entry WHERE tournament_id = ?1"
        "  AND version_id = b.version_id) AS [was_entered:flag],"
        " EXISTS (SELECT 1 FROM ladder_entry WHERE tournament_id = ?1"
        "  AND version_id = b.version_id AND retired_at IS NULL) AS [is_playing:flag]"
        " FROM event_bot b CROSS JOIN version ON id = b.version_id"
        " LEFT JOIN summary s ON (s.tournament_id, round, s.version_id) = (?1, 1, b.version_id)"
        " WHERE b.tournament_id = ?1 AND position = ?2 ORDER BY number DESC",
        ARGS(sql_int(ladder_id), sql_int((int64_t)player)));
}

int64_t ladder_results_last_entered(struct db *db, int64_t ladder_id, size_t player)
{
    return sql_integer(db,
                       "SELECT version_id FROM event_bot CROSS JOIN ladder_entry"
                       " USING (tournament_id, version_id)"
                       " WHERE tournament_id = ?1 AND position = ?2 ORDER BY id DESC LIMIT 1",
                       ARGS(sql_int(ladder_id), sql_int((int64_t)player)));
}

/* A query for the games and the seats. */
static const char *choosing_sql(struct db *db, int64_t ladder_id, enum result_choice choice)
{
    if (choice == RESULTS_LATEST)
        return "SELECT game_id, seat FROM result INDEXED BY result_by_version" OF_VERSION
            NEWEST_FIRST;
    if (choice == RESULTS_FAULTY)
        return "SELECT game_id, seat FROM result INDEXED BY result_if_rare" OF_VERSION
               " AND status <> 'ok'" NEWEST_FIRST;
    struct sql_value ladder = sql_int(ladder_id);
    if (sql_integer(db, "SELECT seats > 1 FROM tournament WHERE id = ?1", ARGS(ladder)))
        return "SELECT game_id, seat FROM result INDEXED BY result_by_version" OF_VERSION
               " AND rank > 1 AND seed_index >= coalesce((SELECT seed_index FROM result" OF_VERSION
               "  ORDER BY seed_index DESC LIMIT 1 OFFSET ?3), 0)" NEWEST_FIRST;
    return sql_integer(db, "SELECT " SCORE_TO_COST("?1") " > 0", ARGS(ladder))
               ? "SELECT game_id, seat FROM result" OF_VERSION " ORDER BY score DESC, game_id DESC"
               : "SELECT game_id, seat FROM result" OF_VERSION " ORDER BY score, game_id";
}

static cJSON *describe_game(struct db *db, struct sql_value game, struct sql_value seat)
{
    cJSON *row = sql_row(db,
                         "SELECT id, played_at, turns, score, rank, outcome, status, cause,"
                         " fault_turn, warning, pruned AS [pruned:flag]"
                         " FROM game CROSS JOIN result ON game_id = id"
                         " WHERE id = ?1 AND seat = ?2",
                         ARGS(game, seat));
    if (row)
        json_set(row, "rivals",
                 sql_rows(db,
                          "SELECT name AS bot, number AS version, score, rank"
                          " FROM result CROSS JOIN version ON id = version_id"
                          " WHERE game_id = ?1 AND seat <> ?2 ORDER BY rank, seat",
                          ARGS(game, seat)));
    return row;
}

cJSON *ladder_results_games(struct db *db, int64_t ladder_id, int64_t version_id,
                            enum result_choice choice, int limit)
{
    char *sql = alloc_format("%s LIMIT ?4", choosing_sql(db, ladder_id, choice));
    sqlite3_stmt *query = sql_query(
        db, sql,
        ARGS(sql_int(version_id), sql_int(ladder_id), sql_int(RECENT_GAMES), sql_int(limit)));
    cJSON *rows = cJSON_CreateArray();
    while (sql_next(db, query))
        cJSON_AddItemToArray(rows, describe_game(db, sql_int(sqlite3_column_int64(query, 0)),
                                                 sql_int(sqlite3_column_int64(query, 1))));
    free(sql);
    return rows;
}

/* Only versions that were in play at some time since its first entry can have met it. */
#define EACH_MET                                                                                   \
    "SELECT version_id, player, is_playing, draws, iif(?2 < version_id, wins, losses) AS wins,"    \
    " iif(?2 < version_id, losses, wins) AS losses"                                                \
    " FROM (SELECT version_id, player, max(retired_at IS NULL) AS is_playing FROM ladder_entry"    \
    "  WHERE tournament_id = ?1 AND (retired_at IS NULL OR retired_at >= (SELECT min(entered_at)"  \
    "   FROM ladder_entry WHERE tournament_id = ?1 AND version_id = ?2)) GROUP BY version_id)"     \
    " CROSS JOIN pairing ON (tournament_id, first_id, second_id)"                                  \
    "  = (?1, min(?2, version_id), max(?2, version_id))"

cJSON *ladder_results_by_rival(struct db *db, int64_t ladder_id, int64_t version_id)
{
    return sql_rows(db,
                    "SELECT name AS bot, iif(is_playing, version_id, NULL) AS playing_id,"
                    " sum(wins) AS wins, sum(draws) AS draws, sum(losses) AS losses"
                    " FROM (" EACH_MET ") CROSS JOIN version ON id = version_id"
                    " WHERE is_playing OR player NOT NULL GROUP BY 1, 2",
                    ARGS(sql_int(ladder_id), sql_int(version_id)));
}
