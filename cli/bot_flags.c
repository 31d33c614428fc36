#include "cli/bot_flags.h"
#include "runner/referees/registry.h"

#include "runner/games/settings.h"
#include "runner/seat/confinement.h"

const struct flag trust_flags[] = {
    {"trusted", NULL, "run the bots without confinement or a memory limit"},
    {0},
};

const struct flag bot_flags[] = {
    {"with", "PATH", "store this file or folder with the bots (repeatable)"},
    {"allow", "PATH", "let the bots read this path in place (repeatable)"},
    {"cflags", "FLAGS", "compile source files with these flags"},
    {"note", "TEXT", "a note for the versions that are new"},
    {0},
};

bool require_confinement(const struct arguments *arguments, struct error *error)
{
    struct error cause;
    return flag_given(arguments, "trusted") || confinement_check(&cause)
           || fail(error, "%s\nIf you trust these bots, --trusted plays them unconfined.",
                   cause.text);
}

const struct game *find_typed_game(const struct arguments *arguments, struct error *error)
{
    const char *name = argument_word(arguments, 0);
    const struct game *game = game_find(name, error);
    struct db *db = game ? NULL : db_open(database_path(arguments), DB_READ_OR_EMPTY, error);
    if (db)
        game = registry_find_game(db, name, error);
    db_close(db);
    return game;
}

/* A mistake in --set is left for the command to report. */
static struct settings typed_settings(const struct arguments *arguments, const struct game *game)
{
    struct settings settings = settings_defaults(game);
    struct strings assignments = {0};
    struct error ignored;
    flag_values(arguments, "set", &assignments);
    bool is_valid = settings_assign(&settings, &assignments, &ignored);
    strings_free(&assignments);
    return is_valid ? settings : settings_defaults(game);
}

struct bot_list *read_bot_list(struct db *db, const struct arguments *arguments,
                               const struct game *game, char *const *bots, size_t count,
                               struct error *error)
{
    struct settings settings = typed_settings(arguments, game);
    struct bot_list_request request = {
        .game = game,
        .settings = &settings,
        .cflags = flag_text(arguments, "cflags"),
        .note = flag_text(arguments, "note"),
        .trusted = flag_given(arguments, "trusted"),
    };
    for (size_t i = 0; i < count; i++)
        strings_add(&request.bots, bots[i]);
    flag_values(arguments, "with", &request.with);
    flag_values(arguments, "allow", &request.allow);
    flag_values(arguments, "sweep", &request.sweeps);
    struct bot_list *bot_list = bot_list_read(db, &request, error);
    strings_free(&request.bots);
    strings_free(&request.with);
    strings_free(&request.allow);
    strings_free(&request.sweeps);
    return bot_list;
}

struct bot_list *read_house_bot(const void *context, struct db *db, const char *bot,
                                struct error *error)
{
    const struct house_bot_flags *flags = context;
    return require_confinement(flags->arguments, error)
               ? read_bot_list(db, flags->arguments, flags->game, (char *[]){(char *)bot}, 1, error)
               : NULL;
}

void print_bot_forms(FILE *out)
{
    fputs("\nBots (NAME= in front sets the name; :KEY=VALUE,... behind sets parameters):\n"
          "  ./my.so                a plugin\n"
          "  ./my.c  ./my.py        a source in C, C++, Java, JavaScript, Python, Rust, Go, C#,\n"
          "                         Kotlin, TypeScript, Ruby or PHP\n"
          "  'cmd:java -jar a.jar'  any program on standard input and output\n"
          "  my  my@2  my@previous  a bundled or stored bot; 'sensei bots' lists them\n",
          out);
}

static void print_option(FILE *out, const struct settings *defaults, int index)
{
    const struct game_option *option = &defaults->game->options[index];
    fprintf(out, "  %-22s %s (%s)\n", option->name, option->help,
            settings_value_text(defaults, index).text);
    for (size_t i = 0; option->choices && option->choices[i]; i++)
        fprintf(out, "%*s%s%s", i == 0 ? 25 : 0, "", option->choices[i],
                option->choices[i + 1] ? ", " : "\n");
}

static void print_options_of(FILE *out, const struct game *game)
{
    struct settings defaults = settings_defaults(game);
    fprintf(out, "\nOptions of %s, for --set:\n", game->name);
    for (int i = 0; i < game->option_count; i++)
        print_option(out, &defaults, i);
}

void print_game_options(FILE *out)
{
    for (const struct game *const *game = all_games; *game; game++)
        print_options_of(out, *game);
    struct referee_traits any = {.least_seats = 2, .most_seats = GAME_MAX_SEATS};
    print_options_of(out, refereed_game("a referee's game", &any));
}
