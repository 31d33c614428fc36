#include "db/tables/ladders.h"

#include "base/format.h"
#include "db/sqlite/sql.h"
#include "db/tables/tournaments.h"

#include <stdlib.h>

#define RETIRE                                                                                     \
    "UPDATE ladder_entry SET retired_at = strftime('%Y-%m-%dT%H:%M:%SZ')"                          \
    " WHERE tournament_id = ?1 AND retired_at IS NULL AND "

bool ladder_load_setup(struct db *db, int64_t id, struct ladder_setup *setup, struct error *error)
{
    cJSON *row = sql_row(db,
                         "SELECT join_hash, closed, uploads, paused, notice, is_closed,"
                         " disk_limit, final_players, final_games,"
                         " unixepoch(closes_at) AS closes_at_s"
                         " FROM ladder JOIN event USING (tournament_id) WHERE tournament_id = ?1",
                         ARGS(sql_int(id)));
    *setup = (struct ladder_setup){.registration.closed = json_integer(row, "closed"),
                                   .registration.uploads = json_integer(row, "uploads"),
                                   .paused = json_integer(row, "paused"),
                                   .is_closed = json_integer(row, "is_closed"),
                                   .disk_limit_bytes = json_integer(row, "disk_limit"),
                                   .final_players = json_integer(row, "final_players"),
                                   .final_games = json_integer(row, "final_games"),
                                   .closes_at_s = json_integer(row, "closes_at_s")};
    COPY_TEXT(setup->registration.join_hash, row, "join_hash");
    COPY_TEXT(setup->notice, row, "notice");
    bool is_found = row;
    cJSON_Delete(row);
    return sql_ok(db, error) && (is_found || fail_not_found(error, "the ladder has been deleted"));
}

bool ladder_load_entries(struct db *db, int64_t id, struct ladder_entries *entries,
                         struct error *error)
{
    *entries = (struct ladder_entries){0};
    sqlite3_stmt *row = sql_query(db,
                                  "SELECT version_id, coalesce(player, ?2) FROM ladder_entry"
                                  " WHERE tournament_id = ?1 AND retired_at IS NULL ORDER BY id",
                                  ARGS(sql_int(id), sql_int(LADDER_HOUSE)));
    while (sql_next(db, row)) {
        entries->items = alloc_grow(entries->items, entries->count, sizeof *entries->items);
        entries->items[entries->count++] =
            (struct ladder_entry){sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1)};
    }
    return sql_ok(db, error);
}

cJSON *ladder_list_house_bots(struct db *db, int64_t id, struct error *error)
{
    cJSON *rows = sql_rows(db,
                           "SELECT version_id, name AS bot, name || '@' || number AS label,"
                           " max(retired_at IS NULL) AS plays"
                           " FROM ladder_entry JOIN version ON version.id = version_id"
                           " WHERE tournament_id = ?1 AND player IS NULL"
                           " GROUP BY version_id ORDER BY version_id",
                           ARGS(sql_int(id)));
    return json_keep_if(sql_ok(db, error), rows);
}

cJSON *ladder_load_given(struct db *db, int64_t id, struct error *error)
{
    char *text = sql_string(db, "SELECT given_options FROM event WHERE tournament_id = ?1",
                            ARGS(sql_int(id)));
    cJSON *given = json_parse(text);
    free(text);
    return sql_result(db, given ? given : cJSON_CreateObject(), error);
}

bool ladder_save_given(struct db *db, int64_t id, const cJSON *given, struct error *error)
{
    sql_run(db, "UPDATE event SET given_options = ?2 WHERE tournament_id = ?1",
            ARGS(sql_int(id), sql_json(given)));
    return sql_ok(db, error);
}

bool ladder_check_house_bot(struct db *db, int64_t id, int64_t version_id, struct error *error)
{
    bool is_found = sql_integer(db,
                                "SELECT 1 FROM ladder_entry"
                                " WHERE tournament_id = ?1 AND version_id = ?2 AND player IS NULL",
                                ARGS(sql_int(id), sql_int(version_id)));
    return sql_ok(db, error) && (is_found || fail_usage(error, "there is no such house bot"));
}

bool ladder_create(struct db *db, int64_t id, struct error *error)
{
    sql_run(db, "INSERT INTO event (tournament_id, unnamed) VALUES (?1, 0)", ARGS(sql_int(id)));
    sql_run(db, "INSERT INTO ladder (tournament_id) VALUES (?1)", ARGS(sql_int(id)));
    return sql_ok(db, error);
}

/* Every start saves the setup, which must not make an old copy pass for the latest in a merge. */
bool ladder_save_setup(struct db *db, int64_t id, const struct ladder_setup *setup,
                       struct error *error)
{
    const struct registration *registration = &setup->registration;
    int64_t changes = sql_run(
        db,
        "UPDATE event SET (join_hash, closed, uploads, paused) = (?2, ?3, ?4, ?5)"
        " WHERE tournament_id = ?1 AND (join_hash, closed, uploads, paused) <> (?2, ?3, ?4, ?5)",
        ARGS(sql_int(id), sql_text(registration->join_hash), sql_int(registration->closed),
             sql_int(registration->uploads), sql_int(setup->paused)));
    changes +=
        sql_run(db,
                "UPDATE ladder SET notice = ?2, is_closed = ?3, final_id = iif(?3, final_id, NULL),"
                " final_problem = iif(?3, final_problem, ''), final_players = ?5, final_games = ?6,"
                " closes_at = strftime('%Y-%m-%dT%H:%M:%SZ', nullif(?4, 0), 'unixepoch')"
                " WHERE tournament_id = ?1"
                " AND (notice, is_closed, coalesce(unixepoch(closes_at), 0), final_players,"
                " final_games) <> (?2, ?3, ?4, ?5, ?6)",
                ARGS(sql_int(id), sql_text(setup->notice), sql_int(setup->is_closed),
                     sql_int(setup->closes_at_s), sql_int(setup->final_players),
                     sql_int(setup->final_games)));
    changes += sql_run(
        db, "UPDATE ladder SET disk_limit = ?2 WHERE tournament_id = ?1 AND disk_limit <> ?2",
        ARGS(sql_int(id), sql_int(setup->disk_limit_bytes)));
    if (!setup->is_closed)
        sql_run(db, "UPDATE tournament SET finished = 0 WHERE id = ?1 AND finished",
                ARGS(sql_int(id)));
    if (changes > 0)
        tournament_note_event_change(db, id);
    return sql_ok(db, error);
}

/* The ratings are fitted anew after any change to who plays. */
static void note_entries_change(struct db *db, int64_t id)
{
    tournament_note_event_change(db, id);
    sql_run(db, "UPDATE tournament SET analysed = 0 WHERE id = ?1", ARGS(sql_int(id)));
}

static void enter(struct db *db, int64_t id, int64_t version_id, struct sql_value player)
{
    sql_run(db,
            "INSERT INTO entrant (tournament_id, version_id, position)"
            " SELECT ?1, ?2, count(*) FROM entrant WHERE tournament_id = ?1"
            " ON CONFLICT DO NOTHING",
            ARGS(sql_int(id), sql_int(version_id)));
    if (sql_run(db,
                "INSERT INTO ladder_entry (tournament_id, version_id, player) VALUES (?1, ?2, ?3)"
                " ON CONFLICT DO NOTHING",
                ARGS(sql_int(id), sql_int(version_id), player)))
        note_entries_change(db, id);
}

bool ladder_enter_for_player(struct db *db, int64_t id, size_t player, int64_t version_id,
                             struct error *error)
{
    struct sql_value position = sql_int((int64_t)player);
    if (sql_run(db, RETIRE "player = ?2 AND version_id <> ?3",
                ARGS(sql_int(id), position, sql_int(version_id))))
        note_entries_change(db, id);
    if (version_id != 0)
        enter(db, id, version_id, position);
    return sql_ok(db, error);
}

bool ladder_is_past_deadline(struct db *db, int64_t id)
{
    return sql_integer(db,
                       "SELECT is_closed OR unixepoch(closes_at) <= unixepoch() FROM ladder"
                       " WHERE tournament_id = ?1",
                       ARGS(sql_int(id)));
}

static bool check_open(struct db *db, int64_t id, struct error *error)
{
    return !ladder_is_past_deadline(db, id)
           || fail_usage(error, "the deadline has passed, so no bot can be entered or retired; "
                                "a later deadline reopens the ladder");
}

static bool check_room(struct db *db, int64_t id, struct error *error)
{
    return sql_integer(db,
                       "SELECT count(*) FROM ladder_entry"
                       " WHERE tournament_id = ?1 AND player IS NULL AND retired_at IS NULL",
                       ARGS(sql_int(id)))
               < LADDER_MOST_HOUSE_BOTS
           || fail_usage(error,
                         "at most %s of the host's versions can play at once; retire some first",
                         format_count(LADDER_MOST_HOUSE_BOTS).text);
}

bool ladder_enter_house_bot(struct db *db, int64_t id, int64_t version_id, bool restore,
                            struct error *error)
{
    if (sql_integer(db,
                    "SELECT 1 FROM ladder_entry WHERE tournament_id = ?1 AND version_id = ?2"
                    " AND (retired_at IS NULL OR NOT ?3)",
                    ARGS(sql_int(id), sql_int(version_id), sql_int(restore))))
        return true;
    if (!check_open(db, id, error) || !check_room(db, id, error))
        return false;
    enter(db, id, version_id, sql_null());
    return sql_ok(db, error);
}

bool ladder_retire(struct db *db, int64_t id, int64_t version_id, struct error *error)
{
    if (!sql_run(db, RETIRE "version_id = ?2", ARGS(sql_int(id), sql_int(version_id))))
        return sql_ok(db, error);
    note_entries_change(db, id);
    return check_open(db, id, error) && sql_ok(db, error);
}
