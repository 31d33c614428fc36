#include "runner/versions/build/build.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"
#include "runner/versions/build/languages.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static struct hash hash_and_free(struct buffer *bytes)
{
    struct hash hash = hash_of(bytes);
    buffer_free(bytes);
    return hash;
}

struct build_file *build_add_file(struct build *build, const char *path, struct buffer *content)
{
    build_adopt_file(build, (struct build_file){.path = alloc_text(path),
                                                .hash = hash_of(content),
                                                .content = *content});
    *content = (struct buffer){0};
    return &build->files[build->file_count - 1];
}

struct build_file *build_find_file(const struct build *build, const char *path)
{
    for (size_t i = 0; i < build->file_count; i++)
        if (text_equal(build->files[i].path, path))
            return &build->files[i];
    return NULL;
}

const struct build_file *build_find_project(const struct build *build, const char *source)
{
    const struct build_file *found = NULL;
    size_t deepest = 0;
    for (size_t i = 0; i < build->file_count; i++) {
        const char *path = build->files[i].path;
        size_t length = (size_t)(path_file_name(path) - path);
        if (project_file_language(path) == file_language(source)
            && strncmp(path, source, length) == 0 && (!found || length > deepest)) {
            found = &build->files[i];
            deepest = length;
        }
    }
    return found;
}

char *build_path_from(const char *file, const char *relative)
{
    char *way = alloc_format("%s/../%s", file, relative), *absolute = path_from("/", way);
    char *path = alloc_text(absolute + 1);
    free(absolute);
    free(way);
    return path;
}

bool build_path_is_within(const char *path, const char *folder)
{
    return !*folder || path_is_within(path, folder);
}

void build_copy(struct build *copy, const struct build *build)
{
    *copy = (struct build){.is_plugin = build->is_plugin,
                           .hash = build->hash,
                           .recipe = recipe_from_json(recipe_to_json(&build->recipe))};
    for (size_t i = 0; i < build->file_count; i++) {
        struct build_file file = build->files[i];
        file.path = alloc_text(file.path);
        file.content = (struct buffer){0};
        buffer_add(&file.content, buffer_text(&build->files[i].content),
                   build->files[i].content.length);
        build_adopt_file(copy, file);
    }
}

static int by_text(const void *one, const void *other)
{
    return strcmp(*(char *const *)one, *(char *const *)other);
}

/* Databases are merged by these hashes, so what goes into them must never change. */
void build_identify(struct build *build, const char *nameless)
{
    struct strings lines = {0};
    for (size_t i = 0; i < build->file_count; i++) {
        const struct build_file *file = &build->files[i];
        const char *path = nameless && text_equal(file->path, nameless) ? "" : file->path;
        if (!file->built)
            strings_adopt(&lines, alloc_format("file %s %s", file->hash.hex, path));
    }
    if (lines.count > 1)
        qsort(lines.items, lines.count, sizeof *lines.items, by_text);
    struct buffer description = {0};
    for (size_t i = 0; i < lines.count; i++)
        buffer_printf(&description, "%s%c", lines.items[i], 0);
    strings_free(&lines);
    /* A compiled bot's command follows from the rest. */
    bool is_compiled = build->recipe.compile.count > 0;
    const struct strings *words = is_compiled ? &build->recipe.compile : &build->recipe.command;
    for (size_t i = 0; i < words->count; i++)
        buffer_printf(&description, "%s %s%c", is_compiled ? "compile" : "command", words->items[i],
                      0);
    build->hash = hash_and_free(&description);
}

struct hash build_layout_hash(const struct build *build)
{
    struct buffer description = {0};
    for (size_t i = 0; i < build->file_count; i++) {
        const struct build_file *file = &build->files[i];
        buffer_printf(&description, "%s %d %s%c", file->hash.hex, file->executable, file->path, 0);
    }
    if (build->recipe.alias)
        buffer_add_text(&description, build->recipe.alias);
    return hash_and_free(&description);
}

struct hash version_hash(const struct build *build, const char *parameters)
{
    struct buffer description = {0};
    buffer_printf(&description, "%s:%s", build->hash.hex, parameters);
    return hash_and_free(&description);
}

bool build_check_not_uploaded(const struct build *build, struct error *error)
{
    return !build->recipe.is_private
           || fail_usage(error, "a player handed this bot in, and it would run unconfined; add "
                                "--trusted once you have read it (sensei bots BOT --write FOLDER)");
}

bool path_stays_inside(const char *path)
{
    char *enclosed = alloc_format("/%s/", path);
    bool inside = !strstr(enclosed, "/../") && !strstr(enclosed, "//");
    free(enclosed);
    return inside;
}

/* javac refuses a source's byte order mark, and PHP would print it in front of the first reply. */
static size_t bytes_to_skip(const struct build_file *file)
{
    enum language language = file_language(file->path);
    bool minds_mark = language == LANGUAGE_JAVA || language == LANGUAGE_PHP;
    return minds_mark ? byte_order_mark_length(buffer_text(&file->content)) : 0;
}

static bool write_files(const struct build *build, const char *folder, mode_t most,
                        struct error *error)
{
    bool ok = folder_create(folder, error);
    for (size_t i = 0; ok && i < build->file_count; i++) {
        const struct build_file *file = &build->files[i];
        /* The database may be someone else's. */
        if (!path_stays_inside(file->path))
            return fail(error, "the stored path '%s' leads out of the bot's folder", file->path);
        mode_t mode = (file->executable ? 0777 : 0666) & most;
        char *path = alloc_format("%s/%s", folder, file->path);
        size_t skipped = most & S_IWUSR ? 0 : bytes_to_skip(file); /* the user's copy stays whole */
        ok = file_create(path, buffer_text(&file->content) + skipped,
                         file->content.length - skipped, mode, error);
        free(path);
    }
    return ok;
}

bool build_unpack(const struct build *build, const char *folder, struct error *error)
{
    return write_files(build, folder, 0555, error);
}

bool build_write_out(const struct build *build, const char *folder, struct error *error)
{
    bool ok = *folder || fail_usage(error, "the folder's name is empty");
    for (size_t i = 0; ok && i < build->file_count; i++) {
        char *path = alloc_format("%s/%s", folder, build->files[i].path);
        ok = access(path, F_OK) != 0
             || fail(error, "%s exists already, so nothing was written", path);
        free(path);
    }
    return ok && write_files(build, folder, 0777, error);
}

void build_expand_words(const struct strings *words, const char *files_folder, struct strings *out)
{
    for (size_t i = 0; i < words->count; i++)
        strings_adopt(out, substitute(words->items[i], FILES_PLACEHOLDER, files_folder));
}

char *build_command_text(const struct build *build)
{
    struct strings words = {0};
    build_expand_words(&build->recipe.command, ".", &words);
    struct buffer text = {0};
    buffer_add_text(&text, build->recipe.plugin ? build->recipe.plugin : "");
    for (size_t i = 0; i < words.count; i++) {
        buffer_add_text(&text, i > 0 ? " " : "");
        text_add_shell_word(&text, words.items[i]);
    }
    strings_free(&words);
    return buffer_take(&text);
}
