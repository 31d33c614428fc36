/* A starter is the folder starters/GAME/LANGUAGE, in which bot.* is renamed after the bot, with
 * starters/README.md and, where there is one, starters/LANGUAGE.mk as its Makefile. */
#include "command.h"

#include "bot_spec.h"
#include "builds.h"
#include "bundled.h"
#include "embedded.h"
#include "files.h"
#include "home.h"
#include "settings.h"
#include "substitute.h"
#include "text.h"

#include <ctype.h>
#include <stdlib.h>

extern const struct embedded starter_files[];

struct starter {
    const struct game *game;
    const char *language, *name;
    char *folder; /* where it goes */
    char *source; /* its main file's name */
    char *played; /* the file to hand to `run` */
    bool is_plugin;
    cJSON *fillings; /* for each placeholder, its text */
    struct build files;
};

/* It goes into comments, file names and a Makefile. */
static bool check_name(const char *name, struct error *error)
{
    if (!bot_check_name(name, error))
        return false;
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        if (!isalnum(*at) && *at < 0x80 && !strchr(at == (const void *)name ? "_" : "_-+. ", *at))
            return fail_usage(error,
                              "a new bot's name starts with a letter, a digit or _, and may go on "
                              "with -, +, . and spaces; '%s' does not",
                              name);
    return true;
}

/* What follows "GAME/LANGUAGE/" in the path; NULL for another starter's file. */
static const char *path_in_starter(const struct starter *starter, const struct embedded *file)
{
    char *prefix = alloc_format("%s/%s/", starter->game->name, starter->language);
    const char *rest = text_starts_with(file->path, prefix) ? file->path + strlen(prefix) : NULL;
    free(prefix);
    return rest;
}

static bool fail_unknown_language(const struct starter *starter, struct error *error)
{
    struct strings languages = {0};
    for (const struct embedded *file = starter_files; file->path; file++) {
        struct strings steps = {0};
        text_split(file->path, '/', &steps);
        if (steps.count > 2 && text_equal(steps.items[0], starter->game->name)
            && !strings_contain(&languages, steps.items[1]))
            strings_add(&languages, steps.items[1]);
        strings_free(&steps);
    }
    error_set(error, ERROR_USAGE, "there is no %s starter in '%s'", starter->game->title,
              starter->language);
    fail_with_choices(error, starter->language, &languages);
    strings_free(&languages);
    return false;
}

static bool find_source(struct starter *starter, struct error *error)
{
    for (const struct embedded *file = starter_files; file->path; file++) {
        const char *path = path_in_starter(starter, file);
        if (path && text_starts_with(path, "bot.")) {
            starter->source = alloc_format("%s%s", starter->name, path + strlen("bot"));
            starter->is_plugin = strstr(file->bytes, "SENSEI_BOT");
            starter->played = starter->is_plugin ? alloc_format("./%s.so", starter->name)
                                                 : alloc_format("./%s", starter->source);
            return true;
        }
    }
    return fail_unknown_language(starter, error);
}

static char *shell_word(const char *text)
{
    struct buffer word = {0};
    text_add_shell_word(&word, text);
    return buffer_take(&word);
}

/* Frees `text`. */
static void fill(struct starter *starter, const char *placeholder, char *text)
{
    json_set_text(starter->fillings, placeholder, text);
    free(text);
}

static char *make_variable(const char *text)
{
    char *word = shell_word(text), *doubled = substitute(word, "$", "$$");
    char *escaped = substitute(doubled, "#", "\\#");
    free(word);
    free(doubled);
    return escaped;
}

static char *list_rivals(const struct starter *starter, const struct strings *bundled)
{
    struct buffer rivals = {0};
    for (size_t i = 0; i < bundled->count; i++)
        if (!text_equal(bundled->items[i], starter->name))
            buffer_printf(&rivals, "%s%s", rivals.length > 0 ? " " : "", bundled->items[i]);
    return buffer_take(&rivals);
}

static bool choose_fillings(struct starter *starter, struct error *error)
{
    struct strings bundled = {0};
    char *home = home_path("", error);
    bool ok = home && bundled_names(starter->game->name, &bundled, error);
    if (ok) {
        home[strlen(home) - 1] = '\0'; /* its last slash */
        fill(starter, "__MAKE_HOME__", make_variable(home));
        fill(starter, "__MAKE_NAME__", substitute(starter->name, " ", "\\ "));
        fill(starter, "__MAKE__", alloc_text(starter->is_plugin ? "make && " : ""));
        fill(starter, "__GAME__", alloc_text(starter->game->name));
        fill(starter, "__TITLE__", alloc_text(starter->game->title));
        fill(starter, "__RIVALS__", list_rivals(starter, &bundled));
        fill(starter, "__FOLDER__", shell_word(starter->folder));
        fill(starter, "__FILE__", shell_word(starter->played));
        fill(starter, "__WORD__", shell_word(starter->name));
        fill(starter, "__SOURCE__", alloc_text(starter->source));
        fill(starter, "__NAME__", alloc_text(starter->name));
    }
    free(home);
    strings_free(&bundled);
    return ok;
}

static char *fill_in(const struct starter *starter, const char *template)
{
    char *text = alloc_text(template);
    for (const cJSON *filling = starter->fillings->child; filling; filling = filling->next) {
        char *filled = substitute(text, filling->string, filling->valuestring);
        free(text);
        text = filled;
    }
    return text;
}

static void add_file(struct starter *starter, const char *path, const struct embedded *template)
{
    if (!template || build_find_file(&starter->files, path))
        return;
    char *text = fill_in(starter, template->bytes);
    struct buffer content = {0};
    buffer_add_text(&content, text);
    build_add_file(&starter->files, path, &content);
    free(text);
}

static void add_files(struct starter *starter)
{
    for (const struct embedded *file = starter_files; file->path; file++) {
        const char *path = path_in_starter(starter, file);
        if (path)
            add_file(starter, text_starts_with(path, "bot.") ? starter->source : path, file);
    }
    char *makefile = alloc_format("%s.mk", starter->language);
    add_file(starter, "Makefile", embedded_find(starter_files, makefile));
    add_file(starter, "README.md", embedded_find(starter_files, "README.md"));
    free(makefile);
}

static bool write_starter(struct starter *starter, struct error *error)
{
    if (!check_name(starter->name, error) || !find_source(starter, error)
        || !choose_fillings(starter, error))
        return false;
    add_files(starter);
    if (!build_write_out(&starter->files, starter->folder, error))
        return false;
    char *advice =
        fill_in(starter, "Wrote the __TITLE__ bot __SOURCE__ into __FOLDER__. Next:\n\n"
                         "  cd __FOLDER__\n"
                         "  __MAKE__sensei run __GAME__ __FILE__ __RIVALS__ --seeds 20\n\n"
                         "Its README.md tells how to go on from there.\n");
    fputs(advice, stdout);
    free(advice);
    return true;
}

static bool write_new(const struct arguments *arguments, struct error *error)
{
    const char *language = flag_text(arguments, "lang");
    struct starter starter = {.game = game_find(argument_word(arguments, 0), error),
                              .language = language ? language : "c",
                              .folder = alloc_text(argument_word(arguments, 1)),
                              .fillings = cJSON_CreateObject()};
    while (text_ends_with(starter.folder, "/"))
        starter.folder[strlen(starter.folder) - 1] = '\0';
    starter.name = path_file_name(starter.folder);
    bool ok = starter.game && write_starter(&starter, error);
    free(starter.folder);
    free(starter.source);
    free(starter.played);
    cJSON_Delete(starter.fillings);
    build_free(&starter.files);
    return ok;
}

static void list_starters(FILE *out)
{
    fputs("\nStarters (GAME/LANGUAGE):\n", out);
    for (const struct embedded *file = starter_files; file->path; file++) {
        const char *name = path_file_name(file->path);
        if (text_starts_with(name, "bot."))
            fprintf(out, "  %.*s\n", (int)(name - file->path) - 1, file->path);
    }
}

static const struct flag new_flags[] = {
    {"lang", "LANGUAGE", "the starter's language (c)"},
    {0},
};

const struct command new_command = {
    .name = "new",
    .words = "GAME NAME",
    .least_words = 2,
    .most_words = 2,
    .summary = "Write a starter bot into the folder NAME",
    .details = "It plays as it is, and is yours to change. No file is ever overwritten.",
    .flags = {new_flags},
    .more_help = list_starters,
    .run = write_new,
};
