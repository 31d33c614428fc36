#include "runner/versions/version_ref.h"

#include "base/text.h"

#include <inttypes.h>

static bool same_build(const cJSON *row, const cJSON *other)
{
    return text_equal(json_text(row, "files_hash"), json_text(other, "files_hash"));
}

/* A reference to a build means its version without parameters. If the build has never played
 * without any, it means the parameters that were typed with its file, not counting a sweep's. */
static struct picked_version pick_build(const cJSON *history, const cJSON *newest)
{
    struct picked_version pick = {newest, json_text(newest, "typed_parameters")};
    for (const cJSON *row = history->child; row; row = row->next)
        if (same_build(row, newest) && !*json_text(row, "parameters"))
            pick.parameters = "";
    return pick;
}

const cJSON *version_newest_own(const cJSON *history)
{
    const cJSON *row = history->child;
    while (row && json_flag(row, "bundled"))
        row = row->next;
    return row;
}

static const cJSON *newest_build(const cJSON *history)
{
    const cJSON *own = version_newest_own(history);
    return own ? own : history->child;
}

static const cJSON *previous_build(const cJSON *history)
{
    const cJSON *row = history->child, *newest = newest_build(history);
    while (row && same_build(row, newest))
        row = row->next;
    return row;
}

/* Adds the number and the tags, any of which may follow the @ to name this version. */
static void add_labels(const cJSON *row, struct strings *labels)
{
    const cJSON *tags = json_get(row, "tags"), *tag;
    if (json_integer(row, "version") > 0)
        strings_adopt(labels, alloc_format("%" PRId64, json_integer(row, "version")));
    cJSON_ArrayForEach (tag, tags)
        strings_add(labels, tag->valuestring);
}

static const cJSON *find_labelled(const cJSON *history, const char *label)
{
    const cJSON *row = history->child;
    for (; row; row = row->next) {
        struct strings labels = {0};
        add_labels(row, &labels);
        bool found = strings_contain(&labels, label);
        strings_free(&labels);
        if (found)
            break;
    }
    return row;
}

static bool fail_unknown(const cJSON *history, const char *name, const char *version,
                         struct error *error)
{
    struct strings labels = {0};
    if (previous_build(history))
        strings_add(&labels, "previous");
    for (const cJSON *row = history->child; row; row = row->next)
        add_labels(row, &labels);
    if (text_equal(version, "previous"))
        error_set(error, ERROR_USAGE, "'%s' has only one build, so none is previous", name);
    else
        error_set(error, ERROR_USAGE, "'%s' has no version '%s'", name, version);
    fail_with_choices(error, version, &labels);
    strings_free(&labels);
    return false;
}

bool version_ref_pick(const cJSON *history, const char *name, const char *version,
                      struct picked_version *pick, struct error *error)
{
    bool names_build = !version || text_equal(version, "previous");
    const cJSON *row = !version      ? newest_build(history)
                       : names_build ? previous_build(history)
                                     : find_labelled(history, version);
    if (!row)
        return fail_unknown(history, name, version ? version : "", error);
    *pick = names_build ? pick_build(history, row)
                        : (struct picked_version){row, json_text(row, "parameters")};
    return true;
}

const cJSON *version_ref_pick_stored(const cJSON *history, const char *name, const char *version,
                                     struct error *error)
{
    struct picked_version pick = {.parameters = ""};
    if (!version_ref_pick(history, name, version, &pick, error))
        return NULL;
    for (const cJSON *row = history->child; row; row = row->next)
        if (same_build(row, pick.row) && text_equal(json_text(row, "parameters"), pick.parameters))
            return row;
    error_set(error, ERROR_USAGE,
              "that build of '%s' has played only in a sweep; name one of its "
              "versions, as in %s@%" PRId64,
              name, name, json_integer(pick.row, "version"));
    return NULL;
}
