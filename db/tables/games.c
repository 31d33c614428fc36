#include "db/tables/games.h"

#include "base/compression.h"
#include "db/sqlite/sql.h"
#include "db/tables/attributes.h"
#include "db/tables/privacy.h"
#include "db/tables/summaries.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GAME_OF_LINEUP                                                                             \
    "SELECT id FROM game WHERE tournament_id = ?1 AND round = ?2 AND lineup = ?3 AND "

/* Far above the size of any stored log. */
enum { MOST_LOG_BYTES = 32 << 20 };

struct lineup_text {
    char text[RECORD_MAX_SEATS * RECORD_WORD_BYTES];
};

void game_record_free(struct game_record *record)
{
    cJSON_Delete(record->options);
    free(record->failure);
    buffer_free(&record->asks);
    buffer_free(&record->referee_log);
    cJSON_Delete(record->attributes);
    for (int seat = 0; seat < RECORD_MAX_SEATS; seat++) {
        struct seat_record *player = &record->players[seat];
        free(player->cause);
        free(player->warning);
        cJSON_Delete(player->penalties);
        cJSON_Delete(player->measures);
        cJSON_Delete(player->attributes);
        cJSON_Delete(player->printed);
        cJSON_Delete(player->printed_for_game);
        buffer_free(&player->replies);
        buffer_free(&player->thinking);
        buffer_free(&player->inputs);
        buffer_free(&player->scores);
        buffer_free(&player->log);
        buffer_free(&player->long_log);
    }
    *record = (struct game_record){0};
}

void game_record_rank(struct game_record *record, bool lower_is_better)
{
    struct seat_record *end = record->players + record->seats;
    for (struct seat_record *player = record->players; player < end; player++) {
        player->rank = 1;
        for (const struct seat_record *other = record->players; other < end; other++)
            player->rank +=
                lower_is_better ? other->score < player->score : other->score > player->score;
    }
}

bool game_fail_pruned(int64_t id, struct error *error)
{
    return fail_not_found(
        error,
        "the replay and logs of game %" PRId64
        " were deleted to keep its ladder within its disk limit; its result is kept",
        id);
}

bool seat_record_read_log(const struct seat_record *player, struct buffer *out, struct error *error)
{
    if (player->long_log.length > 0)
        return unpack(&player->long_log, MOST_LOG_BYTES, out, error)
               || fail_within(error, "cannot read its log");
    buffer_add(out, buffer_text(&player->log), player->log.length);
    return true;
}

static struct lineup_text lineup_of(const struct game_record *record)
{
    struct lineup_text lineup = {""};
    for (int seat = 0; seat < record->seats; seat++) {
        size_t used = strlen(lineup.text);
        snprintf(lineup.text + used, sizeof lineup.text - used, "%s%" PRId64, seat ? "," : "",
                 record->players[seat].version_id);
    }
    return lineup;
}

/* Returns the number of seats. */
static int read_lineup(const char *text, int64_t *version_ids)
{
    int seats = 0;
    for (const char *at = text; at && seats < RECORD_MAX_SEATS;) {
        version_ids[seats++] = strtoll(at, NULL, 10);
        at = strchr(at, ',');
        at = at ? at + 1 : NULL;
    }
    return seats;
}

int64_t games_find(struct db *db, const struct game_record *record)
{
    struct lineup_text lineup = lineup_of(record);
    bool has_seed = *record->seed;
    return sql_integer(db, has_seed ? GAME_OF_LINEUP "seed = ?4" : GAME_OF_LINEUP "seed_index = ?4",
                       ARGS(sql_int(record->tournament_id), sql_int(record->round),
                            sql_text(lineup.text),
                            has_seed ? sql_text(record->seed) : sql_int(record->seed_index)));
}

bool games_have(struct db *db, const struct game_record *record, bool *stored, struct error *error)
{
    *stored = games_find(db, record) != 0;
    return sql_ok(db, error);
}

/* It reads `game` alone, since a shard's database lacks the results of earlier games. */
bool games_each_lineup(struct db *db, int64_t tournament_id, int round, int64_t seed_index,
                       void (*take)(void *context, const int64_t *version_ids, int seats),
                       void *context, struct error *error)
{
    sqlite3_stmt *game =
        sql_query(db,
                  "SELECT lineup FROM game WHERE tournament_id = ?1 AND round = ?2"
                  " AND seed_index = ?3 ORDER BY id",
                  ARGS(sql_int(tournament_id), sql_int(round), sql_int(seed_index)));
    while (sql_next(db, game)) {
        int64_t version_ids[RECORD_MAX_SEATS];
        int seats = read_lineup(sql_column_text(game, 0), version_ids);
        take(context, version_ids, seats);
    }
    return sql_ok(db, error);
}

bool games_each_short_seed(struct db *db, int64_t tournament_id, int round, int64_t first_index,
                           int games, void (*take)(void *context, const struct game_record *game),
                           void *context, struct error *error)
{
    sqlite3_stmt *row = sql_query(
        db,
        "SELECT seed_index, seed, min(lineup) FROM game WHERE tournament_id = ?1 AND round = ?2"
        " AND seed_index >= ?3 AND seed IS NOT NULL GROUP BY seed_index, seed HAVING count(*) < ?4",
        ARGS(sql_int(tournament_id), sql_int(round), sql_int(first_index), sql_int(games)));
    while (sql_next(db, row)) {
        struct game_record game = {.seed_index = sqlite3_column_int64(row, 0)};
        snprintf(game.seed, sizeof game.seed, "%s", sql_column_text(row, 1));
        int64_t version_ids[RECORD_MAX_SEATS];
        game.seats = read_lineup(sql_column_text(row, 2), version_ids);
        for (int seat = 0; seat < game.seats; seat++)
            game.players[seat].version_id = version_ids[seat];
        take(context, &game);
    }
    return sql_ok(db, error);
}

int64_t games_begun_seeds(struct db *db, int64_t tournament_id, int round)
{
    return sql_integer(
        db, "SELECT max(seed_index) + 1 FROM game WHERE tournament_id = ?1 AND round = ?2",
        ARGS(sql_int(tournament_id), sql_int(round)));
}

bool games_count_begun_seeds(struct db *db, int64_t tournament_id, int round, int64_t *count,
                             struct error *error)
{
    *count = games_begun_seeds(db, tournament_id, round);
    return sql_ok(db, error);
}

static int64_t insert_game(struct db *db, const struct game_record *record)
{
    /* ON CONFLICT DO NOTHING would use up an id. */
    if (games_find(db, record) != 0)
        return 0;
    struct lineup_text lineup = lineup_of(record);
    return sql_insert(
        db,
        "INSERT INTO game (tournament_id, source, round, seed, seed_index, lineup, options,"
        " first_turn, turns, partial, confined, under_load, pruned)"
        " VALUES (?1, ?2, ?3, nullif(?4, ''), ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13)",
        ARGS(sql_int(record->tournament_id), sql_text(record->source), sql_int(record->round),
             sql_text(record->seed), sql_int(record->seed_index), sql_text(lineup.text),
             sql_json(record->options), sql_int(record->first_turn), sql_int(record->turns),
             sql_int(record->partial), sql_int(record->confined), sql_int(record->under_load),
             sql_int(record->is_pruned)));
}

static const char *outcome_of(const struct game_record *record, int seat)
{
    if (record->seats == 1)
        return NULL;
    int firsts = 0;
    for (int other = 0; other < record->seats; other++)
        firsts += record->players[other].rank == 1;
    return record->players[seat].rank > 1 ? "loss" : firsts > 1 ? "draw" : "win";
}

static void insert_result(struct db *db, const struct game_record *record, int seat)
{
    const struct seat_record *player = &record->players[seat];
    sql_run(
        db,
        "INSERT INTO result (game_id, seat, tournament_id, round, seed_index, version_id,"
        " score, outcome, status, cause, fault_turn, penalties, measures, think_mean_us,"
        " think_worst_us, peak_memory_kb, score_worked_out, wait_mean_us, warning, rank)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15,"
        " nullif(?16, 0), ?17, ?18, ?19, ?20)",
        ARGS(sql_int(record->id), sql_int(seat), sql_int(record->tournament_id),
             sql_int(record->round), sql_int(record->seed_index), sql_int(player->version_id),
             sql_int(player->score), sql_text(outcome_of(record, seat)), sql_text(player->status),
             sql_text(player->cause), player->cause ? sql_int(player->fault_turn) : sql_null(),
             sql_json(player->penalties), sql_json(player->measures),
             sql_real(summaries_round_us(player->think_mean_us)), sql_int(player->think_worst_us),
             sql_int(player->peak_memory_kb), sql_int(player->score_worked_out),
             sql_real(summaries_round_us(player->wait_mean_us)), sql_text(player->warning),
             sql_int(player->rank)));
}

static void insert_recording(struct db *db, const struct game_record *record, int seat)
{
    const struct seat_record *player = &record->players[seat];
    sql_run(db,
            "INSERT INTO recording (game_id, seat, replies, thinking, inputs, log, scores,"
            " long_log) VALUES (?1, ?2, ?3, ?4, nullif(?5, x''), ?6, ?7, nullif(?8, x''))",
            ARGS(sql_int(record->id), sql_int(seat), sql_blob(&player->replies),
                 sql_blob(&player->thinking), sql_blob(&player->inputs),
                 sql_text(buffer_text(&player->log)),
                 sql_text(player->scores.length > 0 ? player->scores.bytes : NULL),
                 sql_blob(&player->long_log)));
}

bool games_count_one(struct db *db, const struct game_record *record)
{
    return sql_run(db,
                   "UPDATE tournament SET games = games + 1, trusted = trusted + ?2,"
                   " under_load = under_load + ?3, analysed = 0,"
                   " updated_at = strftime('%Y-%m-%dT%H:%M:%SZ') WHERE id = ?1",
                   ARGS(sql_int(record->tournament_id), sql_int(!record->confined),
                        sql_int(record->under_load)))
           > 0;
}

bool games_store(struct db *db, struct game_record *record, struct error *error)
{
    if (!db_begin(db, error))
        return false;
    int64_t tournament_id = record->tournament_id;
    bool ok = sql_integer(db, "SELECT NOT deleting FROM tournament WHERE id = ?1",
                          ARGS(sql_int(tournament_id)))
              || fail_not_found(error, "the tournament has been deleted");
    if (record->players[0].rank == 0)
        game_record_rank(record, false);
    record->id = ok ? insert_game(db, record) : 0;
    if (record->id != 0) {
        for (int seat = 0; seat < record->seats; seat++) {
            insert_result(db, record, seat);
            if (!record->is_pruned)
                insert_recording(db, record, seat);
        }
        if (record->asks.length > 0)
            sql_run(
                db, "INSERT INTO transcript (game_id, asks, log) VALUES (?1, ?2, nullif(?3, x''))",
                ARGS(sql_int(record->id), sql_blob(&record->asks), sql_blob(&record->referee_log)));
        attributes_store(db, record);
        summaries_add(db, record);
        games_count_one(db, record);
    }
    return db_end(db, ok, error);
}

static void read_player(cJSON *row, struct seat_record *player)
{
    *player = (struct seat_record){
        .version_id = json_integer(row, "version_id"),
        .score = json_integer(row, "score"),
        .rank = (int)json_integer(row, "rank"),
        .score_worked_out = json_integer(row, "score_worked_out"),
        .cause = *json_text(row, "cause") ? alloc_text(json_text(row, "cause")) : NULL,
        .warning = *json_text(row, "warning") ? alloc_text(json_text(row, "warning")) : NULL,
        .fault_turn = json_integer(row, "fault_turn"),
        .think_mean_us = json_number(row, "think_mean_us"),
        .wait_mean_us = json_number(row, "wait_mean_us"),
        .think_worst_us = json_integer(row, "think_worst_us"),
        .peak_memory_kb = json_integer(row, "peak_memory_kb"),
    };
    COPY_TEXT(player->status, row, "status");
    player->penalties = cJSON_DetachItemFromObjectCaseSensitive(row, "penalties");
    player->measures = cJSON_DetachItemFromObjectCaseSensitive(row, "measures");
}

static void read_players(struct db *db, struct game_record *record)
{
    cJSON *rows = sql_rows(db,
                           "SELECT version_id, seat, score, rank, status, cause, fault_turn,"
                           " penalties AS [penalties:json], measures AS [measures:json],"
                           " think_mean_us, think_worst_us, peak_memory_kb, score_worked_out,"
                           " wait_mean_us, warning FROM result WHERE game_id = ?1 ORDER BY seat",
                           ARGS(sql_int(record->id)));
    for (cJSON *row = rows->child; row && record->seats < RECORD_MAX_SEATS; row = row->next) {
        privacy_hide_cause(db, record->id, row);
        read_player(row, &record->players[record->seats++]);
    }
    cJSON_Delete(rows);
}

/* All but the recordings. False for an unknown id. */
static bool read_game(struct db *db, int64_t id, struct game_record *record)
{
    cJSON *row = sql_row(db,
                         "SELECT tournament_id, source, round, seed, seed_index, t.game,"
                         " coalesce(g.options, t.options) AS [options:json], first_turn, turns,"
                         " partial, confined, g.under_load, pruned"
                         " FROM game g JOIN tournament t ON t.id = tournament_id WHERE g.id = ?1",
                         ARGS(sql_int(id)));
    *record = (struct game_record){
        .id = id,
        .tournament_id = json_integer(row, "tournament_id"),
        .round = (int)json_integer(row, "round"),
        .seed_index = json_integer(row, "seed_index"),
        .first_turn = json_integer(row, "first_turn"),
        .turns = json_integer(row, "turns"),
        .partial = json_integer(row, "partial"),
        .confined = json_integer(row, "confined"),
        .under_load = json_integer(row, "under_load"),
        .is_pruned = json_integer(row, "pruned"),
    };
    if (!row)
        return false;
    COPY_TEXT(record->source, row, "source");
    COPY_TEXT(record->seed, row, "seed");
    COPY_TEXT(record->game, row, "game");
    record->options = cJSON_DetachItemFromObjectCaseSensitive(row, "options");
    cJSON_Delete(row);
    read_players(db, record);
    attributes_load(db, record);
    return true;
}

static void read_recording(struct db *db, int64_t id, int seat, struct seat_record *player)
{
    player->is_private = privacy_covers(db, id, seat);
    player->is_own = privacy_is_own(db, id, seat);
    sqlite3_stmt *query = sql_query(db,
                                    "SELECT replies, thinking, inputs, log, scores, long_log"
                                    " FROM recording WHERE game_id = ?1 AND seat = ?2",
                                    ARGS(sql_int(id), sql_int(seat)));
    while (sql_next(db, query)) {
        sql_column_bytes(query, 0, &player->replies);
        sql_column_bytes(query, 1, &player->thinking);
        sql_column_bytes(query, 2, &player->inputs);
        sql_column_bytes(query, 4, &player->scores);
        if (!player->is_private) {
            sql_column_bytes(query, 3, &player->log);
            sql_column_bytes(query, 5, &player->long_log);
        }
    }
}

bool game_record_has_private(const struct game_record *record)
{
    for (int seat = 0; seat < record->seats; seat++)
        if (record->players[seat].is_private)
            return true;
    return false;
}

/* A referee's log may hold every bot's replies and log. */
static void read_transcript(struct db *db, struct game_record *record)
{
    sqlite3_stmt *query = sql_query(db, "SELECT asks, log FROM transcript WHERE game_id = ?1",
                                    ARGS(sql_int(record->id)));
    while (sql_next(db, query)) {
        sql_column_bytes(query, 0, &record->asks);
        if (!game_record_has_private(record))
            sql_column_bytes(query, 1, &record->referee_log);
    }
}

bool games_load(struct db *db, int64_t id, struct game_record *record, struct error *error)
{
    *record = (struct game_record){0};
    if (!db_begin(db, error))
        return false;
    bool ok =
        read_game(db, id, record)
        || fail_not_found(error, "there is no game %" PRId64 "; 'sensei games' lists them", id);
    for (int seat = 0; seat < record->seats; seat++)
        read_recording(db, id, seat, &record->players[seat]);
    read_transcript(db, record);
    ok = db_end(db, ok, error);
    if (!ok)
        game_record_free(record);
    return ok;
}
