#include "web/ladder/starter_downloads.h"

#include "base/text.h"
#include "db/tables/ladder_handouts.h"
#include "runner/starters/kit_zip.h"
#include "web/ladder/ladder_site.h"

#include <stdlib.h>

/* The caller frees it. */
static char *folder_name_of(const struct starter *starter)
{
    return alloc_format("%s-%s", starter->game, starter->language);
}

/* A folder is sent as a zip. The caller frees the name. */
static char *file_name_of(const char *name, bool is_folder)
{
    return alloc_format("%s%s", name, is_folder ? ".zip" : "");
}

static bool has_built_in_starters(const struct tournament *ladder)
{
    const struct starter *starter = starters;
    while (starter->game && !text_equal(starter->game, ladder->game))
        starter++;
    return starter->game;
}

/* In the form of the host's. */
static cJSON *load_given_or_skeletons(struct db *db, const struct tournament *ladder,
                                      bool *are_skeletons)
{
    cJSON *given = ladder_load_starters(db, ladder->id);
    *are_skeletons = !given->child && !has_built_in_starters(ladder);
    if (!*are_skeletons)
        return given;
    cJSON_Delete(given);
    return starter_skeletons();
}

/* Frees `file`. */
static void add_row(cJSON *rows, char *file, const char *title, bool is_skeleton)
{
    cJSON *row = json_add_object(rows);
    json_set_text(row, "file", file);
    json_set_text(row, "title", title);
    json_set_flag(row, "is_skeleton", is_skeleton);
    free(file);
}

void view_starters(struct db *db, const struct tournament *ladder, cJSON *page)
{
    bool are_skeletons;
    cJSON *rows = cJSON_AddArrayToObject(page, "starters");
    cJSON *given = load_given_or_skeletons(db, ladder, &are_skeletons);
    for (const cJSON *one = given->child; one; one = one->next)
        add_row(rows, file_name_of(one->string, cJSON_IsObject(one)), one->string, are_skeletons);
    cJSON_Delete(given);
    for (const struct starter *starter = starters; starter->game; starter++) {
        char *folder = folder_name_of(starter);
        if (text_equal(starter->game, ladder->game))
            add_row(rows, file_name_of(folder, true), starter->title, false);
        free(folder);
    }
}

static void add_built_in(const struct game *game, cJSON *all)
{
    for (const struct starter *starter = starters; starter->game; starter++) {
        char *folder = folder_name_of(starter);
        struct starter_copy copy = {starter, "bot", game->title, .is_for_ladder = true};
        if (text_equal(starter->game, game->name))
            cJSON_AddItemToObject(all, folder, starter_files(&copy));
        free(folder);
    }
}

static const cJSON *find_by_file_name(const cJSON *all, const char *wanted)
{
    const cJSON *found = NULL;
    for (const cJSON *one = all->child; one && !found; one = one->next) {
        char *file = file_name_of(one->string, cJSON_IsObject(one));
        found = text_equal(file, wanted) ? one : NULL;
        free(file);
    }
    return found;
}

bool starter_download(const struct request *request, struct response *response, struct error *error)
{
    const char *file = request->wildcards.items[0];
    bool are_skeletons, ok = true;
    cJSON *all = load_given_or_skeletons(request->db, request_ladder(request), &are_skeletons);
    add_built_in(request_settings(request)->game, all);
    const cJSON *starter = find_by_file_name(all, file);
    if (!starter)
        ok = fail_not_found(error, "there is no starter '%s'", file);
    else if (cJSON_IsObject(starter))
        ok = starter_zip(starter->string, starter, &response->body, error);
    else
        buffer_add_text(&response->body, json_text(all, starter->string));
    if (ok)
        respond_download(response,
                         cJSON_IsObject(starter) ? "application/zip" : "text/plain; charset=utf-8",
                         file);
    cJSON_Delete(all);
    return ok;
}
