#include "base/install_dir.h"
#include "base/paths.h"
#include "base/text.h"
#include "cli/arguments.h"
#include "cli/bot_flags.h"
#include "runner/starters/starter.h"
#include "runner/versions/bot_spec.h"
#include "runner/versions/build/build.h"
#include "runner/versions/bundled.h"

#include <stdlib.h>
#include <string.h>

static bool list_opponents(const char *game, const char *own_name, struct buffer *opponents,
                           struct error *error)
{
    struct strings bundled = {0};
    bool ok = bundled_names(game, &bundled, error);
    for (size_t i = 0; i < bundled.count; i++)
        if (!text_equal(bundled.items[i], own_name))
            buffer_printf(opponents, "%s%s", opponents->length > 0 ? " " : "", bundled.items[i]);
    strings_free(&bundled);
    return ok;
}

static bool write_files(const struct starter_copy *copy, const char *folder, struct error *error)
{
    struct build build = {0};
    cJSON *files = starter_files(copy);
    for (const cJSON *file = files->child; file; file = file->next) {
        struct buffer content = {0};
        buffer_add_text(&content, file->valuestring);
        build_add_file(&build, file->string, &content);
    }
    bool ok = build_write_out(&build, folder, error);
    cJSON_Delete(files);
    build_free(&build);
    return ok;
}

static void print_next_steps(const struct starter_copy *copy, const char *folder)
{
    struct buffer word = {0};
    text_add_shell_word(&word, folder);
    char *what = starter_fill(copy, "the __TITLE__ bot __SOURCE__");
    char *run = starter_fill(copy, "__MAKE__sensei run __GAME__ __FILE__ __RIVALS__ --seeds 20");
    printf("Wrote %s into %s. Next:\n\n  cd %s\n  %s\n\n"
           "Its README.md tells how to go on from there.\n",
           what, buffer_text(&word), buffer_text(&word), run);
    free(what);
    free(run);
    buffer_free(&word);
}

static bool write_starter(const struct game *game, const char *language, const char *folder,
                          struct error *error)
{
    const char *name = path_file_name(folder);
    if (!bot_check_name(name, error) || !starter_check_name(name, error))
        return false;
    const struct starter *starter = starter_find(game->name, language, error);
    char *home = starter ? install_path("", error) : NULL;
    if (!home)
        return false;
    home[strlen(home) - 1] = '\0'; /* its last slash */
    struct buffer opponents = {0};
    bool ok = list_opponents(game->name, name, &opponents, error);
    struct starter_copy copy = {starter, name, game->title, buffer_text(&opponents), .home = home};
    ok = ok && write_files(&copy, folder, error);
    if (ok)
        print_next_steps(&copy, folder);
    buffer_free(&opponents);
    free(home);
    return ok;
}

static bool check_has_starters(const struct game *game, struct error *error)
{
    return game->rules
           || fail_usage(error,
                         "only the built-in games have starters; a bot for %s is any program that "
                         "reads its input and prints replies",
                         game->name);
}

static bool write_new(const struct arguments *arguments, struct error *error)
{
    const struct game *game = find_typed_game(arguments, error);
    const char *language = flag_text(arguments, "lang");
    char *folder = alloc_text(argument_word(arguments, 1));
    while (text_ends_with(folder, "/"))
        folder[strlen(folder) - 1] = '\0';
    bool ok = game && check_has_starters(game, error)
              && write_starter(game, language ? language : "c", folder, error);
    free(folder);
    return ok;
}

static void list_starters(FILE *out)
{
    fputs("\nStarters (GAME/LANGUAGE):\n", out);
    for (const struct starter *starter = starters; starter->game; starter++)
        fprintf(out, "  %s/%s\n", starter->game, starter->language);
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
