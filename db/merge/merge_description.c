/* Two tournaments of one name are the same if they differ only in what `run` could have added to
 * either: more seeds and more bots. Any other kind matches only a copy of itself. */
#include "db/merge/merge_description.h"

#include "base/format.h"
#include "base/text.h"
#include "db/merge/merge_event.h"
#include "db/merge/merge_ladder.h"
#include "db/merge/merge_tuning.h"

#include <stdlib.h>

struct both_copies {
    const struct merge_source *source;
    struct tournament ours, theirs; /* both with our versions' ids */
};

static bool fail_differs(const struct both_copies *both, const char *how, struct error *error)
{
    error_set(error, ERROR_FAILED,
              "'%s' in %s has other rules than '%s' here or in an earlier file: %s",
              both->theirs.name, db_path(both->source->db), both->ours.name, how);
    return merge_fail_clash(both->source);
}

static bool check_same(const struct both_copies *both, const char *what, const char *ours,
                       const char *theirs, struct error *error)
{
    if (text_equal(ours, theirs))
        return true;
    char *how = alloc_format("its %s is %s, not %s", what, theirs, ours);
    fail_differs(both, how, error);
    free(how);
    return false;
}

static char *value_text(const cJSON *value)
{
    return value && !cJSON_IsNull(value) ? json_print(value) : alloc_text("unset");
}

/* A test's budget only says how many seeds it has. */
static void add_difference(const struct both_copies *both, const char *key, const cJSON *ours,
                           const cJSON *theirs, struct buffer *how)
{
    char *here = value_text(json_get(ours, key)), *there = value_text(json_get(theirs, key));
    if (!text_equal(here, there) && !(ours == both->ours.test && text_equal(key, "budget")))
        buffer_printf(how, "%sits %s is %s, not %s", how->length ? "; " : "", key, there, here);
    free(here);
    free(there);
}

/* Names every difference, since one option may only have followed from another. */
static bool check_same_object(const struct both_copies *both, const cJSON *ours,
                              const cJSON *theirs, struct error *error)
{
    struct buffer how = {0};
    const cJSON *member;
    cJSON_ArrayForEach (member, ours)
        add_difference(both, member->string, ours, theirs, &how);
    cJSON_ArrayForEach (member, theirs)
        if (!json_get(ours, member->string))
            add_difference(both, member->string, ours, theirs, &how);
    bool ok = how.length == 0 || fail_differs(both, buffer_text(&how), error);
    buffer_free(&how);
    return ok;
}

static bool check_same_referee(const struct both_copies *both, struct error *error)
{
    const cJSON *ours = json_get(both->ours.options, "referee");
    const cJSON *theirs = json_get(both->theirs.options, "referee");
    return (!ours && !theirs) || cJSON_Compare(ours, theirs, true)
           || fail_differs(both, "its referee has other files, words or flags", error);
}

static const char *seed_source(const struct tournament *tournament)
{
    return tournament->seed_list.count > 0 ? "a --seed-list" : "a master seed";
}

static bool check_same_seeds(const struct both_copies *both, struct error *error)
{
    const struct tournament *ours = &both->ours, *theirs = &both->theirs;
    bool ok = check_same(both, "source of seeds", seed_source(ours), seed_source(theirs), error);
    for (size_t i = 0; ok && i < ours->seed_list.count && i < theirs->seed_list.count; i++)
        ok = check_same(both, format_short("seed number %zu", i + 1).text, ours->seed_list.items[i],
                        theirs->seed_list.items[i], error);
    return ok && check_same(both, "master seed", ours->master_seed, theirs->master_seed, error)
           && (!tournament_is_knockout(ours)
               || check_same(both, "number of seeds in a round", format_count(ours->seeds).text,
                             format_count(theirs->seeds).text, error));
}

static bool check_same_entrants(const struct both_copies *both, struct error *error)
{
    const struct tournament *ours = &both->ours, *theirs = &both->theirs;
    bool same = ours->entrant_count == theirs->entrant_count;
    for (size_t i = 0; same && i < ours->entrant_count; i++)
        same = ours->entrants[i].version_id == theirs->entrants[i].version_id;
    if (!same && tournament_is_comparison(ours))
        return fail_differs(both, "it has another candidate or baseline, or other opponents",
                            error);
    if (!same && tournament_is_remote(ours))
        return fail_differs(both, "its bots have other names", error);
    return same || !tournament_is_knockout(ours)
           || fail_differs(both, "it was drawn with other bots or versions, or in another order",
                           error);
}

static bool check_same_rules(const struct both_copies *both, struct error *error)
{
    const struct tournament *ours = &both->ours, *theirs = &both->theirs;
    return check_same(both, "game", ours->game, theirs->game, error)
           && check_same(both, "format", ours->format, theirs->format, error)
           && check_same_referee(both, error)
           && check_same_object(both, ours->options, theirs->options, error)
           && check_same_seeds(both, error)
           && check_same_object(both, ours->test, theirs->test, error)
           && check_same_entrants(both, error);
}

static bool check_is_copy(struct db *db, const struct both_copies *both, struct error *error)
{
    static const char sql[] = "SELECT identity FROM tournament WHERE id = ?1";
    char *ours = sql_string(db, sql, ARGS(sql_int(both->ours.id)));
    char *theirs = sql_string(both->source->db, sql, ARGS(sql_int(both->theirs.id)));
    bool same = text_equal(ours, theirs);
    free(ours);
    free(theirs);
    if (same)
        return check_same_entrants(both, error);
    error_set(error, ERROR_FAILED, "'%s' in %s is another %s than '%s' here", both->theirs.name,
              db_path(both->source->db),
              tournament_is_remote(&both->ours) ? "session" : both->ours.kind, both->ours.name);
    return merge_fail_clash(both->source);
}

/* A bot that is in both stays withdrawn, or not, as it is here. */
static void extend(struct tournament *ours, const struct tournament *theirs)
{
    if (theirs->seeds > ours->seeds) {
        ours->seeds = theirs->seeds;
        for (size_t i = ours->seed_list.count; i < theirs->seed_list.count; i++)
            strings_add(&ours->seed_list, theirs->seed_list.items[i]);
        if (ours->test)
            json_set_number(ours->test, "budget", json_number(theirs->test, "budget"));
    }
    for (size_t i = 0; i < theirs->entrant_count; i++)
        if (!tournament_entrant(ours, theirs->entrants[i].version_id))
            tournament_add_entrant(ours, theirs->entrants[i]);
}

/* The host of a ladder withdraws a finalist by removing the player, which is never undone. */
static void add_withdrawals_if_final(struct both_copies *both)
{
    if (!sql_integer(both->source->db, "SELECT 1 FROM ladder WHERE final_id = ?1",
                     ARGS(sql_int(both->theirs.id))))
        return;
    for (size_t i = 0; i < both->ours.entrant_count; i++) {
        struct entrant *ours = &both->ours.entrants[i];
        const struct entrant *theirs = tournament_entrant(&both->theirs, ours->version_id);
        ours->withdrawn |= theirs && theirs->withdrawn;
    }
}

static bool load_theirs(struct both_copies *both, const char *name, struct error *error)
{
    struct tournament *theirs = &both->theirs;
    if (!tournament_load(both->source->db, name, theirs, error))
        return false;
    bool ok = (theirs->options
               && (tournament_is_live(theirs) || tournament_is_ladder(theirs)
                   || (theirs->master_seed && theirs->entrant_count > 0))
               && tournament_is_comparison(theirs) == (theirs->test != NULL))
              || merge_fail_damaged(both->source, "a tournament's description is not whole", error);
    for (size_t i = 0; ok && i < theirs->entrant_count; i++)
        ok = merge_translate(both->source, &theirs->entrants[i].version_id, error);
    return ok;
}

static bool add_new(struct db *db, struct both_copies *both, const char *name, struct error *error)
{
    both->ours = both->theirs;
    both->theirs = (struct tournament){0};
    free(both->ours.name);
    both->ours.name = alloc_text(name);
    both->ours.id = 0;
    if (!tournament_save(db, &both->ours, error))
        return false;
    sql_copy(
        both->source->db,
        "SELECT ?2, created_at, identity, pinned, public_attributes FROM tournament WHERE id = ?1",
        ARGS(sql_int(both->source->tournament_id), sql_int(both->ours.id)), db,
        "UPDATE tournament SET created_at = ?2, identity = ?3, public_attributes = ?5,"
        " pinned = ?4 AND NOT EXISTS (SELECT 1 FROM tournament WHERE pinned) WHERE id = ?1");
    return sql_ok(db, error);
}

static bool join(struct db *db, struct both_copies *both, const char *name, struct error *error)
{
    if (!tournament_load(db, name, &both->ours, error)
        || !check_same(both, "kind", both->ours.kind, both->theirs.kind, error)
        || !(tournament_is_live(&both->ours) || tournament_is_ladder(&both->ours)
                     || tournament_is_tuning(&both->ours)
                 ? check_is_copy(db, both, error)
                 : check_same_rules(both, error)))
        return false;
    if (!tournament_is_tuning(&both->ours))
        extend(&both->ours, &both->theirs);
    add_withdrawals_if_final(both);
    return tournament_save(db, &both->ours, error);
}

/* False if the place is here already, with another bot or another outcome. */
static bool join_place(struct db *db, int64_t id, sqlite3_stmt *place, int64_t version_id)
{
    bool decided = sqlite3_column_type(place, 3) != SQLITE_NULL;
    return sql_run(db,
                   "INSERT INTO bracket (tournament_id, round, slot, version_id, advanced)"
                   " VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE"
                   " SET advanced = coalesce(advanced, ?5)"
                   " WHERE version_id = ?4 AND coalesce(advanced = ?5, TRUE)",
                   ARGS(sql_int(id), sql_int(sqlite3_column_int64(place, 0)),
                        sql_int(sqlite3_column_int64(place, 1)), sql_int(version_id),
                        decided ? sql_int(sqlite3_column_int(place, 3)) : sql_null()))
           > 0;
}

/* Decided rounds are copied, not decided again: who had withdrawn by then is not recorded. */
static bool join_brackets(struct db *db, const struct both_copies *both, struct error *error)
{
    const struct merge_source *source = both->source;
    sqlite3_stmt *place = sql_query(source->db,
                                    "SELECT round, slot, version_id, advanced FROM bracket"
                                    " WHERE tournament_id = ?1 ORDER BY round, slot",
                                    ARGS(sql_int(source->tournament_id)));
    bool ok = true;
    while (ok && sql_next(source->db, place)) {
        int64_t version_id = sqlite3_column_int64(place, 2);
        ok = merge_translate(source, &version_id, error)
             && (join_place(db, both->ours.id, place, version_id)
                 || fail_differs(both, "other bots went on to the next round", error));
    }
    sql_done(place);
    return ok;
}

/* What a tournament of this kind has beyond its description and its games. */
static bool join_the_rest(struct db *db, const struct both_copies *both, struct error *error)
{
    if (tournament_is_event(&both->ours))
        return merge_event(db, &both->ours, both->source, &(bool){false}, error);
    if (tournament_is_ladder(&both->ours))
        return merge_ladder(db, &both->ours, both->source, error);
    if (tournament_is_tuning(&both->ours)) {
        merge_tuning(db, both->ours.id, both->source);
        return true;
    }
    if (!tournament_is_remote(&both->ours))
        return join_brackets(db, both, error);
    sql_copy(both->source->db, "SELECT ?2, planned, finished FROM tournament WHERE id = ?1",
             ARGS(sql_int(both->source->tournament_id), sql_int(both->ours.id)), db,
             "UPDATE tournament SET planned = ?2, finished = ?3 WHERE id = ?1 AND NOT finished");
    return true;
}

bool merge_description(struct db *db, const struct merge_source *source, const char *their_name,
                       const char *name, struct error *error)
{
    struct both_copies both = {.source = source};
    bool is_here =
        sql_integer(db, "SELECT 1 FROM tournament WHERE name = ?1", ARGS(sql_text(name)));
    bool ok = load_theirs(&both, their_name, error)
              && (is_here ? join : add_new)(db, &both, name, error)
              && join_the_rest(db, &both, error);
    tournament_free(&both.ours);
    tournament_free(&both.theirs);
    return ok;
}
