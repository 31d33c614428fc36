#include "db/tables/tournaments.h"

#include "base/text.h"
#include "db/sqlite/sql.h"
#include "db/tables/summaries.h"

#include <stdlib.h>
#include <string.h>

#define SELECT_DESCRIPTION                                                                         \
    "SELECT id, name, kind, game, seats, format, options AS [options:json], master_seed,"          \
    " seed_list AS [seed_list:json], seeds, test AS [test:json], verdict, games, trusted,"         \
    " under_load, planned, finished, analysed, pinned, deleting FROM tournament"

void tournament_free(struct tournament *tournament)
{
    free(tournament->name);
    free(tournament->kind);
    free(tournament->game);
    free(tournament->format);
    cJSON_Delete(tournament->options);
    free(tournament->master_seed);
    strings_free(&tournament->seed_list);
    cJSON_Delete(tournament->test);
    free(tournament->verdict);
    free(tournament->entrants);
    *tournament = (struct tournament){0};
}

bool tournament_is_comparison(const struct tournament *tournament)
{
    return text_equal(tournament->kind, "comparison");
}

bool tournament_is_tuning(const struct tournament *tournament)
{
    return text_equal(tournament->kind, "tuning");
}

bool tournament_is_ladder(const struct tournament *tournament)
{
    return text_equal(tournament->kind, "ladder");
}

bool tournament_is_event(const struct tournament *tournament)
{
    return text_equal(tournament->kind, "event");
}

bool tournament_is_remote(const struct tournament *tournament)
{
    return text_equal(tournament->kind, "remote");
}

bool tournament_is_live(const struct tournament *tournament)
{
    return tournament_is_event(tournament) || tournament_is_remote(tournament);
}

bool tournament_is_knockout(const struct tournament *tournament)
{
    return text_equal(tournament->format, "knockout");
}

bool tournament_lower_is_better(const struct tournament *tournament)
{
    return json_flag(json_get(tournament->options, "referee"), "lower_is_better");
}

bool tournament_ignores_seed(const struct tournament *tournament)
{
    return json_flag(json_get(tournament->options, "referee"), "ignores_seed");
}

struct entrant *tournament_entrant(const struct tournament *tournament, int64_t version_id)
{
    for (size_t i = 0; i < tournament->entrant_count; i++)
        if (tournament->entrants[i].version_id == version_id)
            return &tournament->entrants[i];
    return NULL;
}

void tournament_add_entrant(struct tournament *tournament, struct entrant entrant)
{
    tournament->entrants =
        alloc_grow(tournament->entrants, tournament->entrant_count, sizeof entrant);
    tournament->entrants[tournament->entrant_count++] = entrant;
}

static char *copy_text(const cJSON *row, const char *key)
{
    return cJSON_IsString(json_get(row, key)) ? alloc_text(json_text(row, key)) : NULL;
}

static cJSON *take_object(cJSON *row, const char *key)
{
    cJSON *value = json_get(row, key);
    return cJSON_IsObject(value) ? cJSON_DetachItemViaPointer(row, value) : NULL;
}

static void read_entrants(struct db *db, struct tournament *tournament)
{
    /* A ladder has thousands of entrants, and no use for their families. */
    sqlite3_stmt *query = sql_query(
        db,
        "SELECT version_id, variant, withdrawn, iif(?2, 0, (SELECT first.id FROM version own"
        "  JOIN version first USING (game, name) WHERE own.id = version_id"
        "  ORDER BY first.number LIMIT 1)) FROM entrant WHERE tournament_id = ?1 ORDER BY position",
        ARGS(sql_int(tournament->id), sql_int(tournament_is_ladder(tournament))));
    while (sql_next(db, query))
        tournament_add_entrant(tournament, (struct entrant){sqlite3_column_int64(query, 0),
                                                            sqlite3_column_int(query, 1),
                                                            sqlite3_column_int(query, 2),
                                                            sqlite3_column_int64(query, 3)});
}

static void read_description(cJSON *row, struct tournament *tournament)
{
    *tournament = (struct tournament){
        .id = json_integer(row, "id"),
        .name = copy_text(row, "name"),
        .kind = copy_text(row, "kind"),
        .game = copy_text(row, "game"),
        .format = copy_text(row, "format"),
        .seats = (int)json_integer(row, "seats"),
        .master_seed = copy_text(row, "master_seed"),
        .seeds = json_integer(row, "seeds"),
        .verdict = copy_text(row, "verdict"),
        .games = json_integer(row, "games"),
        .trusted_games = json_integer(row, "trusted"),
        .games_under_load = json_integer(row, "under_load"),
        .planned_games = json_integer(row, "planned"),
        .finished = json_integer(row, "finished"),
        .analysed = json_integer(row, "analysed"),
        .pinned = json_integer(row, "pinned"),
    };
    tournament->options = take_object(row, "options");
    tournament->test = take_object(row, "test");
    const cJSON *seed, *seeds = json_get(row, "seed_list");
    cJSON_ArrayForEach (seed, seeds)
        if (cJSON_IsString(seed))
            strings_add(&tournament->seed_list, seed->valuestring);
}

bool tournament_fail_absent(struct db *db, const char *name, struct error *error)
{
    if (!name)
        return fail_not_found(error, "%s holds no tournament yet; 'sensei run' starts one",
                              db_path(db));
    struct strings names = {0};
    sql_texts(db, "SELECT name FROM tournament ORDER BY id DESC LIMIT 1000", NO_ARGS, &names);
    error_set(error, ERROR_NOT_FOUND, "there is no tournament '%s'", name);
    fail_with_choices(error, name, &names);
    strings_free(&names);
    return false;
}

static bool check_whole(const cJSON *row, struct error *error)
{
    return !json_integer(row, "deleting")
           || fail_usage(error, "'%s' is partly deleted; 'sensei delete' deletes the rest",
                         json_text(row, "name"));
}

static bool load(struct db *db, const char *sql, const char *name, struct tournament *tournament,
                 struct error *error)
{
    *tournament = (struct tournament){0};
    if (!db_begin(db, error))
        return false;
    cJSON *row = sql_row(db, sql, name ? ARGS(sql_text(name)) : NO_ARGS);
    if (row) {
        read_description(row, tournament);
        read_entrants(db, tournament);
    }
    bool ok =
        db_end(db, row ? check_whole(row, error) : tournament_fail_absent(db, name, error), error);
    cJSON_Delete(row);
    if (!ok)
        tournament_free(tournament);
    return ok;
}

/* A ladder comes before its final, which may start within the same millisecond. */
#define LATEST_FIRST "started_at DESC, kind <> 'ladder', id DESC"

bool tournament_load(struct db *db, const char *name, struct tournament *tournament,
                     struct error *error)
{
    const char *sql = name ? SELECT_DESCRIPTION " WHERE name = ?1"
                           : SELECT_DESCRIPTION " ORDER BY deleting, " LATEST_FIRST " LIMIT 1";
    return load(db, sql, name, tournament, error);
}

bool tournament_load_for_leaderboard(struct db *db, struct tournament *tournament,
                                     struct error *error)
{
    return load(db,
                SELECT_DESCRIPTION
                " ORDER BY deleting, pinned DESC, kind IN ('comparison', 'tuning'),"
                " kind = 'event' AND games = 0, " LATEST_FIRST " LIMIT 1",
                NULL, tournament, error);
}

bool tournament_check_name(const char *name, struct error *error)
{
    size_t length = strlen(name);
    if (length == 0 || length > TOURNAMENT_MAX_NAME_BYTES)
        return fail_usage(error, "a tournament's name must have 1 to %d bytes",
                          TOURNAMENT_MAX_NAME_BYTES);
    if (!text_is_printable(name) || name[0] == ' ' || name[length - 1] == ' ')
        return fail_usage(error, "a tournament's name must be UTF-8, without control characters "
                                 "or spaces at its ends");
    /* A browser would resolve these in the address of its page. */
    if (text_equal(name, ".") || text_equal(name, ".."))
        return fail_usage(error, "a tournament cannot be named '%s'", name);
    return true;
}

static char *next_name(struct db *db, const char *game)
{
    int64_t last =
        sql_integer(db,
                    "SELECT max(number) FROM (SELECT name,"
                    " CAST(substr(name, length(?1) + 2) AS INTEGER) AS number"
                    " FROM tournament) WHERE name = ?1 || '-' || number AND number < 1e15",
                    ARGS(sql_text(game)));
    return alloc_format("%s-%lld", game, (long long)last + 1);
}

static void insert_description(struct db *db, struct tournament *tournament)
{
    if (!tournament->name)
        tournament->name = next_name(db, tournament->game);
    tournament->id = sql_insert(
        db,
        "INSERT INTO tournament (name, kind, game, seats, format, options, master_seed, test, seeds)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, 0)",
        ARGS(sql_text(tournament->name), sql_text(tournament->kind), sql_text(tournament->game),
             sql_int(tournament->seats), sql_text(tournament->format),
             sql_json(tournament->options), sql_text(tournament->master_seed),
             sql_json(tournament->test)));
}

static void save_seeds(struct db *db, const struct tournament *tournament)
{
    const struct strings *listed = &tournament->seed_list;
    cJSON *list = cJSON_CreateStringArray((const char *const *)listed->items, (int)listed->count);
    /* A comparison that gets more seeds loses its verdict and continues. */
    sql_run(db,
            "UPDATE tournament SET seed_list = ?2, seeds = ?3, analysed = analysed AND seeds = ?3,"
            " verdict = iif(seeds = ?3, verdict, NULL), test = json_replace(test, '$.budget', ?4)"
            " WHERE id = ?1",
            ARGS(sql_int(tournament->id), sql_json(listed->count > 0 ? list : NULL),
                 sql_int(tournament->seeds), sql_int(json_integer(tournament->test, "budget"))));
    cJSON_Delete(list);
}

static void save_entrants(struct db *db, const struct tournament *tournament)
{
    for (size_t i = 0; i < tournament->entrant_count; i++) {
        const struct entrant *entrant = &tournament->entrants[i];
        sql_run(db,
                "INSERT INTO entrant (tournament_id, version_id, position, variant)"
                " VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO NOTHING",
                ARGS(sql_int(tournament->id), sql_int(entrant->version_id), sql_int((int64_t)i),
                     sql_int(entrant->variant)));
        if (!sql_run(db,
                     "UPDATE entrant SET withdrawn = ?3"
                     " WHERE tournament_id = ?1 AND version_id = ?2 AND withdrawn <> ?3",
                     ARGS(sql_int(tournament->id), sql_int(entrant->version_id),
                          sql_int(entrant->withdrawn))))
            continue;
        if (tournament->seats == 2 && !tournament_is_knockout(tournament))
            summaries_recount(db, tournament, entrant);
        sql_run(db, "UPDATE tournament SET analysed = 0 WHERE id = ?1",
                ARGS(sql_int(tournament->id)));
    }
}

bool tournament_save(struct db *db, struct tournament *tournament, struct error *error)
{
    if (!db_begin(db, error))
        return false;
    if (tournament->id == 0)
        insert_description(db, tournament);
    save_seeds(db, tournament);
    save_entrants(db, tournament);
    return db_end(db, true, error);
}

bool tournament_mark_latest(struct db *db, int64_t id, struct error *error)
{
    return db_transact(
        db,
        "UPDATE tournament SET started_at = strftime('%Y-%m-%dT%H:%M:%fZ')"
        " WHERE id = coalesce((SELECT tournament_id FROM ladder WHERE final_id = ?1), ?1)",
        ARGS(sql_int(id)), error);
}

bool tournament_pin(struct db *db, int64_t id, struct error *error)
{
    if (!db_begin(db, error))
        return false;
    sql_run(db, "UPDATE tournament SET pinned = 0 WHERE pinned", NO_ARGS);
    sql_run(db, "UPDATE tournament SET pinned = 1 WHERE id = ?1", ARGS(sql_int(id)));
    return db_end(db, true, error);
}

void tournament_note_event_change(struct db *db, int64_t id)
{
    sql_run(db,
            "UPDATE event SET changed_at = strftime('%Y-%m-%dT%H:%M:%fZ') WHERE tournament_id = ?1",
            ARGS(sql_int(id)));
}

static bool update_unless_grown(struct db *db, const struct tournament *tournament, const char *sql,
                                struct sql_value value, struct error *error)
{
    return db_transact(db, sql,
                       ARGS(sql_int(tournament->id), sql_int(tournament->seeds),
                            sql_int((int64_t)tournament->entrant_count), value),
                       error);
}

#define UNLESS_GROWN                                                                               \
    " WHERE id = ?1 AND seeds = ?2 AND (SELECT count(*) FROM entrant WHERE tournament_id = ?1) = ?3"

bool tournament_save_plan(struct db *db, const struct tournament *tournament, int64_t missing_games,
                          struct error *error)
{
    return update_unless_grown(
        db, tournament,
        "UPDATE tournament SET planned = games + ?4, finished = finished AND ?4 = 0" UNLESS_GROWN,
        sql_int(missing_games), error);
}

bool tournament_finish(struct db *db, const struct tournament *tournament, const char *verdict,
                       struct error *error)
{
    return update_unless_grown(
        db, tournament,
        "UPDATE tournament SET planned = games, finished = 1, verdict = ?4" UNLESS_GROWN,
        sql_text(verdict), error);
}

cJSON *tournaments_list(struct db *db, int64_t before_id, int limit, struct error *error)
{
    cJSON *rows = sql_rows(
        db,
        "SELECT id, name, kind, game, format, seeds,"
        " (SELECT count(*) FROM entrant WHERE tournament_id = t.id AND " IS_IN_FIELD ") AS bots,"
        " games, planned AS planned_games, trusted AS trusted_games, finished AS [finished:flag],"
        /* A tuning is still running while its comparison is. */
        " verdict, created_at, max(updated_at, (SELECT coalesce(max(c.updated_at), '') FROM tuning"
        "  CROSS JOIN tournament c ON c.identity = comparison WHERE tournament_id = t.id))"
        " AS updated_at, under_load AS games_under_load,"
        " pinned AS [pinned:flag]"
        " FROM tournament t WHERE id < ?1 ORDER BY id DESC LIMIT ?2",
        ARGS(sql_int(before_id), sql_int(limit)));
    return sql_result(db, rows, error);
}
