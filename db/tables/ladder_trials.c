#include "db/tables/ladder_trials.h"

#include "db/sqlite/connection.h"

#include <inttypes.h>

#define OF_PLAYER " FROM ladder_trial WHERE tournament_id = ?1 AND player = ?2"
#define VERSIONS_OF_TRIAL                                                                          \
    "SELECT value ->> 'version_id' FROM ladder_trial t, json_each(players) WHERE t.id = ?1"

enum { MOST_GAME_BYTES = 2 << 20 };
/* In a trial's own database, so that a merge need not look inside. */
enum { INNER_LADDER = 1, INNER_PLAYER = 0 };

cJSON *ladder_trial_candidates(struct db *db, int64_t ladder_id, size_t player)
{
    return sql_rows(db,
                    "SELECT id AS version_id, name AS bot, number AS version, parameters,"
                    " is_own AS [is_own:flag], is_house AS [is_house:flag] FROM version JOIN ("
                    " SELECT version_id, 1 AS is_own, 0 AS is_house FROM event_bot"
                    "  WHERE tournament_id = ?1 AND position = ?2"
                    " UNION ALL SELECT version_id, 0, player IS NULL FROM ladder_entry"
                    "  WHERE tournament_id = ?1 AND retired_at IS NULL AND player IS NOT ?2)"
                    " ON id = version_id"
                    " ORDER BY is_own, is_house DESC, name COLLATE NOCASE, name, number DESC",
                    ARGS(sql_int(ladder_id), sql_int((int64_t)player)));
}

cJSON *ladder_trials_list(struct db *db, int64_t ladder_id, size_t player)
{
    return sql_rows(db,
                    "SELECT number AS trial, state, created_at,"
                    " unixepoch() - unixepoch(created_at) AS age_s,"
                    " players AS [players:json]" OF_PLAYER " ORDER BY number DESC",
                    ARGS(sql_int(ladder_id), sql_int((int64_t)player)));
}

void ladder_trial_add(struct db *db, int64_t ladder_id, size_t player, const cJSON *players)
{
    struct sql_value ladder = sql_int(ladder_id), position = sql_int((int64_t)player);
    int64_t number = sql_integer(db, "SELECT max(number)" OF_PLAYER, ARGS(ladder, position)) + 1;
    sql_run(db,
            "INSERT INTO ladder_trial (tournament_id, player, number, players)"
            " VALUES (?1, ?2, ?3, ?4)",
            ARGS(ladder, position, sql_int(number), sql_json(players)));
    sql_run(db, "DELETE" OF_PLAYER " AND number <= ?3",
            ARGS(ladder, position, sql_int(number - LADDER_TRIALS_KEPT)));
}

bool ladder_trial_next(struct db *db, int64_t ladder_id, int64_t after_id,
                       struct ladder_trial *trial, struct error *error)
{
    *trial = (struct ladder_trial){
        .id = sql_integer(db,
                          "SELECT id FROM ladder_trial INDEXED BY ladder_trial_if_waiting"
                          " WHERE tournament_id = ?1 AND id > ?2 AND state = 'waiting' ORDER BY id",
                          ARGS(sql_int(ladder_id), sql_int(after_id)))};
    sqlite3_stmt *row = sql_query(db, VERSIONS_OF_TRIAL " ORDER BY key", ARGS(sql_int(trial->id)));
    while (sql_next(db, row))
        if (trial->count < RECORD_MAX_SEATS)
            trial->version_ids[trial->count++] = sqlite3_column_int64(row, 0);
    return sql_ok(db, error);
}

static size_t recorded_bytes(const struct game_record *record)
{
    size_t bytes = record->asks.length + record->referee_log.length;
    for (const struct seat_record *at = record->players; at < record->players + record->seats; at++)
        bytes += at->replies.length + at->thinking.length + at->long_log.length;
    return bytes;
}

static void limit_size(struct game_record *record)
{
    if (recorded_bytes(record) <= MOST_GAME_BYTES)
        return;
    buffer_free(&record->referee_log);
    for (int seat = 0; seat < record->seats; seat++)
        buffer_free(&record->players[seat].long_log);
    if (recorded_bytes(record) <= MOST_GAME_BYTES)
        return;
    buffer_free(&record->asks);
    for (int seat = 0; seat < record->seats; seat++) {
        buffer_free(&record->players[seat].replies);
        buffer_free(&record->players[seat].thinking);
    }
}

/* Only what a game's page reads, and who owns which version. */
static void copy_context(struct db *db, int64_t id, struct db *inner)
{
    const struct sql_value *args = ARGS(sql_int(id), sql_int(INNER_LADDER), sql_int(INNER_PLAYER));
    const struct sql_value *ladder_args = ARGS(sql_int(id), sql_int(INNER_LADDER));
    sql_copy(db,
             "SELECT ?2, name, kind, game, seats, format, options FROM tournament"
             " WHERE id = (SELECT tournament_id FROM ladder_trial WHERE id = ?1)",
             ladder_args, inner,
             "INSERT INTO tournament (id, name, kind, game, seats, format, options, seeds)"
             " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, 1)");
    sql_run(inner, "INSERT INTO event (tournament_id, unnamed) SELECT id, 0 FROM tournament",
            NO_ARGS);
    sql_copy(db,
             "SELECT id, game, name, number, kind, hash, files_hash, parameters, recipe"
             " FROM version WHERE id IN (" VERSIONS_OF_TRIAL ")",
             ARGS(sql_int(id)), inner,
             "INSERT INTO version (id, game, name, number, kind, hash, files_hash, parameters,"
             " recipe) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)");
    sql_copy(db,
             "SELECT DISTINCT ?2, ?3, value ->> 'version_id' FROM ladder_trial t,"
             " json_each(players) WHERE t.id = ?1 AND value ->> 'is_own'",
             args, inner,
             "INSERT INTO event_bot (tournament_id, position, version_id) VALUES (?1, ?2, ?3)");
}

static bool write_games(struct db *db, int64_t id, struct game_record *records, int count,
                        struct buffer *image, struct error *error)
{
    struct db *inner = db_open_image(NULL, error);
    bool ok = inner;
    if (ok)
        copy_context(db, id, inner);
    for (int i = 0; ok && i < count; i++) {
        records[i].tournament_id = INNER_LADDER;
        records[i].round = i + 1; /* or a version's two games on one seed would count as one */
        limit_size(&records[i]);
        ok = games_store(inner, &records[i], error);
    }
    if (ok)
        db_write_image(inner, image);
    db_close(inner);
    return ok;
}

static void add_results(cJSON *players, const struct game_record *records, int count,
                        int first_seat)
{
    int seats = records->seats, at = 0;
    for (cJSON *row = players ? players->child : NULL; row && at < count * seats;
         row = row->next, at++) {
        const struct game_record *record = &records[at / seats];
        int seat = (first_seat + at) % seats;
        json_set_number(row, "game", (double)record->id);
        json_set_number(row, "seat", seat);
        json_set_number(row, "score", (double)record->players[seat].score);
        json_set_number(row, "rank", record->players[seat].rank);
        json_set_text(row, "status", record->players[seat].status);
    }
}

bool ladder_trial_store(struct db *db, int64_t id, struct game_record *records, int count,
                        int first_seat, struct error *error)
{
    if (!db_begin(db, error))
        return false;
    cJSON *row = sql_row(db, "SELECT players AS [players:json] FROM ladder_trial WHERE id = ?1",
                         ARGS(sql_int(id)));
    struct buffer image = {0};
    bool ok = !row || write_games(db, id, records, count, &image, error);
    if (ok && row) {
        add_results(json_get(row, "players"), records, count, first_seat);
        sql_run(db,
                "UPDATE ladder_trial SET state = 'played', players = ?2, games = ?3 WHERE id = ?1",
                ARGS(sql_int(id), sql_json(json_get(row, "players")), sql_blob(&image)));
    }
    buffer_free(&image);
    cJSON_Delete(row);
    return db_end(db, ok, error);
}

bool ladder_trial_fail(struct db *db, int64_t id, struct error *error)
{
    return db_transact(db, "UPDATE ladder_trial SET state = 'failed' WHERE id = ?1",
                       ARGS(sql_int(id)), error);
}

struct db *ladder_trial_open_games(struct db *db, int64_t ladder_id, size_t player, int64_t number,
                                   struct error *error)
{
    struct buffer image = {0};
    sqlite3_stmt *row =
        sql_query(db, "SELECT games" OF_PLAYER " AND number = ?3",
                  ARGS(sql_int(ladder_id), sql_int((int64_t)player), sql_int(number)));
    while (sql_next(db, row))
        sql_column_bytes(row, 0, &image);
    bool is_found =
        image.length > 0
        || fail_not_found(error,
                          "trial %" PRId64 " has not been played, or is not among the latest %d",
                          number, LADDER_TRIALS_KEPT);
    struct db *inner = sql_ok(db, error) && is_found ? db_open_image(&image, error) : NULL;
    buffer_free(&image);
    if (inner) {
        db_make_public(inner, db->hidden_cause);
        db_show_player(inner, INNER_LADDER, INNER_PLAYER);
    }
    return inner;
}
