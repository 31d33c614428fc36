/* Every page that a transaction changes goes into the WAL first. So games are deleted in batches
 * that the disk has room for, and the WAL is emptied after each. That also lets other writers in.
 */
#include "db/tables/deletion.h"

#include "base/text.h"
#include "db/sqlite/space.h"
#include "db/sqlite/sql.h"
#include "db/tables/tournaments.h"

#include <stdlib.h>
#include <sys/param.h>

#define CHOSEN_VERSIONS                                                                            \
    "(SELECT id FROM version WHERE game = ?1 AND name = ?2 AND ?3 IN (0, number)"                  \
    " AND kind <> 'person')"

enum { MOST_BATCH_GAMES = 4096 };

static void delete_rest(struct db *db, int64_t id)
{
    sql_run(db, "DELETE FROM event_journal WHERE tournament_id = ?1", ARGS(sql_int(id)));
    sql_run(db, "DELETE FROM ladder_trial WHERE tournament_id = ?1", ARGS(sql_int(id)));
    /* A ladder that loses its final plays another. */
    sql_run(db,
            "UPDATE tournament SET finished = 0"
            " WHERE id IN (SELECT tournament_id FROM ladder WHERE final_id = ?1)",
            ARGS(sql_int(id)));
    sql_script(db, RESUME_ZEROING);
    sql_run(db, "DELETE FROM tournament WHERE id = ?1", ARGS(sql_int(id)));
    sql_run(db,
            "DELETE FROM version WHERE kind = 'person'"
            " AND NOT EXISTS (SELECT 1 FROM entrant WHERE version_id = id)",
            NO_ARGS);
}

/* The WAL is emptied first: once a failed attempt has filled the disk, the main file could not take
 * in what an upgrade or a killed command has left there. */
static bool begin_deleting(struct db *db, struct error *error)
{
    db_try_to_scrub(db);
    if (!db_begin(db, error))
        return false;
    sql_script(db, STOP_ZEROING);
    return true;
}

/* Commits, and turns the zeroing on again whatever the outcome. */
static bool end_deleting(struct db *db, struct error *error)
{
    bool ok = db_end(db, true, error);
    sql_script(db, RESUME_ZEROING);
    db_try_to_scrub(db); /* which also leaves no trace of an event's e-mail addresses */
    return ok;
}

static bool delete_batch(struct db *db, int64_t id, int64_t batch, bool *is_last,
                         struct error *error)
{
    if (!begin_deleting(db, error))
        return false;
    int64_t deleted = sql_run(db,
                              "DELETE FROM game WHERE id IN (SELECT id FROM game"
                              " WHERE tournament_id = ?1 ORDER BY round, seed_index LIMIT ?2)",
                              ARGS(sql_int(id), sql_int(batch)));
    *is_last = deleted < batch;
    if (*is_last)
        delete_rest(db, id);
    else
        sql_run(db, "UPDATE tournament SET deleting = 1, games = games - ?2 WHERE id = ?1",
                ARGS(sql_int(id), sql_int(deleted)));
    return end_deleting(db, error);
}

/* Fails with `refusal` if another process has claimed that tournament. */
static bool check_unclaimed(struct db *db, int64_t id, bool claims, const char *refusal,
                            struct error *error)
{
    bool is_free;
    if (!claims)
        is_free = !db_is_claimed(db, id);
    else if (!db_claim(db, id, &is_free, error))
        return false;
    return is_free || fail(error, "%s", refusal);
}

/* With `claims`, nothing can start it afterwards either. */
static bool check_not_live(struct db *db, int64_t id, bool claims, struct error *error)
{
    char *kind = sql_string(db, "SELECT kind FROM tournament WHERE id = ?1", ARGS(sql_int(id)));
    const char *refusal = "the event is being hosted; stop its 'sensei host' first";
    if (text_equal(kind, "remote"))
        refusal = "it is being recorded; stop its 'sensei connect' first";
    else if (text_equal(kind, "ladder"))
        refusal = "the ladder is running; stop its 'sensei ladder' or 'sensei host' first";
    free(kind);
    int64_t ladder_id =
        sql_integer(db, "SELECT tournament_id FROM ladder WHERE final_id = ?1", ARGS(sql_int(id)));
    return sql_ok(db, error)
           && (!ladder_id
               || check_unclaimed(db, ladder_id, claims,
                                  "it is the final of a ladder that is running; stop that first",
                                  error))
           && check_unclaimed(db, id, claims, refusal, error);
}

cJSON *tournament_to_delete(struct db *db, const char *name, struct error *error)
{
    cJSON *row = sql_row(db,
                         "SELECT id, name, games,"
                         " (SELECT count(*) FROM event_player JOIN ladder USING (tournament_id)"
                         "  WHERE tournament_id = t.id) AS ladder_players,"
                         " (SELECT name FROM ladder JOIN tournament ON id = final_id"
                         "  WHERE tournament_id = t.id) AS final,"
                         " (SELECT name FROM ladder JOIN tournament ON id = tournament_id"
                         "  WHERE final_id = t.id) AS final_of"
                         " FROM tournament t WHERE name = ?1",
                         ARGS(sql_text(name)));
    if (!row)
        tournament_fail_absent(db, name, error);
    row = sql_result(db, row, error);
    return json_keep_if(row && check_not_live(db, json_integer(row, "id"), false, error), row);
}

bool tournament_delete(struct db *db, int64_t id, struct error *error)
{
    if (!check_not_live(db, id, true, error))
        return false;
    bool is_last = false, has_begun = false, has_free_pages = true;
    for (int64_t batch = MOST_BATCH_GAMES; batch > 0;) {
        if (delete_batch(db, id, batch, &is_last, error)) {
            if (is_last)
                return true;
            has_begun = has_free_pages = true;
            batch = MIN(2 * batch, MOST_BATCH_GAMES);
        } else if (!sql_found_disk_full(db)) {
            break;
        } else if (has_free_pages) {
            db_make_holes(db);
            has_free_pages = false;
        } else {
            batch /= 2;
        }
    }
    if (has_begun)
        error_append(error, "\nIt is partly deleted; the same command deletes the rest.");
    return false;
}

bool versions_find_uses(struct db *db, const char *game, const char *name, int64_t number,
                        struct strings *tournaments, struct error *error)
{
    sql_texts(db,
              "SELECT name FROM tournament WHERE id IN"
              " (SELECT tournament_id FROM entrant WHERE version_id IN " CHOSEN_VERSIONS
              "  UNION SELECT tournament_id FROM event_bot WHERE version_id IN " CHOSEN_VERSIONS
              ") ORDER BY id",
              ARGS(sql_text(game), sql_text(name), sql_int(number)), tournaments);
    return sql_ok(db, error);
}

bool versions_delete(struct db *db, const char *game, const char *name, int64_t number,
                     struct error *error)
{
    if (!begin_deleting(db, error))
        return false;
    const struct sql_value *chosen = ARGS(sql_text(game), sql_text(name), sql_int(number));
    sql_run(db, "DELETE FROM version_tag WHERE version_id IN " CHOSEN_VERSIONS, chosen);
    sql_run(db, "DELETE FROM version_file WHERE version_id IN " CHOSEN_VERSIONS, chosen);
    sql_run(db, "DELETE FROM version WHERE id IN " CHOSEN_VERSIONS, chosen);
    sql_run(db, "DELETE FROM file WHERE hash NOT IN (SELECT hash FROM version_file)", NO_ARGS);
    return end_deleting(db, error);
}
