#include "runner/ladder/house_entries.h"

#include "base/text.h"
#include "db/tables/ladders.h"

static bool is_named(const cJSON *version, const char *typed)
{
    return text_equal(typed, json_text(version, "bot"))
           || text_equal(typed, json_text(version, "label"));
}

/* The rows of ladder_list_house_bots that `typed` names, or NULL if there is none. */
static cJSON *find_named(struct db *db, const struct tournament *ladder, const char *typed,
                         struct error *error)
{
    cJSON *all = ladder_list_house_bots(db, ladder->id, error);
    if (!all)
        return NULL;
    cJSON *named = cJSON_CreateArray();
    struct strings choices = {0};
    for (const cJSON *version = all->child; version; version = version->next) {
        strings_add(&choices, json_text(version, "label"));
        if (is_named(version, typed))
            cJSON_AddItemToArray(named, cJSON_Duplicate(version, true));
    }
    if (!named->child) {
        error_set(error, ERROR_NOT_FOUND, "'%s' has no bot '%s' of the host's own", ladder->name,
                  typed);
        fail_with_choices(error, typed, &choices);
    }
    strings_free(&choices);
    cJSON_Delete(all);
    return json_keep_if(named->child, named);
}

bool house_entries_retire(struct db *db, const struct tournament *ladder, const char *typed,
                          struct strings *labels, struct error *error)
{
    cJSON *named = find_named(db, ladder, typed, error);
    bool ok = named;
    for (const cJSON *version = ok ? named->child : NULL; ok && version; version = version->next) {
        ok = ladder_retire(db, ladder->id, json_integer(version, "version_id"), error);
        strings_add(labels, json_text(version, "label"));
    }
    cJSON_Delete(named);
    return ok;
}

bool house_entries_restore(struct db *db, const struct tournament *ladder, const char *typed,
                           struct strings *labels, struct error *error)
{
    cJSON *named = find_named(db, ladder, typed, error);
    if (!named)
        return false;
    const cJSON *newest = cJSON_GetArrayItem(named, cJSON_GetArraySize(named) - 1);
    strings_add(labels, json_text(newest, "label"));
    bool ok =
        ladder_enter_house_bot(db, ladder->id, json_integer(newest, "version_id"), true, error);
    cJSON_Delete(named);
    return ok;
}
