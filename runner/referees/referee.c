#include "runner/referees/referee.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"
#include "db/tables/versions.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FILE_BYTES = 512 << 20 };

void referee_free(struct referee *referee)
{
    free(referee->name);
    free(referee->folder);
    strings_free(&referee->stamps);
    strings_free(&referee->words);
    strings_free(&referee->files);
    cJSON_Delete(referee->jar);
    *referee = (struct referee){0};
}

void referee_add_program(const struct referee *referee, struct buffer *out)
{
    for (size_t i = 0; i < referee->words.count; i++) {
        const char *word = referee->words.items[i];
        buffer_add_text(out, referee->jar ? "" : i == 0 ? REFEREE_COMMAND_PREFIX : " ");
        /* No shell reads these words, so a placeholder's braces need no quotes. */
        if (referee->jar || (*word && !strpbrk(word, " \t\n'\"\\$`|&;<>()*?~#")))
            buffer_add_text(out, word);
        else
            text_add_shell_word(out, word);
    }
}

cJSON *referee_command_to_json(const struct referee *referee)
{
    cJSON *command = cJSON_CreateObject();
    json_set_text(command, "folder", referee->folder);
    json_set(command, "words", json_from_strings(&referee->words));
    json_set(command, "files", json_from_strings(&referee->files));
    json_set(command, "jar", cJSON_Duplicate(referee->jar, true));
    return command;
}

bool referee_from_row(const cJSON *row, struct referee *referee, struct error *error)
{
    const cJSON *command = json_get(row, "command"), *jar = json_get(command, "jar");
    *referee = (struct referee){
        .name = alloc_text(json_text(row, "name")),
        .folder = alloc_text(json_text(command, "folder")),
        .jar = cJSON_IsObject(jar) ? cJSON_Duplicate(jar, true) : NULL,
    };
    referee->words = json_to_strings(json_get(command, "words"));
    referee->files = json_to_strings(json_get(command, "files"));
    return (referee_traits_from_json(json_get(row, "traits"), &referee->traits, error)
            && referee->words.count > 0 && *referee->folder == '/')
           || fail(error, "the stored referee of %s is damaged; add it again", referee->name);
}

/* Adds the files at or under an absolute path, apart from those that Python writes by itself. */
static void list_files(const char *root, struct strings *paths)
{
    struct strings all = {0};
    folder_list_files(root, &all);
    for (size_t i = 0; i < all.count; i++)
        if (!strstr(all.items[i] + strlen(root), "/__pycache__/"))
            strings_add(paths, all.items[i]);
    strings_free(&all);
}

/* A stamp is a file's size and time, and then its absolute path. */
static struct strings stamp_files(const struct referee *referee)
{
    struct strings paths = {0}, stamps = {0};
    for (size_t i = 0; i < referee->files.count; i++) {
        char *root = path_from(referee->folder, referee->files.items[i]);
        list_files(root, &paths);
        free(root);
    }
    for (size_t i = 0; i < paths.count; i++) {
        struct stat status;
        if (stat(paths.items[i], &status) == 0)
            strings_adopt(&stamps, alloc_format("%jd %jd.%ld %s", (intmax_t)status.st_size,
                                                (intmax_t)status.st_mtim.tv_sec,
                                                status.st_mtim.tv_nsec, paths.items[i]));
    }
    strings_free(&paths);
    return stamps;
}

/* Within a folder, the files' names count too. */
static bool add_hashes(const char *root, struct buffer *out, struct error *error)
{
    struct strings paths = {0};
    list_files(root, &paths);
    bool ok = paths.count > 0 || fail_usage(error, "there is no file at %s", root);
    for (size_t i = 0; ok && i < paths.count; i++) {
        struct buffer content = {0};
        ok = file_read(paths.items[i], MOST_FILE_BYTES, &content, error);
        if (ok)
            buffer_printf(out, "%s%s", path_below(paths.items[i], root), hash_of(&content).hex);
        buffer_free(&content);
    }
    strings_free(&paths);
    return ok;
}

bool referee_hash_files(struct referee *referee, struct error *error)
{
    strings_free(&referee->stamps);
    referee->stamps = stamp_files(referee);
    struct buffer parts = {0};
    for (size_t i = 0; i < referee->words.count; i++) {
        const char *word = referee->words.items[i];
        buffer_add_text(&parts, strings_contain(&referee->files, word) ? "" : word);
        buffer_add_byte(&parts, '\0');
    }
    bool ok = true;
    for (size_t i = 0; ok && i < referee->files.count; i++) {
        char *root = path_from(referee->folder, referee->files.items[i]);
        ok = add_hashes(root, &parts, error);
        free(root);
    }
    snprintf(referee->traits.hash, sizeof referee->traits.hash, "%.*s", REFEREE_HASH_BYTES - 1,
             hash_of(&parts).hex);
    buffer_free(&parts);
    return ok || fail_within(error, "the referee of %s", referee->name);
}

/* The stamp of a file that was changed, added or removed; NULL if there is none. */
static const char *first_difference(const struct strings *before, const struct strings *now)
{
    const struct strings *longer = before->count > now->count ? before : now;
    const struct strings *shorter = longer == now ? before : now;
    for (size_t i = 0; i < longer->count; i++)
        if (i == shorter->count || !text_equal(longer->items[i], shorter->items[i]))
            return longer->items[i];
    return NULL;
}

bool referee_check_files(const struct referee *referee, struct error *error)
{
    struct strings now = stamp_files(referee);
    const char *changed = first_difference(&referee->stamps, &now);
    bool ok = !changed
              || fail(error, "%s, a part of the referee of %s, was changed while it played",
                      strchr(changed, '/'), referee->name);
    strings_free(&now);
    return ok;
}

bool referee_check_same(const struct game *begun, const struct game *current,
                        const char *tournament, struct error *error)
{
    return begun == current
           || fail_usage(error,
                         "the referee of %s has changed since '%s' began, so new games would not "
                         "be comparable; put the earlier one back, or give another --name",
                         current->name, tournament);
}
