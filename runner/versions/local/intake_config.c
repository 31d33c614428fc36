#include "runner/versions/local/intake_config.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"
#include "runner/versions/build/path_roles.h"
#include "runner/versions/local/folder_scan.h"
#include "runner/versions/toolchains/config_build.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Imports are followed only for the sake of node_modules, so not those of tests and tools. */
static void collect_own_file(struct intake_work *work, const struct bot_config *config,
                             const char *place, bool is_generated)
{
    const char *path = path_below(place, work->named_folder);
    if ((is_generated && !config_run_needs(config, path)) || !path_is_file(place)
        || collector_is_database(&work->collector, place))
        return;
    char start[SELFMAG + 1] = {0};
    file_peek(place, start, sizeof start);
    bool is_followed = file_language(path) == LANGUAGE_NODE
                       && (config_run_needs(config, path)
                           || !(path_has_auxiliary_folder(path) || path_has_auxiliary_name(path)));
    if (!config_build_replaces(config, path, start))
        collect_file(&work->collector, "/", place, is_followed ? LANGUAGE_NODE : LANGUAGE_OTHER);
}

/* True if a word of "run" may lead into the folder. */
static bool is_mentioned(const struct bot_config *config, const char *folder)
{
    for (size_t i = 0; !config->build && i < config->run.count; i++)
        if (strstr(config->run.items[i], folder))
            return true;
    return false;
}

static void collect_tree(struct intake_work *work, const struct bot_config *config,
                         const char *folder, bool is_generated)
{
    struct strings names = {0};
    folder_list(folder, &names);
    for (size_t i = 0; i < names.count && !work->collector.failed; i++) {
        char *place = path_from(folder, names.items[i]);
        struct stat status;
        if (lstat(place, &status) != 0 || !S_ISDIR(status.st_mode))
            collect_own_file(work, config, place, is_generated);
        else if (is_generated || !folder_scan_skips(work->named_folder, place))
            collect_tree(work, config, place, is_generated);
        else if (is_mentioned(config, path_below(place, work->named_folder)))
            collect_tree(work, config, place, true);
        free(place);
    }
    strings_free(&names);
}

static bool reuse_stored(const struct intake *intake, int64_t version_id, struct error *error)
{
    struct build fresh = *intake->build;
    bool ok = versions_load_build(intake->db, version_id, intake->build, error);
    struct strings stored_allow = intake->build->recipe.allow;
    intake->build->recipe.allow = fresh.recipe.allow;
    intake->build->recipe.is_private = false;
    fresh.recipe.allow = stored_allow;
    build_free(&fresh);
    return ok;
}

static bool build_or_reuse(const struct intake *intake, const char *typed,
                           const struct bot_config *config, struct error *error)
{
    if (config->build) {
        int64_t stored_id;
        config_build_identify(intake->build);
        if (!versions_find_build(intake->db, intake->request->game->name, intake->build, &stored_id,
                                 error))
            return false;
        if (stored_id)
            return reuse_stored(intake, stored_id, error);
        text_print(stderr, "Building %s: %s\n", typed, config->build);
    }
    struct compiler_limits limits = {
        intake->request->trusted ? COMPILER_UNCONFINED : COMPILER_SANDBOXED,
        {.timeout_s = USERS_TOOL_TIMEOUT_S, .database = db_path(intake->db), .is_users = true}};
    struct buffer messages = {0};
    bool ok = config_build(intake->build, config, &limits, &messages, error);
    text_print(stderr, "%s", buffer_text(&messages));
    if (!ok && messages.length > 0 && !intake->request->trusted)
        text_print(stderr, "The build is confined: it has no network, and only the system's tools "
                           "and its own folder. --trusted lifts that.\n");
    buffer_free(&messages);
    return ok;
}

bool intake_config(struct intake_work *work, const char *typed, const struct bot_config *config,
                   struct error *error)
{
    const char *folder = work->named_folder;
    allowed_paths_add_folder(&work->collector.allowed_paths, folder);
    collect_file(&work->collector, folder, BOT_CONFIG_FILE, LANGUAGE_OTHER);
    collect_tree(work, config, folder, false);
    free(collector_refer(&work->collector, folder));
    if (!intake_collect_rest(work, error))
        return false;
    intake_start_in(work, folder);
    if (!build_or_reuse(work->intake, typed, config, error))
        return false;
    char *program = build_command_text(work->intake->build);
    text_print(stderr, "%s plays %s, as its " BOT_CONFIG_FILE " says\n", typed, program);
    free(program);
    return true;
}
