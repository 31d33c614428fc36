#include "runner/referees/command.h"

#include "base/format.h"
#include "base/paths.h"
#include "base/shell_words.h"
#include "base/text.h"
#include "runner/versions/toolchains/interpreter.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { USUAL_SEATS = 2 };

static const char *const placeholders[] = {"{SEED}", "{PLAYERS}", "{LOG}", "{LEAGUE}",
                                           "{P1}",   "{P2}",      "{P3}",  "{P4}",
                                           "{P5}",   "{P6}",      "{P7}",  "{P8}"};

static bool check_placeholder(const char *found, struct error *error)
{
    struct strings known = {0};
    for (size_t i = 0; i < COUNT(placeholders); i++)
        strings_add(&known, placeholders[i]);
    bool ok = strings_contain(&known, found);
    if (!ok) {
        error_set(error, ERROR_USAGE, "there is no placeholder %s", found);
        fail_with_choices(error, found, &known);
    }
    strings_free(&known);
    return ok;
}

/* Adds each upper-case word in braces, except a shell's ${NAME}. */
static void find_placeholders(const char *word, struct strings *found)
{
    for (const char *brace = word; (brace = strchr(brace, '{')); brace++) {
        size_t length = strspn(brace + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789");
        if (length > 1 && brace[length + 1] == '}' && (brace == word || brace[-1] != '$'))
            strings_adopt(found, alloc_slice(brace, length + 2));
    }
}

static bool names_seat(const struct strings *found, int seat)
{
    return strings_contain(found, format_short("{P%d}", seat).text);
}

static bool settle_seats(struct referee_traits *traits, const struct strings *found,
                         struct error *error)
{
    int named = GAME_MAX_SEATS, missing = 1;
    while (named > 0 && !names_seat(found, named))
        named--;
    while (names_seat(found, missing))
        missing++;
    bool takes_any = strings_contain(found, "{PLAYERS}");
    if (!takes_any && named == 0)
        return fail_usage(error, "the command needs {PLAYERS}, or {P1}, {P2} and so on, where the "
                                 "referee takes the players' commands");
    if (traits->most_seats == 0)
        traits->least_seats = traits->most_seats = takes_any ? USUAL_SEATS : named;
    if (named > traits->least_seats)
        return fail_usage(error,
                          "the command has {P%d}, but a game may have only %d seat%s; "
                          "{PLAYERS} fits any number",
                          named, traits->least_seats, plural(traits->least_seats));
    return takes_any || missing > traits->most_seats
           || fail_usage(error,
                         "the command has no {P%d}, but a game may have %d seats; "
                         "{PLAYERS} fits any number",
                         missing, traits->most_seats);
}

static bool read_placeholders(struct referee *referee, struct error *error)
{
    struct strings found = {0};
    for (size_t i = 0; i < referee->words.count; i++)
        find_placeholders(referee->words.items[i], &found);
    bool ok = true;
    for (size_t i = 0; ok && i < found.count; i++)
        ok = check_placeholder(found.items[i], error);
    referee->traits.ignores_seed = !strings_contain(&found, "{SEED}");
    referee->traits.has_leagues = strings_contain(&found, "{LEAGUE}");
    ok = ok && settle_seats(&referee->traits, &found, error);
    strings_free(&found);
    return ok;
}

static bool check_program(const char *program, struct error *error)
{
    if (strchr(program, '/'))
        return access(program, X_OK) == 0 || fail_errno(error, "cannot run %s", program);
    char *path = program_on_path(program);
    bool is_found = path != NULL;
    free(path);
    return is_found
           || fail_usage(error, "there is no program '%s' on the PATH%s", program,
                         path_is_file(program) ? "; put ./ in front of a file in this folder" : "");
}

/* The system's interpreters are left out, so that updating one does not change a referee's hash. */
static bool is_own_file(const char *word)
{
    char *path = realpath(word, NULL);
    bool is_own = path && path_is_file(path) && !path_is_within(path, "/usr/bin");
    free(path);
    return is_own;
}

bool referee_read_command(struct referee *referee, const char *text, struct error *error)
{
    const struct strings *words = &referee->words;
    if (!shell_words_split(text, &referee->words, error))
        return false;
    if (words->count == 0)
        return fail_usage(error, "cmd: needs a command after it");
    for (size_t i = 0; i < words->count; i++)
        if (is_own_file(words->items[i]))
            strings_add(&referee->files, words->items[i]);
    return check_program(words->items[0], error) && read_placeholders(referee, error);
}
