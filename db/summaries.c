#include "summaries.h"

#include "estimate.h"
#include "sql.h"

/* Writes the sums of the summary's counts under `key` and a game's. */
static void write_sums(struct buffer *out, const cJSON *summary, const char *key,
                       const cJSON *counts)
{
    cJSON *sums = json_get(summary, key);
    if (!cJSON_IsObject(sums)) {
        json_write(out, counts);
        return;
    }
    json_add_numbers(sums, counts);
    json_write(out, sums);
}

static double spread_with(const cJSON *summary, int64_t score)
{
    struct moments scores = {.count = json_integer(summary, "games"),
                             .squares = json_number(summary, "score_spread")};
    if (scores.count > 0)
        scores.mean = json_number(summary, "score_sum") / (double)scores.count;
    moments_add(&scores, (double)score);
    return scores.squares;
}

static void add_player(struct db *db, const struct game_record *record, int seat)
{
    const struct seat_record *player = &record->players[seat];
    struct sql_value tournament = sql_int(record->tournament_id), round = sql_int(record->round);
    cJSON *before = sql_row(db,
                            "SELECT games, score_sum, score_spread, penalties AS [penalties:json],"
                            " measures AS [measures:json] FROM summary"
                            " WHERE tournament_id = ?1 AND round = ?2 AND version_id = ?3",
                            ARGS(tournament, round, sql_int(player->version_id)));
    if (!before)
        sql_run(db, "INSERT INTO summary (tournament_id, round, version_id) VALUES (?1, ?2, ?3)",
                ARGS(tournament, round, sql_int(player->version_id)));
    struct buffer penalties = {0}, measures = {0};
    write_sums(&penalties, before, "penalties", player->penalties);
    write_sums(&measures, before, "measures", player->measures);
    sql_run(db,
            "UPDATE summary SET games = games + 1, score_sum = score_sum + ?4, score_spread = ?5,"
            " wins = wins + (?4 > ?6 IS TRUE), draws = draws + (?4 IS ?6),"
            " losses = losses + (?4 < ?6 IS TRUE), crashed = crashed + (?7 = 'crashed'),"
            " timeout = timeout + (?7 = 'timeout'), invalid = invalid + (?7 = 'invalid'),"
            " penalties = ?8, measures = ?9, think_sum_us = think_sum_us + round(?10, 2),"
            " think_worst_us = max(think_worst_us, ?11)"
            " WHERE tournament_id = ?1 AND round = ?2 AND version_id = ?3",
            ARGS(tournament, round, sql_int(player->version_id), sql_int(player->score),
                 sql_real(spread_with(before, player->score)),
                 record->seats == 2 ? sql_int(record->players[1 - seat].score) : sql_null(),
                 sql_text(player->status), sql_text(penalties.bytes), sql_text(measures.bytes),
                 sql_real(player->think_mean_us), sql_int(player->think_worst_us)));
    buffer_free(&penalties);
    buffer_free(&measures);
    cJSON_Delete(before);
}

/* A pair of games counts when the later of the two is added. */
static void add_pair(struct db *db, const struct game_record *record)
{
    int64_t seat_0 = record->players[0].version_id, seat_1 = record->players[1].version_id;
    sql_run(
        db,
        "INSERT INTO pairing (tournament_id, round, first_id, second_id, wins, draws, losses,"
        " score_margin)"
        " SELECT ?1, ?2, min(?4, ?5), max(?4, ?5), (one > 0) + (two > 0), (one = 0) + (two = 0),"
        " (one < 0) + (two < 0), one + two"
        " FROM (SELECT sign(?5 - ?4) * ?6 AS one, sign(?5 - ?4) * (b.score - a.score) AS two"
        "  FROM game JOIN result a ON a.game_id = id AND a.seat = 0"
        "  JOIN result b ON b.game_id = id AND b.seat = 1"
        "  WHERE game.tournament_id = ?1 AND game.round = ?2 AND seed = ?3"
        "  AND lineup = ?5 || ',' || ?4 AND id < ?7)"
        " WHERE TRUE ON CONFLICT DO UPDATE SET wins = wins + excluded.wins,"
        " draws = draws + excluded.draws, losses = losses + excluded.losses,"
        " score_margin = score_margin + excluded.score_margin",
        ARGS(sql_int(record->tournament_id), sql_int(record->round), sql_text(record->seed),
             sql_int(seat_0), sql_int(seat_1),
             sql_int(record->players[0].score - record->players[1].score), sql_int(record->id)));
}

static bool is_left_out(struct db *db, const struct game_record *record)
{
    return record->seats == 2
           && sql_integer(db,
                          "SELECT 1 FROM tournament JOIN entrant ON tournament_id = id"
                          " WHERE id = ?1 AND format <> 'knockout' AND version_id IN (?2, ?3)"
                          " AND withdrawn",
                          ARGS(sql_int(record->tournament_id),
                               sql_int(record->players[0].version_id),
                               sql_int(record->players[1].version_id)));
}

void summaries_add(struct db *db, const struct game_record *record)
{
    if (is_left_out(db, record))
        return;
    for (int seat = 0; seat < record->seats; seat++)
        add_player(db, record, seat);
    if (record->seats == 2)
        add_pair(db, record);
}

void summaries_rebuild(struct db *db, int64_t tournament_id)
{
    const struct sql_value *tournament = ARGS(sql_int(tournament_id));
    sql_run(db, "DELETE FROM summary WHERE tournament_id = ?1", tournament);
    sql_run(db, "DELETE FROM pairing WHERE tournament_id = ?1", tournament);
    sql_run(db, "UPDATE tournament SET analysed = 0 WHERE id = ?1", tournament);
    sqlite3_stmt *ids = sql_query(db, "SELECT id FROM game WHERE tournament_id = ?1", tournament);
    while (sql_next(db, ids)) {
        struct game_record record;
        if (results_read_outline(db, sqlite3_column_int64(ids, 0), &record))
            summaries_add(db, &record);
        game_record_free(&record);
    }
}
