#include "db/tables/events.h"

#include "base/text.h"
#include "db/sqlite/sql.h"

#include <stdlib.h>
#include <string.h>

void event_record_free(struct event_record *record)
{
    for (size_t i = 0; i < record->round_count; i++)
        free(record->rounds[i].results);
    free(record->rounds);
    event_final_free(&record->final);
    player_list_free(&record->players);
    *record = (struct event_record){0};
}

struct event_round *event_record_add_round(struct event_record *record)
{
    size_t size = sizeof *record->rounds;
    record->rounds = alloc_grow(record->rounds, record->round_count, size);
    return memset(&record->rounds[record->round_count++], 0, size);
}

struct event_result event_round_result(const struct event_round *round, size_t player)
{
    return player < round->result_count ? round->results[player] : (struct event_result){0};
}

void event_round_set_result(struct event_round *round, size_t player, struct event_result result)
{
    while (round->result_count <= player) {
        round->results = alloc_grow(round->results, round->result_count, sizeof result);
        round->results[round->result_count++] = (struct event_result){0};
    }
    round->results[player] = result;
}

static bool create(struct db *db, const char *name, const char *game, const cJSON *options,
                   int64_t *id, struct error *error)
{
    struct tournament tournament = {
        .name = name ? alloc_text(name) : NULL,
        .kind = alloc_text("event"),
        .game = alloc_text(game),
        .format = alloc_text("rounds"),
        .seats = 1,
        .seeds = 1,
        .options = cJSON_Duplicate(options, true),
    };
    bool ok = tournament_save(db, &tournament, error);
    *id = tournament.id;
    sql_run(db, "INSERT INTO event (tournament_id, unnamed) VALUES (?1, ?2)",
            ARGS(sql_int(*id), sql_int(!name)));
    tournament_free(&tournament);
    return ok;
}

static bool check_name_is_free(struct db *db, const char *name, struct error *error)
{
    cJSON *row =
        sql_row(db, "SELECT kind, game FROM tournament WHERE name = ?1", ARGS(sql_text(name)));
    bool is_free = !row;
    if (text_equal(json_text(row, "kind"), "ladder"))
        error_set(
            error, ERROR_USAGE,
            "'%s' is a ladder, not a live event; host it with 'sensei ladder %s --uploads' and "
            "that --name",
            name, json_text(row, "game"));
    else if (row)
        error_set(error, ERROR_USAGE, "'%s' is not an event hosted here; choose another --name",
                  name);
    cJSON_Delete(row);
    return is_free;
}

bool event_find_or_create(struct db *db, const char *name, const char *game, const cJSON *options,
                          int64_t *id, struct error *error)
{
    if ((name && !tournament_check_name(name, error)) || !db_begin(db, error))
        return false;
    *id = sql_integer(db,
                      "SELECT id FROM tournament JOIN event ON tournament_id = id"
                      " WHERE kind = 'event' AND game = ?2"
                      " AND iif(?1 IS NULL, unnamed, name = ?1) ORDER BY id DESC",
                      ARGS(sql_text(name), sql_text(game)));
    bool ok =
        *id != 0
        || (check_name_is_free(db, name, error) && create(db, name, game, options, id, error));
    return db_end(db, ok, error);
}

static void read_setup(struct db *db, struct event_record *record)
{
    cJSON *row =
        sql_row(db,
                "SELECT name, options, given_options, join_hash, by_sum, closed, paused,"
                " uploads, finished FROM event JOIN tournament ON id = tournament_id WHERE id = ?1",
                ARGS(sql_int(record->id)));
    record->setup = (struct event_setup){.by_sum = json_integer(row, "by_sum"),
                                         .registration.closed = json_integer(row, "closed"),
                                         .paused = json_integer(row, "paused"),
                                         .registration.uploads = json_integer(row, "uploads"),
                                         .ended = json_integer(row, "finished")};
    COPY_TEXT(record->name, row, "name");
    COPY_TEXT(record->setup.options, row, "options");
    COPY_TEXT(record->setup.given_options, row, "given_options");
    COPY_TEXT(record->setup.registration.join_hash, row, "join_hash");
    cJSON_Delete(row);
}

static void read_results(struct db *db, const struct event_record *record, const char *tie_break,
                         struct event_round *round)
{
    sqlite3_stmt *query = sql_query(
        db,
        "SELECT position, score, penalties ->> ?4, id FROM game g"
        " CROSS JOIN result r ON game_id = id"
        " CROSS JOIN event_player p ON p.version_id = r.version_id AND p.tournament_id = ?1"
        " WHERE g.tournament_id = ?1 AND g.round = ?2 AND seed = ?3",
        ARGS(sql_int(record->id), sql_int(round->number), sql_text(round->seed),
             sql_text(tie_break)));
    while (sql_next(db, query)) {
        size_t player = (size_t)sqlite3_column_int64(query, 0);
        if (player < record->players.count)
            event_round_set_result(round, player,
                                   (struct event_result){true, sqlite3_column_int64(query, 1),
                                                         sqlite3_column_int64(query, 2),
                                                         sqlite3_column_int64(query, 3)});
    }
}

static void read_rounds(struct db *db, const char *tie_break, struct event_record *record)
{
    cJSON *rows = sql_rows(db,
                           "SELECT number, seed, options, ticks, is_over, voided FROM event_round"
                           " WHERE tournament_id = ?1 ORDER BY position",
                           ARGS(sql_int(record->id)));
    for (const cJSON *row = rows->child; row; row = row->next) {
        struct event_round *round = event_record_add_round(record);
        *round = (struct event_round){.number = (int)json_integer(row, "number"),
                                      .ticks = json_integer(row, "ticks"),
                                      .is_over = json_integer(row, "is_over"),
                                      .voided = json_integer(row, "voided")};
        COPY_TEXT(round->seed, row, "seed");
        COPY_TEXT(round->options, row, "options");
        read_results(db, record, tie_break, round);
    }
    cJSON_Delete(rows);
}

bool event_load(struct db *db, int64_t id, const char *tie_break, struct event_record *record,
                struct error *error)
{
    *record = (struct event_record){.id = id};
    if (!db_begin(db, error))
        return false;
    read_setup(db, record);
    bool ok = players_load(db, id, &record->players, error);
    read_rounds(db, tie_break, record);
    event_final_read(db, id, &record->final);
    return db_end(db, ok, error);
}

/* Every start of `host` saves the setup, which must not make an old copy pass for the latest. */
static bool changes_setup(struct db *db, int64_t id, const struct event_setup *setup)
{
    return sql_integer(db,
                       "SELECT (options, finished, by_sum, closed, join_hash, paused, uploads)"
                       " <> (?2, ?3, ?4, ?5, ?6, ?7, ?8)"
                       " FROM event JOIN tournament ON id = tournament_id WHERE id = ?1",
                       ARGS(sql_int(id), sql_text(setup->options), sql_int(setup->ended),
                            sql_int(setup->by_sum), sql_int(setup->registration.closed),
                            sql_text(setup->registration.join_hash), sql_int(setup->paused),
                            sql_int(setup->registration.uploads)));
}

bool event_save_setup(struct db *db, int64_t id, const struct event_setup *setup,
                      struct error *error)
{
    if (changes_setup(db, id, setup))
        tournament_note_event_change(db, id);
    sql_run(db, "UPDATE tournament SET options = ?2, finished = ?3 WHERE id = ?1",
            ARGS(sql_int(id), sql_text(setup->options), sql_int(setup->ended)));
    sql_run(db,
            "UPDATE event SET given_options = ?2, by_sum = ?3, closed = ?4, join_hash = ?5,"
            " paused = ?6, uploads = ?7 WHERE tournament_id = ?1",
            ARGS(sql_int(id), sql_text(setup->given_options), sql_int(setup->by_sum),
                 sql_int(setup->registration.closed), sql_text(setup->registration.join_hash),
                 sql_int(setup->paused), sql_int(setup->registration.uploads)));
    return sql_ok(db, error);
}

bool event_save_round(struct db *db, int64_t id, size_t position, const struct event_round *round,
                      struct error *error)
{
    sql_run(db,
            "INSERT OR REPLACE INTO event_round (tournament_id, position, number, seed, options,"
            " ticks, is_over, voided) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)",
            ARGS(sql_int(id), sql_int((int64_t)position), sql_int(round->number),
                 sql_text(round->seed), sql_text(round->options), sql_int(round->ticks),
                 sql_int(round->is_over), sql_int(round->voided)));
    tournament_note_event_change(db, id);
    return sql_ok(db, error);
}

bool event_journal_append(struct db *db, int64_t id, const struct buffer *moves,
                          struct error *error)
{
    sql_run(db, "INSERT INTO event_journal (tournament_id, moves) VALUES (?1, ?2)",
            ARGS(sql_int(id), sql_blob(moves)));
    tournament_note_event_change(db, id);
    return sql_ok(db, error);
}

bool event_journal_read(struct db *db, int64_t id,
                        bool (*take)(void *context, const struct buffer *moves, struct error *),
                        void *context, struct error *error)
{
    sqlite3_stmt *query =
        sql_query(db, "SELECT moves FROM event_journal WHERE tournament_id = ?1 ORDER BY id",
                  ARGS(sql_int(id)));
    bool ok = true;
    while (ok && sql_next(db, query)) {
        struct buffer moves = {0};
        sql_column_bytes(query, 0, &moves);
        ok = take(context, &moves, error);
        buffer_free(&moves);
    }
    sql_done(query);
    return sql_ok(db, error) && ok;
}

bool event_journal_clear(struct db *db, int64_t id, struct error *error)
{
    sql_run(db, "DELETE FROM event_journal WHERE tournament_id = ?1", ARGS(sql_int(id)));
    return sql_ok(db, error);
}
