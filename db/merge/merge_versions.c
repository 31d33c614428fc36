/* Ours take precedence: a version keeps its files, its recipe and its note, a tag stays where it
 * is, and incoming versions count as older than ours, so that a bare name means what it did. */
#include "db/merge/merge_versions.h"

#include "db/tables/attributes.h"
#include "db/tables/versions.h"

#include <stdlib.h>
#include <string.h>

/* Files are shared by hash, so a damaged one would replace the true one for good. */
static bool check_files(const struct merge_source *source, const struct build *build,
                        struct error *error)
{
    for (size_t i = 0; i < build->file_count; i++)
        if (strcmp(hash_of(&build->files[i].content).hex, build->files[i].hash.hex) != 0)
            return merge_fail_damaged(source, "a bot's file does not match its hash", error);
    return true;
}

static bool add_version(struct db *db, const struct merge_source *source, const cJSON *row,
                        int64_t *id, struct error *error)
{
    struct build build;
    struct new_version version = {.game = json_text(row, "game"),
                                  .name = json_text(row, "name"),
                                  .parameters = json_text(row, "parameters"),
                                  .build = &build};
    strncpy(version.hash.hex, json_text(row, "hash"), sizeof version.hash.hex - 1);
    bool ok = versions_load_build(source->db, json_integer(row, "id"), &build, error)
              && (recipe_is_intact(&build.recipe)
                  || merge_fail_damaged(source, "a bot has no recipe", error))
              && check_files(source, &build, error) && versions_store(db, &version, id, error);
    build_free(&build);
    if (ok)
        sql_run(db, "UPDATE version SET recency = ?2, created_at = ?3 WHERE id = ?1",
                ARGS(sql_int(*id), sql_int(json_integer(row, "recency")),
                     sql_text(json_text(row, "created_at"))));
    return ok;
}

static void add_labels(struct db *db, const cJSON *row, int64_t id)
{
    sql_run(db, "UPDATE version SET note = nullif(?2, '') WHERE id = ?1 AND note IS NULL",
            ARGS(sql_int(id), sql_text(json_text(row, "note"))));
    sql_run(db,
            "INSERT INTO version_tag (version_id, tag) SELECT ?1, value FROM json_each(?2)"
            " WHERE value NOT IN (SELECT tag FROM version v JOIN version_tag ON version_id = v.id"
            "  WHERE game = ?3 AND name = ?4)",
            ARGS(sql_int(id), sql_text(json_text(row, "tags")), sql_text(json_text(row, "game")),
                 sql_text(json_text(row, "name"))));
}

static void note_new_number(struct db *db, const struct merge_source *source, const cJSON *row,
                            int64_t id)
{
    int64_t ours = sql_integer(db, "SELECT number FROM version WHERE id = ?1", ARGS(sql_int(id)));
    if (ours != json_integer(row, "number"))
        merge_add_notice(source, json_text(row, "name"),
                         (struct merge_notice){MERGE_RENUMBERED,
                                               .their_number = json_integer(row, "number"),
                                               .our_number = ours});
}

static bool match_bot(struct db *db, const struct merge_source *source, const cJSON *row,
                      int64_t *id, struct error *error)
{
    *id = sql_integer(db, "SELECT id FROM version WHERE game = ?1 AND name = ?2 AND hash = ?3",
                      ARGS(sql_text(json_text(row, "game")), sql_text(json_text(row, "name")),
                           sql_text(json_text(row, "hash"))));
    if (*id == 0) {
        if (!add_version(db, source, row, id, error))
            return false;
        note_new_number(db, source, row, *id);
    }
    add_labels(db, row, *id);
    /* A bot that was uploaded there must not get public logs here. */
    if (json_integer(row, "private")
        && sql_run(db,
                   "UPDATE version SET recipe = json_set(recipe, '$.private', json('true'))"
                   " WHERE id = ?1 AND recipe ->> 'private' IS NOT TRUE",
                   ARGS(sql_int(*id))))
        attributes_make_private(db, *id);
    return true;
}

/* Matches by the player id in `game`, since a person may have been renamed. */
static int64_t match_person(struct db *db, const cJSON *row)
{
    struct sql_value game = sql_text(json_text(row, "game"));
    int64_t id = sql_integer(db, "SELECT id FROM version WHERE game = ?1", ARGS(game));
    if (id != 0)
        return id;
    return sql_insert(db,
                      "INSERT INTO version (game, name, number, kind, hash, files_hash, created_at)"
                      " VALUES (?1, ?2, 1, 'person', ?3, '', ?4)",
                      ARGS(game, sql_text(json_text(row, "name")), sql_text(json_text(row, "hash")),
                           sql_text(json_text(row, "created_at"))));
}

static bool match_version(struct db *db, struct merge_source *source, const cJSON *row,
                          struct error *error)
{
    int64_t id;
    if (json_integer(row, "is_person"))
        id = match_person(db, row);
    else if (!match_bot(db, source, row, &id, error))
        return false;
    source->versions =
        alloc_grow(source->versions, source->version_count, sizeof *source->versions);
    source->versions[source->version_count++] = (struct version_match){json_integer(row, "id"), id};
    return sql_ok(db, error);
}

static cJSON *list_versions(const struct merge_source *source, bool all)
{
    cJSON *names =
        cJSON_CreateStringArray((const char *const *)source->names.items, (int)source->names.count);
    cJSON *rows =
        sql_rows(source->db,
                 "SELECT id, game, name, number, hash, parameters, note, created_at, recency,"
                 " max(recency) OVER (PARTITION BY game, name) AS highest,"
                 " kind = 'person' AS is_person, recipe ->> 'private' AS private,"
                 " (SELECT json_group_array(tag) FROM version_tag WHERE version_id = v.id) AS tags"
                 " FROM version v WHERE ?1 OR id IN (SELECT version_id"
                 "  FROM (SELECT tournament_id, version_id FROM entrant"
                 "   UNION SELECT tournament_id, version_id FROM event_bot)"
                 "  JOIN tournament t ON t.id = tournament_id"
                 "  WHERE t.name IN (SELECT value FROM json_each(?2))) ORDER BY id",
                 ARGS(sql_int(all), sql_json(names)));
    cJSON_Delete(names);
    return rows;
}

static void make_older_than_ours(struct db *db, cJSON *row)
{
    int64_t shift =
        sql_integer(db, "SELECT min(recency) - ?3 - 1 FROM version WHERE game = ?1 AND name = ?2",
                    ARGS(sql_text(json_text(row, "game")), sql_text(json_text(row, "name")),
                         sql_int(json_integer(row, "highest"))));
    json_set_number(row, "recency", json_number(row, "recency") + (double)shift);
}

bool merge_versions(struct db *db, struct merge_source *source, bool all, struct error *error)
{
    cJSON *rows = list_versions(source, all);
    for (cJSON *row = rows->child; row; row = row->next)
        make_older_than_ours(db, row);
    bool ok = sql_ok(source->db, error);
    for (const cJSON *row = rows->child; ok && row; row = row->next)
        ok = match_version(db, source, row, error);
    cJSON_Delete(rows);
    return ok;
}
