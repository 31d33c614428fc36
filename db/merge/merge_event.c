/* Two databases may hold copies of one event, such as a backup and the original.
 *
 * Their rows are never mixed, since the host's decisions only make sense together: the later copy
 * is kept whole. An event only ever gains players, rounds and uploads, so the later copy is the one
 * that has all of the other's. If both have, it is the one that has finished or called off more
 * finals, or else the one that was changed last. If neither has, the event went on in both places,
 * which is a conflict.
 *
 * A ladder's players and setup are an event's, and are merged here too. */
#include "db/merge/merge_event.h"

#include "base/text.h"

#include <stdlib.h>

#define FROM_EVENT " FROM event JOIN tournament ON id = tournament_id WHERE id = ?1"
/* A ladder plays on without any change to its setup. */
#define GAMES_IF_LADDER "iif(kind = 'ladder', games, 0)"

enum later_copy { OURS_IS_LATER, THEIRS_IS_LATER, DIVERGED };

/* `entrant`, `event` and all that refer to it. The order of creation suits the foreign keys. */
static const char tables_sql[] =
    "WITH RECURSIVE part (name) AS (VALUES ('event') UNION SELECT t.name"
    " FROM part, sqlite_schema t, pragma_foreign_key_list(t.name) WHERE [table] = part.name)"
    " SELECT name FROM sqlite_schema WHERE name IN part OR name = 'entrant' ORDER BY rowid";

/* A table's columns whose values mean something else in each database. */
struct id_columns {
    struct strings versions, tournaments;
};

/* A warm-up counts only once it is over, since until then it may start afresh. */
static const char history_sql[] =
    "SELECT json_group_array(fact) FROM ("
    " SELECT format('player %d %s', position, iif(house, name || hash, public_id)) AS fact"
    "  FROM event_player JOIN version ON id = version_id WHERE tournament_id = ?1"
    " UNION ALL SELECT format('bot %d %s', position, hash)"
    "  FROM event_bot JOIN version ON id = version_id WHERE tournament_id = ?1"
    " UNION ALL SELECT format('round %d %s', position, seed)"
    "  FROM event_round WHERE tournament_id = ?1 AND (is_over OR number > 0)"
    " UNION ALL SELECT format('over %d %d', position, ticks)"
    "  FROM event_round WHERE tournament_id = ?1 AND is_over)";

static bool has_more(struct db *db, const char *history, const char *other)
{
    return sql_integer(db,
                       "SELECT 1 FROM (SELECT value FROM json_each(?1)"
                       " EXCEPT SELECT value FROM json_each(?2))",
                       ARGS(sql_text(history), sql_text(other)));
}

static enum later_copy order_by_finals_and_time(struct db *db, int64_t id,
                                                const struct merge_source *source)
{
    cJSON *theirs = sql_row(
        source->db, "SELECT finals_ended, changed_at, " GAMES_IF_LADDER " AS games" FROM_EVENT,
        ARGS(sql_int(source->tournament_id)));
    bool ours_is_later = sql_integer(
        db, "SELECT (finals_ended, changed_at, " GAMES_IF_LADDER ") >= (?2, ?3, ?4)" FROM_EVENT,
        ARGS(sql_int(id), sql_int(json_integer(theirs, "finals_ended")),
             sql_text(json_text(theirs, "changed_at")), sql_int(json_integer(theirs, "games"))));
    cJSON_Delete(theirs);
    return ours_is_later ? OURS_IS_LATER : THEIRS_IS_LATER;
}

static enum later_copy find_later(struct db *db, int64_t id, const struct merge_source *source)
{
    char *ours = sql_string(db, history_sql, ARGS(sql_int(id)));
    char *theirs = sql_string(source->db, history_sql, ARGS(sql_int(source->tournament_id)));
    bool we_have_more = has_more(db, ours, theirs), they_have_more = has_more(db, theirs, ours);
    free(ours);
    free(theirs);
    if (we_have_more)
        return they_have_more ? DIVERGED : OURS_IS_LATER;
    return they_have_more ? THEIRS_IS_LATER : order_by_finals_and_time(db, id, source);
}

/* Replaces their ids with ours in a row that is being copied. */
static bool rebind_ids(const struct merge_source *source, int64_t id,
                       const struct id_columns *columns, sqlite3_stmt *row, struct db *db,
                       sqlite3_stmt *insert, struct error *error)
{
    for (int column = 0; column < sqlite3_column_count(row); column++) {
        const char *name = alloc_checked((void *)sqlite3_column_name(row, column));
        bool is_version = strings_contain(&columns->versions, name);
        int64_t version_id = is_version ? sqlite3_column_int64(row, column) : 0;
        if (text_equal(name, "tournament_id")) {
            sql_bind(db, insert, column + 1, sql_int(id));
        } else if (text_equal(name, "id") || strings_contain(&columns->tournaments, name)) {
            sql_bind(db, insert, column + 1, sql_null());
        } else if (version_id != 0) {
            if (!merge_translate(source, &version_id, error))
                return false;
            sql_bind(db, insert, column + 1, sql_int(version_id));
        }
    }
    return true;
}

static bool copy_table(struct db *db, int64_t id, const struct merge_source *source,
                       const char *table, struct error *error)
{
    static const char columns_sql[] =
        "SELECT [from] FROM pragma_foreign_key_list(?1) WHERE [table] = ?2";
    struct id_columns columns = {0};
    sql_texts(db, columns_sql, ARGS(sql_text(table), sql_text("version")), &columns.versions);
    sql_texts(db, columns_sql, ARGS(sql_text(table), sql_text("tournament")), &columns.tournaments);
    char *select = alloc_format("SELECT * FROM %s WHERE tournament_id = ?1 ORDER BY 1", table);
    char *insert = sql_insertion(db, table);
    sqlite3_stmt *row = sql_query(source->db, select, ARGS(sql_int(source->tournament_id)));
    bool ok = true;
    while (ok && sql_next(source->db, row)) {
        sqlite3_stmt *statement = sql_query_with_row(db, insert, row);
        ok = rebind_ids(source, id, &columns, row, db, statement, error);
        while (ok && sql_next(db, statement))
            continue;
    }
    sql_done(row);
    free(insert);
    free(select);
    strings_free(&columns.versions);
    strings_free(&columns.tournaments);
    return ok;
}

/* An event's host links are left out: a file that is merged should give nobody its controls, and
 * `host` prints a new link at every start. A ladder runs as a service, whose host keeps one link.
 */
static bool copy_tables(struct db *db, const struct tournament *event,
                        const struct merge_source *source, struct error *error)
{
    struct strings tables = {0};
    sql_texts(db, tables_sql, NO_ARGS, &tables);
    bool ok = true;
    for (size_t i = 0; ok && i < tables.count; i++)
        if (tournament_is_ladder(event) || !text_equal(tables.items[i], "event_key"))
            ok = copy_table(db, event->id, source, tables.items[i], error);
    strings_free(&tables);
    return ok;
}

static bool take_theirs(struct db *db, const struct tournament *event,
                        const struct merge_source *source, struct error *error)
{
    int64_t id = event->id;
    const struct sql_value *both = ARGS(sql_int(source->tournament_id), sql_int(id));
    /* `host` without --name must return to the same event as before. */
    int64_t unnamed =
        sql_integer(db, "SELECT unnamed FROM event WHERE tournament_id = ?1", ARGS(sql_int(id)));
    sql_run(db, "DELETE FROM event WHERE tournament_id = ?1", ARGS(sql_int(id)));
    sql_run(db, "DELETE FROM entrant WHERE tournament_id = ?1", ARGS(sql_int(id)));
    if (!copy_tables(db, event, source, error))
        return false;
    bool whole = sql_run(db, "UPDATE event SET unnamed = ?2 WHERE tournament_id = ?1",
                         ARGS(sql_int(id), sql_int(unnamed)));
    sql_copy(source->db, "SELECT ?2, options, finished FROM tournament WHERE id = ?1", both, db,
             "UPDATE tournament SET options = ?2, finished = ?3, analysed = 0 WHERE id = ?1");
    /* A copy under a prefix shares its people with the first event here, which sets their names.
     */
    sql_copy(source->db,
             "SELECT game, name, ?2 FROM entrant JOIN version ON id = version_id"
             " WHERE tournament_id = ?1 AND kind = 'person'",
             both, db,
             "UPDATE version SET name = ?2 WHERE game = ?1 AND kind = 'person'"
             " AND ?3 = (SELECT min(tournament_id) FROM entrant WHERE version_id = id)");
    return whole || merge_fail_damaged(source, "an event has no setup", error);
}

static void note_emails(struct db *db, const struct tournament *event,
                        const struct merge_source *source)
{
    int64_t count = sql_integer(
        db, "SELECT count(*) FROM event_player WHERE tournament_id = ?1 AND email <> ''",
        ARGS(sql_int(event->id)));
    if (count > 0)
        merge_add_notice(source, event->name, (struct merge_notice){MERGE_EMAILS, .emails = count});
}

bool merge_event(struct db *db, const struct tournament *event, const struct merge_source *source,
                 bool *took_theirs, struct error *error)
{
    static const char erased_sql[] =
        "SELECT json_group_array(position) FROM event_player WHERE tournament_id = ?1 AND email = ''";
    enum later_copy later = find_later(db, event->id, source);
    *took_theirs = later == THEIRS_IS_LATER;
    if (later == DIVERGED) {
        error_set(error, ERROR_FAILED,
                  "the %s '%s' went on both here and in %s: each has %s that the other lacks",
                  event->kind, event->name, db_path(source->db),
                  tournament_is_ladder(event) ? "players or uploads" : "players, rounds or bots");
        return merge_fail_clash(source);
    }
    char *erased_here = sql_string(db, erased_sql, ARGS(sql_int(event->id)));
    char *erased_there = sql_string(source->db, erased_sql, ARGS(sql_int(source->tournament_id)));
    bool ok =
        later == OURS_IS_LATER
        || (merge_check_not_hosted(db, event, error) && take_theirs(db, event, source, error));
    /* Whichever copy is kept, an address that was erased in either stays erased, also in a
     * copy under a prefix. */
    sql_run(db,
            "UPDATE event_player SET email = '' WHERE tournament_id = ?1 AND (position IN"
            " (SELECT value FROM json_each(?2) UNION SELECT value FROM json_each(?3))"
            " OR version_id IN (SELECT version_id FROM event_player WHERE email = ''))",
            ARGS(sql_int(event->id), sql_text(erased_here), sql_text(erased_there)));
    if (later == THEIRS_IS_LATER)
        note_emails(db, event, source);
    free(erased_here);
    free(erased_there);
    return ok;
}

void merge_link_finals(struct db *db, const struct merge_source *source, const char *prefix)
{
    static const struct {
        const char *table, *column;
    } links[] = {{"event_final", "played_as"}, {"ladder", "final_id"}};
    for (size_t i = 0; i < COUNT(links); i++) {
        const char *table = links[i].table, *column = links[i].column;
        char *select = alloc_format(
            "SELECT ?1 || e.name, e.identity, changed_at, ?1 || f.name, f.master_seed"
            " FROM %s JOIN event USING (tournament_id)"
            " JOIN tournament e ON e.id = tournament_id JOIN tournament f ON f.id = %s",
            table, column);
        char *update = alloc_format(
            "UPDATE %s SET %s = (SELECT id FROM tournament WHERE name = ?4 AND master_seed = ?5)"
            " WHERE %s IS NULL AND tournament_id ="
            " (SELECT id FROM tournament JOIN event ON tournament_id = id"
            "  WHERE name = ?1 AND identity = ?2 AND changed_at = ?3)",
            table, column, column);
        sql_copy(source->db, select, ARGS(sql_text(prefix)), db, update);
        free(select);
        free(update);
    }
}
