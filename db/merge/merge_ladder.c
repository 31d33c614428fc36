/* Of two copies of a ladder the later is kept whole, as for an event. But a ladder may have gone on
 * in both places, and then the games of both count. So a version that was entered only in the
 * earlier copy is added, with its entries. */
#include "db/merge/merge_ladder.h"

#include "db/merge/merge_event.h"

static cJSON *load_entries(struct db *db, int64_t id)
{
    return sql_rows(db,
                    "SELECT version_id, player, entered_at, retired_at FROM ladder_entry"
                    " WHERE tournament_id = ?1 ORDER BY id",
                    ARGS(sql_int(id)));
}

static bool translate_rows(const struct merge_source *source, cJSON *rows, struct error *error)
{
    cJSON *row;
    cJSON_ArrayForEach (row, rows) {
        int64_t version_id = json_integer(row, "version_id");
        if (!merge_translate(source, &version_id, error))
            return false;
        json_set_number(row, "version_id", (double)version_id);
    }
    return true;
}

/* A trial names its versions within JSON, which the copying of rows has left as it was. */
static bool translate_trials(struct db *db, int64_t id, const struct merge_source *source,
                             struct error *error)
{
    cJSON *trials = sql_rows(
        db, "SELECT id, players AS [players:json] FROM ladder_trial WHERE tournament_id = ?1",
        ARGS(sql_int(id)));
    bool ok = true;
    for (cJSON *trial = trials->child; ok && trial; trial = trial->next) {
        ok = translate_rows(source, json_get(trial, "players"), error);
        sql_run(db, "UPDATE ladder_trial SET players = ?2 WHERE id = ?1",
                ARGS(sql_int(json_integer(trial, "id")), sql_json(json_get(trial, "players"))));
    }
    cJSON_Delete(trials);
    return ok;
}

/* A player's version comes retired, since the kept copy says which of theirs plays. So does any
 * version after the deadline. */
static void add_missing_entries(struct db *db, int64_t id, const cJSON *entries)
{
    if (sql_run(
            db,
            "INSERT INTO ladder_entry (tournament_id, version_id, player, entered_at, retired_at)"
            " SELECT ?1, value ->> 'version_id', value ->> 'player', value ->> 'entered_at',"
            "  coalesce(value ->> 'retired_at', iif(is_closed OR value ->> 'player' NOTNULL,"
            "   strftime('%Y-%m-%dT%H:%M:%SZ'), NULL))"
            " FROM json_each(?2) JOIN ladder ON tournament_id = ?1 WHERE value ->> 'version_id'"
            "  NOT IN (SELECT version_id FROM ladder_entry WHERE tournament_id = ?1)"
            " ORDER BY key",
            ARGS(sql_int(id), sql_json(entries))))
        sql_run(db, "UPDATE tournament SET analysed = 0 WHERE id = ?1", ARGS(sql_int(id)));
    sql_run(db,
            "INSERT INTO entrant (tournament_id, version_id, position)"
            " SELECT ?1, version_id, row_number() OVER (ORDER BY min(id)) - 1"
            "  + (SELECT count(*) FROM entrant WHERE tournament_id = ?1)"
            " FROM ladder_entry WHERE tournament_id = ?1 AND version_id NOT IN"
            "  (SELECT version_id FROM entrant WHERE tournament_id = ?1) GROUP BY version_id",
            ARGS(sql_int(id)));
}

static bool adapt_theirs(struct db *db, const struct tournament *ladder,
                         const struct merge_source *source, int64_t pruned_to, struct error *error)
{
    sql_copy(source->db, "SELECT ?2, public_attributes, planned FROM tournament WHERE id = ?1",
             ARGS(sql_int(source->tournament_id), sql_int(ladder->id)), db,
             "UPDATE tournament SET public_attributes = ?2, planned = ?3 WHERE id = ?1");
    if (sql_integer(db, "SELECT 1 FROM event_key WHERE tournament_id = ?1",
                    ARGS(sql_int(ladder->id))))
        merge_add_notice(source, ladder->name, (struct merge_notice){.kind = MERGE_HOST_LINKS});
    /* It is one of our games' ids. */
    bool is_whole = sql_run(db, "UPDATE ladder SET pruned_to = ?2 WHERE tournament_id = ?1",
                            ARGS(sql_int(ladder->id), sql_int(pruned_to)));
    return (is_whole || merge_fail_damaged(source, "a ladder has no setup", error))
           && translate_trials(db, ladder->id, source, error);
}

bool merge_ladder(struct db *db, const struct tournament *ladder, const struct merge_source *source,
                  struct error *error)
{
    int64_t pruned_to = sql_integer(db, "SELECT pruned_to FROM ladder WHERE tournament_id = ?1",
                                    ARGS(sql_int(ladder->id)));
    cJSON *ours = load_entries(db, ladder->id);
    cJSON *theirs = load_entries(source->db, source->tournament_id);
    bool took_theirs;
    bool ok = translate_rows(source, theirs, error)
              && merge_event(db, ladder, source, &took_theirs, error)
              && (!took_theirs || adapt_theirs(db, ladder, source, pruned_to, error));
    if (ok)
        add_missing_entries(db, ladder->id, took_theirs ? ours : theirs);
    cJSON_Delete(ours);
    cJSON_Delete(theirs);
    return ok;
}
