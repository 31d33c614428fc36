/* Each source stays open, in one snapshot, for the whole merge. That lets their games be taken in
 * step, so that shards get the ids of one run, while only one game at a time is in memory. */
#include "db/merge/merge.h"

#include "db/merge/merge_description.h"
#include "db/merge/merge_event.h"
#include "db/merge/merge_games.h"
#include "db/merge/merge_versions.h"
#include "db/sqlite/db_files.h"

#include <stdlib.h>

struct merge {
    const struct merge_request *request;
    const char *prefix;
    struct merge_source *sources;
    size_t count;
    struct strings names; /* of the tournaments in any source, as they are called there */
};

static bool check_structure(const struct merge_source *source, struct error *error)
{
    /* Sources are read once, front to back, and there may be a thousand. */
    sql_script(source->db, "PRAGMA cache_size = -128");
    /* No argument limits the findings: later versions of SQLite take it for a table's name. */
    return sql_integer(source->db, "SELECT quick_check = 'ok' FROM pragma_quick_check", NO_ARGS)
           || merge_fail_damaged(source, "it fails SQLite's own check", error);
}

/* An event or a ladder named in `only` brings its final along. */
static void list_tournaments(struct merge *merge, struct merge_source *source)
{
    const struct strings *only = &merge->request->only;
    cJSON *rows =
        sql_rows(source->db,
                 "SELECT t.name, e.name AS final_of FROM tournament t"
                 " LEFT JOIN (SELECT tournament_id, played_as FROM event_final"
                 "  UNION ALL SELECT tournament_id, final_id FROM ladder) ON played_as = t.id"
                 " LEFT JOIN tournament e ON e.id = tournament_id ORDER BY t.id",
                 NO_ARGS);
    for (const cJSON *row = rows->child; row; row = row->next) {
        const char *name = json_text(row, "name");
        if (only->count > 0 && !strings_contain(only, name)
            && !strings_contain(only, json_text(row, "final_of")))
            continue;
        strings_add(&source->names, name);
        if (!strings_contain(&merge->names, name))
            strings_add(&merge->names, name);
    }
    cJSON_Delete(rows);
}

static bool open_source(struct merge *merge, const char *path, const char *target_path,
                        struct error *error)
{
    if (db_file_is_part(target_path, path))
        return fail_usage(error, "%s is the database to merge into; --db names another", path);
    struct merge_source *source = &merge->sources[merge->count++];
    source->db = db_open(path, DB_READ_AS_IS, error);
    if (!source->db || !db_begin(source->db, error) || !check_structure(source, error))
        return false;
    list_tournaments(merge, source);
    return sql_ok(source->db, error);
}

static bool check_only_names(const struct merge *merge, struct error *error)
{
    const struct strings *only = &merge->request->only;
    for (size_t i = 0; i < only->count; i++)
        if (!strings_contain(&merge->names, only->items[i]))
            return fail_not_found(error,
                                  "no file has a tournament '%s'; 'sensei tournaments --db FILE' "
                                  "lists them",
                                  only->items[i]);
    return true;
}

struct merge *merge_open(const struct merge_request *request, const char *target_path,
                         struct error *error)
{
    const struct strings *paths = request->paths;
    struct merge *merge = alloc_zeroed(1, sizeof *merge);
    merge->request = request;
    merge->prefix = request->prefix ? request->prefix : "";
    merge->sources = alloc_zeroed(paths->count + 1, sizeof *merge->sources);
    bool ok = paths->count <= MERGE_MOST_FILES
              || fail_usage(error, "at most %d files can be merged at once, not %zu",
                            MERGE_MOST_FILES, paths->count);
    for (size_t i = 0; ok && i < paths->count; i++)
        ok = open_source(merge, paths->items[i], target_path, error);
    if (ok && check_only_names(merge, error))
        return merge;
    merge_close(merge);
    return NULL;
}

static bool merge_tournament(struct merge *merge, struct db *db, const char *their_name,
                             struct merged_tournament *totals, struct error *error)
{
    *totals = (struct merged_tournament){.name = alloc_format("%s%s", merge->prefix, their_name)};
    bool ok = tournament_check_name(totals->name, error);
    for (size_t i = 0; ok && i < merge->count; i++) {
        struct merge_source *source = &merge->sources[i];
        source->tournament_id = 0;
        if (!strings_contain(&source->names, their_name))
            continue;
        source->tournament_id = sql_integer(source->db, "SELECT id FROM tournament WHERE name = ?1",
                                            ARGS(sql_text(their_name)));
        ok = merge_description(db, source, their_name, totals->name, error);
    }
    struct tournament ours = {0};
    ok = ok && tournament_load(db, totals->name, &ours, error)
         && merge_games(db, &ours, merge->sources, merge->count, totals, error)
         && (totals->added == 0 || tournament_mark_latest(db, ours.id, error));
    tournament_free(&ours);
    return ok;
}

/* Ours stay. One of theirs does not run until this user adds it. */
static void copy_referees(struct db *db, const struct merge_source *source, bool all)
{
    static const char insert[] = "INSERT OR IGNORE INTO referee VALUES (?1, ?2, ?3)";
    if (all)
        sql_copy(source->db, "SELECT * FROM referee", NO_ARGS, db, insert);
    for (size_t i = 0; !all && i < source->names.count; i++)
        sql_copy(source->db,
                 "SELECT * FROM referee WHERE name = (SELECT game FROM tournament WHERE name = ?1)",
                 ARGS(sql_text(source->names.items[i])), db, insert);
}

bool merge_into(struct merge *merge, struct db *db, struct merge_report *report,
                struct error *error)
{
    *report = (struct merge_report){
        .tournaments = alloc_zeroed(merge->names.count + 1, sizeof *report->tournaments)};
    if (!db_begin(db, error))
        return false;
    bool ok = true, all = merge->request->only.count == 0;
    for (size_t i = 0; ok && i < merge->count; i++) {
        merge->sources[i].report = report;
        ok = merge_versions(db, &merge->sources[i], all, error);
        copy_referees(db, &merge->sources[i], all);
    }
    for (size_t i = 0; ok && i < merge->names.count; i++)
        ok = merge_tournament(merge, db, merge->names.items[i],
                              &report->tournaments[report->count++], error);
    for (size_t i = 0; ok && i < merge->count; i++)
        merge_link_finals(db, &merge->sources[i], merge->prefix);
    /* Any of these failures would be the true cause of whatever else went wrong. */
    bool sound = true;
    for (size_t i = 0; i < merge->count; i++)
        sound = db_check_unchanged(merge->sources[i].db, error)
                && sql_ok(merge->sources[i].db, error) && sound;
    if (!sql_ok(db, error) || !sound) {
        report->clashing_path = NULL;
        ok = false;
    }
    return db_end(db, ok, error);
}

void merge_close(struct merge *merge)
{
    if (!merge)
        return;
    for (size_t i = 0; i < merge->count; i++) {
        db_close(merge->sources[i].db);
        strings_free(&merge->sources[i].names);
        free(merge->sources[i].versions);
    }
    free(merge->sources);
    strings_free(&merge->names);
    free(merge);
}

void merge_report_free(struct merge_report *report)
{
    for (size_t i = 0; i < report->count; i++)
        free(report->tournaments[i].name);
    free(report->tournaments);
    for (size_t i = 0; i < report->notice_count; i++)
        free(report->notices[i].name);
    free(report->notices);
    *report = (struct merge_report){0};
}
