#include "runner/ladder/handouts.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"
#include "db/tables/ladder_handouts.h"
#include "runner/versions/local/collect_files.h"

#include <stdlib.h>
#include <string.h>

/* Pages read them for each visitor. */
enum { MOST_RULES_KIB = 256, MOST_STARTER_KIB = 512 };

static bool check_text(const char *path, const struct buffer *content, struct error *error)
{
    const char *at = buffer_text(content), *end = at + content->length;
    while (at < end) {
        const char *start = at;
        uint32_t code = utf8_next(&at, end);
        if (code == 0 || utf8_was_broken(code, start, at))
            return fail_usage(error, "%s is not text in UTF-8", path);
    }
    return true;
}

static bool store_rules(struct db *db, int64_t ladder_id, const char *path, struct error *error)
{
    struct buffer rules = {0};
    bool ok = file_read(path, (size_t)MOST_RULES_KIB << 10, &rules, error)
              && check_text(path, &rules, error);
    const char *text = buffer_text(&rules);
    if (ok)
        ladder_save_rules(
            db, ladder_id,
            text + (text_starts_with(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0));
    else
        error_prefix(error, "cannot take the rules");
    buffer_free(&rules);
    return ok;
}

/* As for a bot, this leaves out databases and hidden files. */
static bool collect(const struct db *db, const char *path, struct build *files, struct error *error)
{
    struct collector collector;
    bool ok = collector_start(&collector, db, error);
    if (ok)
        free(collect_named(&collector, path));
    ok = ok && collector_finish(&collector, &(struct strings){0}, files, error)
         && (files->file_count > 0 || fail_usage(error, "it has no files"));
    collector_free(&collector);
    return ok;
}

static bool add_texts(const struct build *files, cJSON *texts, size_t *total_bytes,
                      struct error *error)
{
    for (const struct build_file *file = files->files; file < files->files + files->file_count;
         file++) {
        if (!check_text(file->path, &file->content, error))
            return false;
        if (!text_is_printable(file->path))
            return fail_usage(error, "the name of a file is not text in UTF-8");
        if ((*total_bytes += file->content.length) > (size_t)MOST_STARTER_KIB << 10)
            return fail_usage(error, "the starters can have %d KiB in all", MOST_STARTER_KIB);
        json_set_text(texts, file->path, buffer_text(&file->content));
    }
    return true;
}

static bool add_starter(const struct db *db, const char *typed, cJSON *starters,
                        size_t *total_bytes, struct error *error)
{
    char *path = realpath(typed, NULL);
    if (!path)
        return fail_errno(error, "cannot read the starter %s", typed);
    const char *name = path_file_name(path);
    struct build files = {0};
    bool ok = (text_is_printable(name) || fail_usage(error, "its name is not text in UTF-8"))
              && (!json_get(starters, name) || fail_usage(error, "another one has that name"))
              && collect(db, path, &files, error)
              && add_texts(
                  &files, path_is_folder(path) ? cJSON_AddObjectToObject(starters, name) : starters,
                  total_bytes, error);
    if (!ok)
        error_prefix(error, "cannot take the starter %s", typed);
    build_free(&files);
    free(path);
    return ok;
}

bool handouts_store(struct db *db, int64_t ladder_id, const struct handout_paths *paths,
                    struct error *error)
{
    bool ok = !paths->rules || store_rules(db, ladder_id, paths->rules, error);
    cJSON *starters = cJSON_CreateObject();
    size_t total_bytes = 0;
    for (size_t i = 0; ok && i < paths->starters.count; i++)
        ok = add_starter(db, paths->starters.items[i], starters, &total_bytes, error);
    if (ok && starters->child)
        ladder_save_starters(db, ladder_id, starters);
    cJSON_Delete(starters);
    return ok;
}
