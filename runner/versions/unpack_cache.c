#include "runner/versions/unpack_cache.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/temp_folder.h"
#include "base/text.h"
#include "runner/seat/confinement.h"
#include "runner/seat/machine_check.h"
#include "runner/versions/build/bot_config.h"
#include "runner/versions/build/build.h"
#include "runner/versions/parameters.h"
#include "runner/versions/toolchains/interpreter.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

struct unpacked_version {
    struct unpacked_version *next;
    int64_t version_id; /* 0 for a build that is not stored */
    char *top;          /* the folder of its copy */
    int64_t users;
    struct launch launch;
};

struct unpack_cache {
    bool trusted;
    struct temp_folder folder;
    struct unpacked_version *first;
};

struct unpack_cache *unpack_cache_create(bool trusted, struct error *error)
{
    struct unpack_cache *cache = alloc_zeroed(1, sizeof *cache);
    cache->trusted = trusted;
    if (temp_folder_create(&cache->folder, error))
        return cache;
    unpack_cache_destroy(cache);
    return NULL;
}

/* A bot given as bots/my.py may open its data as bots/weights.txt, as it would when started by
 * hand. So `bots` becomes a link to the top of its files, unless a real folder has that name. */
static bool add_alias(const char *top, const char *alias, struct error *error)
{
    if (!alias || !path_stays_inside(alias))
        return true;
    char *link = alloc_format("%s/%s", top, alias);
    char *parent = alloc_slice(link, (size_t)(path_file_name(link) - link));
    bool ok = access(link, F_OK) == 0
              || (folder_create(parent, error)
                  && (symlink(top, link) == 0 || fail_errno(error, "cannot create %s", link)));
    free(parent);
    free(link);
    return ok;
}

/* The variants of a sweep share one copy. */
static bool unpack_once(struct unpack_cache *cache, const struct build *build,
                        const struct unpacked_version *item, struct error *error)
{
    const char *top = item->top;
    struct error ignored;
    if (!temp_folder_restore(&cache->folder, error))
        return false;
    if (access(top, F_OK) == 0 && machine_check_files(&item->launch, &ignored))
        return true;
    folder_remove(top, &ignored);
    if (build_unpack(build, top, error) && add_alias(top, build->recipe.alias, error))
        return true;
    folder_remove(top, &ignored);
    return false;
}

static bool set_command(struct launch *launch, const struct recipe *recipe, const char *top,
                        struct error *error)
{
    /* Relative paths keep the private folder's random name out of the logs. */
    build_expand_words(&recipe->command, text_equal(launch->folder, top) ? "." : top,
                       &launch->command);
    if (launch->command.count == 0)
        return fail(error, "its stored command is empty");
    char **first = &launch->command.items[0];
    const char *found_at = recipe->interpreter;
    char *program;
    if (!found_at)
        program = **first == '/' ? alloc_text(*first) : alloc_format("%s/%s", top, *first);
    else if (access(found_at, X_OK) == 0)
        program = alloc_text(found_at);
    else if (!(program = interpreter_find(path_file_name(*first), error)))
        return false;
    free(*first);
    *first = program;
    if (found_at)
        interpreter_add_needs(program, &launch->readable);
    return true;
}

/* A plugin knows its own defaults, but a command is told those in its sensei.json. */
static bool add_defaults(struct launch *launch, const struct build *build, struct error *error)
{
    struct bot_config config;
    bool ok = bot_config_of_build(build, &config, error);
    if (ok)
        parameters_add_defaults(&launch->parameters, &config.declared);
    bot_config_free(&config);
    return ok;
}

static bool describe_launch(struct launch *launch, const struct build *build, const char *top,
                            struct error *error)
{
    const struct recipe *recipe = &build->recipe;
    if (recipe->start_in && path_stays_inside(recipe->start_in)) {
        launch->folder = alloc_format("%s/%s", top, recipe->start_in);
        strings_add(&launch->readable, top);
    } else {
        launch->folder = alloc_text(top);
    }
    build_expand_words(&recipe->allow, top, &launch->readable);
    launch->is_private = recipe->is_private;
    launch->is_client = recipe->protocol == PROTOCOL_WEBSOCKET;
    if (!build->is_plugin)
        return set_command(launch, recipe, top, error) && add_defaults(launch, build, error);
    launch->plugin = alloc_format("%s/%s", top, recipe->plugin ? recipe->plugin : "");
    return true;
}

static bool check_hides_secrets(const struct unpack_cache *cache, const struct db *db,
                                const struct launch *launch, struct error *error)
{
    return cache->trusted
           || (confinement_hides_database(launch, db_path(db), error)
               && (confinement_hides(launch, cache->folder.path, error)
                   || fail_within(error, "its rivals' files would show")));
}

static void free_item(struct unpacked_version *item)
{
    launch_free(&item->launch);
    free(item->top);
    free(item);
}

static void remove_item(struct unpack_cache *cache, struct unpacked_version **link)
{
    struct unpacked_version *item = *link;
    *link = item->next;
    const struct unpacked_version *sharer = cache->first;
    while (sharer && !text_equal(sharer->top, item->top))
        sharer = sharer->next;
    struct error ignored; /* what stays goes with the cache */
    if (!sharer)
        folder_remove(item->top, &ignored);
    free_item(item);
}

const struct launch *unpack_cache_launch_build(struct unpack_cache *cache, const struct db *db,
                                               const struct build *build, const char *parameters,
                                               struct error *error)
{
    struct unpacked_version *item = alloc_zeroed(1, sizeof *item);
    item->next = cache->first;
    cache->first = item;
    if (*parameters)
        text_split(parameters, ',', &item->launch.parameters);
    item->users = 1;
    item->top = alloc_format("%s/%.16s", cache->folder.path, build_layout_hash(build).hex);
    for (size_t i = 0; i < build->file_count; i++)
        strings_adopt(&item->launch.files, alloc_format("%s/%s", item->top, build->files[i].path));
    bool ok = unpack_once(cache, build, item, error)
              && describe_launch(&item->launch, build, item->top, error)
              && check_hides_secrets(cache, db, &item->launch, error);
    if (!ok)
        remove_item(cache, &cache->first);
    return ok ? &item->launch : NULL;
}

/* The link that points to the version, or the NULL that ends the list. */
static struct unpacked_version **find_version(struct unpack_cache *cache, int64_t version_id)
{
    struct unpacked_version **link = &cache->first;
    while (*link && (*link)->version_id != version_id)
        link = &(*link)->next;
    return link;
}

const struct launch *unpack_cache_launch(struct unpack_cache *cache, struct db *db,
                                         int64_t version_id, struct error *error)
{
    struct unpacked_version *item = *find_version(cache, version_id);
    if (item) {
        item->users++;
        return &item->launch;
    }
    cJSON *version = versions_get(db, version_id, error);
    if (!version)
        return NULL;
    struct build build;
    const struct launch *launch = NULL;
    if (versions_load_build(db, version_id, &build, error))
        launch =
            unpack_cache_launch_build(cache, db, &build, json_text(version, "parameters"), error);
    if (launch)
        cache->first->version_id = version_id;
    else
        error_prefix(error, "cannot start %s@%" PRId64, json_text(version, "bot"),
                     json_integer(version, "version"));
    build_free(&build);
    cJSON_Delete(version);
    return launch;
}

bool unpack_cache_repair(struct unpack_cache *cache, struct db *db, int64_t version_id,
                         bool *was_damaged, struct error *error)
{
    const struct unpacked_version *item = *find_version(cache, version_id);
    struct error ignored;
    *was_damaged = item && !machine_check_files(&item->launch, &ignored);
    if (!*was_damaged)
        return true;
    struct build build;
    bool ok = versions_load_build(db, version_id, &build, error)
              && unpack_once(cache, &build, item, error);
    build_free(&build);
    return ok;
}

bool unpack_cache_repair_all(struct unpack_cache *cache, struct db *db, bool *was_damaged,
                             struct error *error)
{
    *was_damaged = false;
    for (const struct unpacked_version *item = cache->first; item; item = item->next) {
        bool is_repaired = false;
        if (item->version_id != 0
            && !unpack_cache_repair(cache, db, item->version_id, &is_repaired, error))
            return false;
        *was_damaged |= is_repaired;
    }
    return true;
}

void unpack_cache_release(struct unpack_cache *cache, int64_t version_id)
{
    struct unpacked_version **link = find_version(cache, version_id);
    if (*link && --(*link)->users == 0)
        remove_item(cache, link);
}

void unpack_cache_destroy(struct unpack_cache *cache)
{
    if (!cache)
        return;
    while (cache->first) {
        struct unpacked_version *item = cache->first;
        cache->first = item->next;
        free_item(item);
    }
    temp_folder_remove(&cache->folder);
    free(cache);
}
