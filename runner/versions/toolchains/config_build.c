#include "runner/versions/toolchains/config_build.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/temp_folder.h"
#include "base/text.h"
#include "runner/versions/build/path_roles.h"
#include "runner/versions/toolchains/config_command.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_OUTPUT_ENTRIES = 50000 };

/* A script or an assembly needs its neighbours; a jar or a native program does not. */
static bool word_needs(const char *word, const char *path)
{
    word = path_skip_dot_slash(word);
    size_t folder_length = (size_t)(path_file_name(word) - word);
    bool needs_folder = (*path_extension(word) && !text_ends_with(word, ".jar"))
                        || text_ends_with(word, "/*") || text_ends_with(word, "/");
    return needs_folder && folder_length > 0 ? strncmp(path, word, folder_length) == 0
                                             : *word && path_is_within(path, word);
}

bool config_run_needs(const struct bot_config *config, const char *path)
{
    bool needs = false;
    for (size_t i = 0; !needs && i < config->run.count; i++) {
        const char *word = config->run.items[i], *equals = strchr(word, '=');
        struct strings parts = {0};
        text_split(equals ? equals + 1 : word, ':', &parts);
        for (size_t j = 0; j < parts.count; j++)
            needs |= word_needs(parts.items[j], path);
        strings_free(&parts);
    }
    return needs;
}

bool config_build_replaces(const struct bot_config *config, const char *path, const char *start)
{
    bool is_library = strstr(path_file_name(path), ".so") && !config_run_needs(config, path);
    return config->build
           && (text_ends_with(path, ".class") || (text_starts_with(start, ELFMAG) && !is_library));
}

void config_build_identify(struct build *build)
{
    if (build->recipe.compile.count == 0)
        strings_add(&build->recipe.compile, BOT_CONFIG_FILE);
    build_identify(build, NULL);
}

/* An upload has no modes, so any script may be run. A file that "run" names is dated back, so that
 * make does not take it for current. */
static bool write_copy(const struct build *build, const struct bot_config *config, const char *top,
                       const char *home, struct error *error)
{
    static const struct timespec long_ago[] = {{.tv_sec = 1}, {.tv_sec = 1}};
    bool ok = true;
    for (size_t i = 0; ok && i < build->file_count; i++) {
        const struct build_file *file = &build->files[i];
        const char *bytes = buffer_text(&file->content);
        char *path = path_from(top, file->path);
        bool is_result =
            path_is_within(path, home) && config_run_needs(config, path_below(path, home));
        ok = file_create(path, bytes, file->content.length,
                         file->executable || text_starts_with(bytes, "#!") ? 0777 : 0666, error)
             && (!is_result || utimensat(AT_FDCWD, path, long_ago, 0) == 0
                 || fail_errno(error, "cannot set the date of %s", path));
        free(path);
    }
    return ok;
}

/* Tools keep their caches in a hidden folder, which is not stored. Go would ignore a go.mod that
 * lay in $TMPDIR itself. */
static bool run_shell(const struct build *build, const struct bot_config *config, const char *home,
                      const struct compiler_limits *limits, struct buffer *messages,
                      struct error *error)
{
    char *scratch = path_from(home, ".scratch");
    struct strings words = {0}, variables = {0};
    text_split("/bin/sh -c", ' ', &words);
    strings_add(&words, config->build);
    strings_adopt(&variables, alloc_format("TMPDIR=%s", scratch));
    if (limits->confinement == COMPILER_SANDBOXED)
        strings_adopt(&variables, alloc_format("HOME=%s", scratch));
    struct compiler_command command = {&words, 0, home, &build->recipe.allow, &variables};
    bool ok = folder_create(scratch, error) && compiler_run(&command, limits, messages, error);
    strings_free(&variables);
    strings_free(&words);
    free(scratch);
    return ok || fail_within(error, "its build command failed");
}

static bool is_result(const struct bot_config *config, const char *path)
{
    if (config_run_needs(config, path))
        return true;
    /* With no "run", the program may be anywhere. */
    bool is_aside = config->run.count > 0 ? path_is_in_generated_folder(path)
                                          : strstr(path, "CMakeFiles/") != NULL;
    return !is_aside && *path != '.' && !strstr(path, "/.") && !text_ends_with(path, ".o");
}

/* Adds the file, unless it is one of the sources as it was. */
static bool take_result(struct build *build, const char *top, const char *place, size_t *bytes,
                        struct error *error)
{
    const char *path = path_below(place, top);
    struct buffer content = {0};
    bool ok = file_read(place, BUILD_MOST_BYTES, &content, error);
    *bytes += content.length;
    struct build_file *file = build_find_file(build, path);
    if (ok && (*bytes > BUILD_MOST_BYTES || build->file_count > BUILD_MOST_FILES))
        ok = fail_usage(error, "its build command leaves more than %d files or %d MiB",
                        BUILD_MOST_FILES, BUILD_MOST_MIB);
    if (ok && !(file && buffer_equal(&file->content, &content))) {
        file = file ? file : build_add_file(build, path, &(struct buffer){0});
        buffer_free(&file->content);
        *file = (struct build_file){file->path, hash_of(&content), .built = true,
                                    .executable = text_starts_with(buffer_text(&content), ELFMAG),
                                    .content = content};
        return true;
    }
    buffer_free(&content);
    return ok;
}

/* Links are never followed, since we may read more than the command could. */
static bool take_results(struct build *build, const struct bot_config *config, const char *top,
                         char *home, struct error *error)
{
    FTS *tree = fts_open((char *[]){home, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    if (!tree)
        return fail_errno(error, "cannot list %s", home);
    size_t bytes = 0, entries = 0;
    bool ok = true;
    for (const FTSENT *entry; ok && (errno = 0, entry = fts_read(tree));) {
        const char *path = path_below(entry->fts_path, home);
        if (++entries > MOST_OUTPUT_ENTRIES)
            ok = fail_usage(error, "its build command leaves more than %d files",
                            MOST_OUTPUT_ENTRIES);
        else if (entry->fts_info == FTS_F && text_is_printable(path) && is_result(config, path))
            ok = take_result(build, top, entry->fts_path, &bytes, error);
    }
    ok = ok && (errno == 0 || fail_errno(error, "cannot list %s", home));
    return (fts_close(tree) == 0 || fail_errno(error, "cannot list %s", home)) && ok;
}

static bool run_build(struct build *build, const struct bot_config *config,
                      const struct compiler_limits *limits, struct buffer *messages,
                      struct error *error)
{
    struct temp_folder folder;
    if (!temp_folder_create(&folder, error))
        return false;
    char *home = path_from(folder.path, build->recipe.start_in ? build->recipe.start_in : ".");
    bool ok = write_copy(build, config, folder.path, home, error)
              && run_shell(build, config, home, limits, messages, error)
              && take_results(build, config, folder.path, home, error);
    free(home);
    temp_folder_remove(&folder);
    return ok;
}

bool config_build(struct build *build, const struct bot_config *config,
                  const struct compiler_limits *limits, struct buffer *messages,
                  struct error *error)
{
    if (config->build)
        config_build_identify(build);
    if ((config->build && !run_build(build, config, limits, messages, error))
        || !config_command_describe(build, config, error))
        return fail_within(error, BOT_CONFIG_FILE);
    if (!config->build)
        build_identify(build, NULL);
    return true;
}
