#include "db/queries/totals.h"

#include "db/queries/ladder_versions.h"
#include "db/sqlite/sql.h"
#include "db/tables/summaries.h"

#include <stdlib.h>

#define COUNTS "penalties AS [penalties:json], measures AS [measures:json]"
#define IS_LISTED "tournament_id = ?1 AND NOT withdrawn AND " IS_SELECTED_VERSION

cJSON *totals_rows(struct db *db, int64_t tournament_id, const cJSON *besides)
{
    return sql_rows(
        db,
        "SELECT NULL AS rank, name AS bot, number AS version, total(games) AS games,"
        " NULL AS rating, NULL AS low, NULL AS high, parameters, FALSE AS [close_to_next:flag],"
        " total(wins) AS wins, total(draws) AS draws, total(losses) AS losses,"
        " total(crashed + timeout + invalid) AS faults,"
        " total(crashed + timeout + invalid) / sum(games) AS fault_rate,"
        " json_object('crashed', total(crashed), 'timeout', total(timeout),"
        "  'invalid', total(invalid)) AS [faults_by_status:json],"
        /* In whole hundredths, since versions of SQLite differ on round(9.965, 2). */
        " round(round(100 * total(think_sum_us)) / sum(games)) / 100 AS think_mean_us,"
        " max(think_worst_us) AS think_worst_us, '{}' AS [penalties:json], '{}' AS [measures:json],"
        " id AS version_id, total(place_sum) / sum(games) AS mean_place"
        " FROM entrant JOIN version ON id = version_id"
        " LEFT JOIN summary USING (tournament_id, version_id)"
        " WHERE " IS_LISTED " GROUP BY version_id ORDER BY version_id",
        ARGS(sql_int(tournament_id), sql_json(besides)));
}

struct round_totals round_totals_read(struct db *db, int64_t tournament_id, bool with_analysis,
                                      const cJSON *besides)
{
    sqlite3_stmt *row =
        sql_query(db,
                  "SELECT round, version_id, games, 1.0 * score_sum / games AS mean, score_spread,"
                  " penalties, measures, iif(?3, coalesce(analysis, '{}'), '{}'),"
                  " rank() OVER (ORDER BY name, number)"
                  " FROM summary JOIN entrant USING (tournament_id, version_id)"
                  " JOIN version ON id = version_id WHERE " IS_LISTED
                  " ORDER BY round, mean * " SCORE_TO_COST("?1") ", name, number",
                  ARGS(sql_int(tournament_id), sql_json(besides), sql_int(with_analysis)));
    struct round_totals totals = {0};
    while (sql_next(db, row)) {
        totals.items = alloc_grow(totals.items, totals.count, sizeof *totals.items);
        totals.items[totals.count++] = (struct round_total){
            .round = sqlite3_column_int(row, 0),
            .version_id = sqlite3_column_int64(row, 1),
            .scores = {sqlite3_column_int64(row, 2), sqlite3_column_double(row, 3),
                       sqlite3_column_double(row, 4)},
            .penalties = sql_column_object(row, 5),
            .measures = sql_column_object(row, 6),
            .analysis = sql_column_object(row, 7),
            .name_order = sqlite3_column_int64(row, 8),
        };
    }
    return totals;
}

void round_totals_free(struct round_totals *totals)
{
    for (size_t i = 0; i < totals->count; i++) {
        cJSON_Delete(totals->items[i].penalties);
        cJSON_Delete(totals->items[i].measures);
        cJSON_Delete(totals->items[i].analysis);
    }
    free(totals->items);
}

bool totals_analysed_or_growing(struct db *db, int64_t tournament_id, int64_t games, int within_s)
{
    return sql_integer(db,
                       "SELECT analysed OR games > ?2 AND unixepoch() - unixepoch(updated_at) < ?3"
                       " FROM tournament WHERE id = ?1",
                       ARGS(sql_int(tournament_id), sql_int(games), sql_int(within_s)));
}

bool totals_leave_out_duels(struct db *db, int64_t tournament_id)
{
    return sql_integer(db,
                       "SELECT 1 FROM tournament CROSS JOIN entrant ON tournament_id = id"
                       " WHERE ?1 IN (0, id) AND " LEAVES_OUT_DUELS,
                       ARGS(sql_int(tournament_id)));
}

void totals_each_pairing(struct db *db, int64_t tournament_id,
                         void (*take)(void *context, struct pairing), void *context)
{
    sqlite3_stmt *row = sql_query(db,
                                  "SELECT first_id, second_id, wins + draws / 2.0,"
                                  " losses + draws / 2.0, lead_squares FROM pairing"
                                  " WHERE tournament_id = ?1",
                                  ARGS(sql_int(tournament_id)));
    while (sql_next(db, row))
        take(context, (struct pairing){sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1),
                                       sqlite3_column_double(row, 2), sqlite3_column_double(row, 3),
                                       sqlite3_column_double(row, 4)});
}

void totals_each_rank(struct db *db, int64_t tournament_id, int64_t first_seed_index,
                      void (*take)(void *context, struct seat_rank), void *context)
{
    sqlite3_stmt *row =
        sql_query(db,
                  "SELECT id, g.seed_index, version_id, rank"
                  " FROM game g CROSS JOIN result ON game_id = id"
                  " WHERE g.tournament_id = ?1 AND g.round = 1 AND g.seed_index >= ?2"
                  " AND is_chosen(g.id) ORDER BY g.seed_index, id",
                  ARGS(sql_int(tournament_id), sql_int(first_seed_index)));
    while (sql_next(db, row))
        take(context, (struct seat_rank){sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1),
                                         sqlite3_column_int64(row, 2), sqlite3_column_int(row, 3)});
}

cJSON *totals_of_duels(struct db *db, int64_t tournament_id, int64_t version_id,
                       int64_t opponent_id)
{
    cJSON *row = sql_row(db,
                         "SELECT json_array(sum(iif(?2 < ?3, wins, losses)), sum(draws),"
                         " sum(iif(?2 < ?3, losses, wins))) AS [results:json] FROM pairing"
                         " WHERE tournament_id = ?1 AND first_id = min(?2, ?3)"
                         " AND second_id = max(?2, ?3) HAVING count(*) > 0",
                         ARGS(sql_int(tournament_id), sql_int(version_id), sql_int(opponent_id)));
    cJSON *results = cJSON_DetachItemFromObjectCaseSensitive(row, "results");
    cJSON_Delete(row);
    return results;
}

cJSON *totals_of_game(struct db *db, int64_t game_id)
{
    return sql_row(db, "SELECT " COUNTS " FROM result WHERE game_id = ?1", ARGS(sql_int(game_id)));
}

cJSON *totals_of_finalist(struct db *db, const char *tournament, int64_t version_id, int64_t games)
{
    return sql_row(db,
                   "SELECT " COUNTS " FROM tournament JOIN summary s ON tournament_id = id"
                   " WHERE name = ?1 AND version_id = ?2 AND s.games = ?3",
                   ARGS(sql_text(tournament), sql_int(version_id), sql_int(games)));
}

struct remote_total totals_of_remote(struct db *db, int64_t tournament_id, int64_t version_id)
{
    cJSON *row =
        sql_row(db,
                "SELECT total(turns) AS ticks, total(score) AS points,"
                " max(iif(first_turn = 0, measures ->> 'start_level', NULL)) AS start_level,"
                " total(score_worked_out) > 0 AS [score_worked_out:flag],"
                " total(measures ->> 'unscored') < total(turns) AS [has_score:flag]"
                " FROM result r JOIN game ON id = game_id"
                " WHERE version_id = ?1 AND r.tournament_id = ?2",
                ARGS(sql_int(version_id), sql_int(tournament_id)));
    struct remote_total total = {json_integer(row, "ticks"), json_number(row, "points"),
                                 json_number_or_nan(row, "start_level"),
                                 json_flag(row, "score_worked_out"), json_flag(row, "has_score")};
    cJSON_Delete(row);
    return total;
}

int64_t totals_points_within(struct db *db, int64_t tournament_id, int64_t version_id,
                             int64_t ticks)
{
    return sql_integer(db,
                       "SELECT sum(iif(first_turn + turns <= ?3, score,"
                       "  (SELECT scores ->> (?3 - first_turn) FROM recording WHERE game_id = id)))"
                       " FROM result r JOIN game ON id = game_id"
                       " WHERE version_id = ?1 AND r.tournament_id = ?2 AND first_turn < ?3",
                       ARGS(sql_int(version_id), sql_int(tournament_id), sql_int(ticks)));
}
