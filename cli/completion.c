/* Completion needs no list of its own. A command's help gives each word and each flag's value a
 * placeholder, such as GAME or BOT, and `completers` maps placeholders to their candidates. */
#include "cli/completion.h"

#include "base/shell_words.h"
#include "base/text.h"
#include "cli/bot_flags.h"
#include "cli/commands.h"
#include "db/tables/versions.h"
#include "runner/referees/registry.h"
#include "runner/tournament/formats.h"
#include "runner/versions/bundled.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TOURNAMENTS = 1000 };

struct completion {
    struct arguments arguments; /* those before the last word */
    const struct flag *flag;    /* the flag whose value is being completed, or NULL */
    const char *prefix;         /* the last word, without any "--flag=" */
    const struct game *game;    /* NULL if none is named */
    struct strings candidates;
    struct error ignored;
};

static struct db *open_database(struct completion *completion)
{
    return db_open(database_path(&completion->arguments), DB_READ, &completion->ignored);
}

static void add_games(struct completion *completion)
{
    struct db *db = open_database(completion);
    registry_game_names(db, &completion->candidates, &completion->ignored);
    db_close(db);
}

static void add_formats(struct completion *completion)
{
    const struct game *game = completion->game;
    format_names(game ? game->least_seats : 1, game ? game->most_seats : GAME_MAX_SEATS,
                 &completion->candidates);
}

static void add_option(struct completion *completion, const struct game_option *option)
{
    if (!strchr(completion->prefix, '='))
        strings_adopt(&completion->candidates, alloc_format("%s=", option->name));
    else
        for (const char *const *choice = option->choices; choice && *choice; choice++)
            strings_adopt(&completion->candidates, alloc_format("%s=%s", option->name, *choice));
}

static void add_options(struct completion *completion)
{
    const struct game *const named[] = {completion->game, NULL};
    for (const struct game *const *game = completion->game ? named : all_games; *game; game++)
        for (int i = 0; i < (*game)->option_count; i++)
            add_option(completion, &(*game)->options[i]);
}

static void add_tournaments(struct completion *completion)
{
    struct db *db = open_database(completion);
    cJSON *rows =
        db ? tournaments_list(db, INT64_MAX, MOST_TOURNAMENTS, &completion->ignored) : NULL;
    const cJSON *row;
    cJSON_ArrayForEach (row, rows)
        if (!completion->game || text_equal(json_text(row, "game"), completion->game->name))
            strings_add(&completion->candidates, json_text(row, "name"));
    cJSON_Delete(rows);
    db_close(db);
}

static void add_versions(struct completion *completion, struct db *db, const char *game)
{
    char *name = alloc_slice(completion->prefix, strcspn(completion->prefix, "@"));
    cJSON *rows = versions_history(db, game, name, &completion->ignored);
    if (cJSON_GetArraySize(rows) > 1)
        strings_adopt(&completion->candidates, alloc_format("%s@previous", name));
    const cJSON *row, *tag;
    cJSON_ArrayForEach (row, rows) {
        strings_adopt(&completion->candidates,
                      alloc_format("%s@%.0f", name, json_number(row, "version")));
        cJSON_ArrayForEach (tag, json_get(row, "tags"))
            strings_adopt(&completion->candidates, alloc_format("%s@%s", name, tag->valuestring));
    }
    cJSON_Delete(rows);
    free(name);
}

static void add_bots(struct completion *completion)
{
    struct db *db = open_database(completion);
    struct strings games = {0};
    registry_game_names(db, &games, &completion->ignored);
    for (char **game = games.items; *game; game++) {
        if (completion->game && !text_equal(completion->game->name, *game))
            continue;
        bundled_names(*game, &completion->candidates, &completion->ignored);
        if (db && strchr(completion->prefix, '@'))
            add_versions(completion, db, *game);
        else if (db)
            versions_names(db, *game, &completion->candidates, &completion->ignored);
    }
    strings_free(&games);
    db_close(db);
}

/* The first matching row is used. */
static const struct completer {
    const char *placeholder;
    const char *owner; /* a command or a flag; NULL for any */
    void (*add_candidates)(struct completion *completion);
} completers[] = {
    {"GAME", NULL, add_games},       {"BOT", NULL, add_bots},       {"CANDIDATE", NULL, add_bots},
    {"BASELINE", NULL, add_bots},    {"OPTION", NULL, add_options}, {"F", "format", add_formats},
    {"NAME", "new", NULL},           {"NAME", "referee", NULL},     {"NAME", "rename", NULL},
    {"NAME", NULL, add_tournaments},
};

/* `form` is as in the help: "[NAME]", "BOT...", or a literal word in lower case. */
static void add_for_placeholder(struct completion *completion, const char *owner, const char *form)
{
    form += *form == '[';
    char *placeholder = alloc_slice(form, strcspn(form, "[].="));
    const struct completer *completer = completers, *end = completers + COUNT(completers);
    while (completer < end
           && !(text_equal(completer->placeholder, placeholder)
                && (!completer->owner || text_equal(completer->owner, owner))))
        completer++;
    if (completer < end && completer->add_candidates)
        completer->add_candidates(completion);
    else if (islower((unsigned char)*placeholder))
        strings_add(&completion->candidates, placeholder);
    free(placeholder);
}

/* The last form, or the last group of them in brackets, repeats if it ends with dots. */
static void add_for_word(struct completion *completion)
{
    const struct command *command = completion->arguments.command;
    struct strings forms = {0};
    text_split(command->words, ' ', &forms);
    size_t at = completion->arguments.words.count;
    if (at >= forms.count && text_ends_with(command->words, "...")) {
        size_t first = forms.count - 1;
        while (first > 0 && text_ends_with(command->words, "]...") && *forms.items[first] != '[')
            first--;
        at = first + (at - first) % (forms.count - first);
    }
    if (at < forms.count)
        add_for_placeholder(completion, command->name, forms.items[at]);
    strings_free(&forms);
}

static void add_flags(struct completion *completion)
{
    const struct flag *flag;
    for (size_t i = 0; (flag = flag_at(completion->arguments.command, i)); i++)
        strings_adopt(&completion->candidates, alloc_format("--%s", flag->name));
}

static void add_commands(struct completion *completion)
{
    if (*completion->prefix == '-')
        text_split("--db --help --version", ' ', &completion->candidates);
    for (const struct command *const *command = commands; *command; command++)
        strings_add(&completion->candidates, (*command)->name);
}

/* Returns the flag if `word` is "--flag" or "--flag=..." and the flag takes a value. Until the
 * command is named, only the common flags are known. */
static const struct flag *flag_with_value(const struct completion *completion, const char *word)
{
    static const struct command any_command;
    const struct command *command = completion->arguments.command;
    const struct flag *flag;
    for (size_t i = 0; (flag = flag_at(command ? command : &any_command, i)); i++)
        if (flag->value && text_starts_with(word, "--") && text_starts_with(word + 2, flag->name)
            && strchr("=", word[2 + strlen(flag->name)]))
            break;
    return flag;
}

static void recognise_name(struct completion *completion, const char *word)
{
    for (const struct game *const *game = all_games; *game && !completion->game; game++)
        if (text_equal((*game)->name, word))
            completion->game = *game;
    for (const struct command *const *command = commands; *command; command++)
        if (!completion->arguments.command && text_equal((*command)->name, word))
            completion->arguments.command = *command;
}

/* Returns the word without any "--flag=" in front. */
static const char *skip_flag(struct completion *completion, const char *word)
{
    const char *equals = strchr(word, '=');
    if (completion->flag || !equals || !(completion->flag = flag_with_value(completion, word)))
        return word;
    return equals + 1;
}

/* Unlike arguments_parse, this accepts a line that is wrong or unfinished. */
static void parse_word(struct completion *completion, const char *whole)
{
    const char *word = skip_flag(completion, whole);
    if (completion->flag) {
        fields_add(&completion->arguments.flags, completion->flag->name, word);
        completion->flag = NULL;
    } else if (*word == '-') {
        completion->flag = flag_with_value(completion, word);
    } else {
        if (completion->arguments.command)
            strings_add(&completion->arguments.words, word);
        recognise_name(completion, word);
    }
}

/* Call it once the whole line is parsed, since --db may come after the game. */
static void recognise_refereed_game(struct completion *completion)
{
    const struct arguments *arguments = &completion->arguments;
    if (!completion->game && arguments->words.count > 0
        && (text_equal(arguments->command->words, "GAME")
            || text_starts_with(arguments->command->words, "GAME ")))
        completion->game = find_typed_game(arguments, &completion->ignored);
}

static void print_candidates(struct completion *completion)
{
    if (completion->flag)
        add_for_placeholder(completion, completion->flag->name, completion->flag->value);
    else if (!completion->arguments.command)
        add_commands(completion);
    else if (*completion->prefix == '-')
        add_flags(completion);
    else
        add_for_word(completion);
    for (size_t i = 0; i < completion->candidates.count; i++) {
        const char *candidate = completion->candidates.items[i];
        if (text_starts_with(candidate, completion->prefix) && text_is_printable(candidate))
            puts(candidate + strlen(completion->prefix));
    }
}

void completion_print(const char *line)
{
    /* The sentinel keeps an empty last word, and shows whether the split reached the cursor. */
    static const char cursor[] = "\1";
    char *marked = alloc_format("%s%s", line, cursor);
    struct strings words = {0};
    struct completion completion = {0};
    shell_words_split(marked, &words, &completion.ignored);
    char *last = words.items[words.count - 1];
    if (words.count > 1 && text_ends_with(last, cursor)) {
        last[strlen(last) - 1] = '\0';
        for (size_t i = 1; i + 1 < words.count; i++)
            parse_word(&completion, words.items[i]);
        completion.prefix = skip_flag(&completion, last);
        recognise_refereed_game(&completion);
        print_candidates(&completion);
    }
    arguments_free(&completion.arguments);
    strings_free(&completion.candidates);
    strings_free(&words);
    free(marked);
}
