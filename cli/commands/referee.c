#include "base/paths.h"
#include "base/text.h"
#include "cli/print/referees.h"
#include "runner/referees/command.h"
#include "runner/referees/jar_trial.h"
#include "runner/referees/registry.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *const adding_flags[] = {"seats", "lower-is-better", "with"};

/* Leaves the seats at 0 if the flag is not given. */
static bool read_seats(const char *typed, struct referee_traits *traits, struct error *error)
{
    if (!typed)
        return true;
    struct strings ends = {0};
    text_split(typed, '-', &ends);
    int64_t least = 0, most = 0;
    bool ok = (ends.count == 1 || ends.count == 2) && text_to_integer(ends.items[0], &least)
              && text_to_integer(ends.items[ends.count - 1], &most) && least >= 1 && least <= most
              && most <= GAME_MAX_SEATS;
    strings_free(&ends);
    if (!ok)
        return fail_usage(error, "--seats takes N or MIN-MAX, from 1 to %d, not '%s'",
                          GAME_MAX_SEATS, typed);
    traits->least_seats = (int)least;
    traits->most_seats = (int)most;
    return true;
}

static bool read_program(struct referee *referee, const char *typed, struct error *error)
{
    if (text_starts_with(typed, REFEREE_COMMAND_PREFIX))
        return referee_read_command(referee, typed + strlen(REFEREE_COMMAND_PREFIX), error);
    if (strcasecmp(path_extension(typed), ".jar") == 0) {
        if (isatty(STDERR_FILENO))
            fputs("Playing a few short games, to find out how to run it...\n", stderr);
        return referee_read_jar(referee, typed, error);
    }
    return fail_usage(error, "a referee is a FILE.jar, or a command such as "
                             "'cmd:python3 referee.py {SEED} {PLAYERS}'");
}

static bool add_other_files(struct referee *referee, const struct arguments *arguments,
                            struct error *error)
{
    struct strings paths = {0};
    flag_values(arguments, "with", &paths);
    char *database = path_from(referee->folder, database_path(arguments));
    bool ok = true;
    for (size_t i = 0; ok && i < paths.count; i++) {
        char *path = path_from(referee->folder, paths.items[i]);
        if (path_is_within(database, path))
            ok = fail_usage(error,
                            "--with %s takes in the database, which changes with each game; "
                            "name the referee's own files",
                            paths.items[i]);
        else if (!strings_contain(&referee->files, paths.items[i]))
            strings_add(&referee->files, paths.items[i]);
        free(path);
    }
    free(database);
    strings_free(&paths);
    return ok;
}

static bool add(const struct arguments *arguments, struct error *error)
{
    struct referee referee = {
        .name = alloc_text(argument_word(arguments, 0)),
        .traits.lower_is_better = flag_given(arguments, "lower-is-better"),
    };
    struct db *db = NULL;
    bool ok = registry_check_name(referee.name, error)
              && read_seats(flag_text(arguments, "seats"), &referee.traits, error)
              && (referee.folder = current_folder(error))
              && read_program(&referee, argument_word(arguments, 1), error)
              && add_other_files(&referee, arguments, error) && referee_hash_files(&referee, error)
              && (db = db_open(database_path(arguments), DB_WRITE_OR_CREATE, error))
              && registry_add(db, &referee, error)
              && referees_print_added(db, arguments, &referee, error);
    db_close(db);
    referee_free(&referee);
    return ok;
}

static bool remove_referee(struct db *db, const struct arguments *arguments, struct error *error)
{
    const char *name = argument_word(arguments, 0);
    if (!registry_remove(db, name, error))
        return false;
    printf("Removed the referee of %s. Its tournaments and bots stay stored.\n", name);
    return true;
}

static bool list(struct db *db, const struct arguments *arguments, struct error *error)
{
    return referees_print(db, arguments, argument_word(arguments, 0), error);
}

static bool add_remove_or_list(const struct arguments *arguments, struct error *error)
{
    size_t words = arguments->words.count;
    bool removes = flag_given(arguments, "remove");
    if (removes && words != 1)
        return fail_usage(error, "--remove goes with the game's name alone");
    if (words == 2)
        return flags_apart(arguments, "json", "csv", error) && add(arguments, error);
    for (size_t i = 0; i < COUNT(adding_flags); i++)
        if (flag_given(arguments, adding_flags[i]))
            return fail_usage(error, "--%s goes with the game's name and its jar or command",
                              adding_flags[i]);
    return removes ? with_database(arguments, DB_WRITE, remove_referee, error)
                   : with_database(arguments, DB_READ_OR_EMPTY, list, error);
}

static const struct flag flags[] = {
    {"seats", "N", "bots in a game, from 1 to 8; MIN-MAX for a range (2)"},
    {"lower-is-better", NULL, "the lowest score wins"},
    {"with", "PATH", "this file or folder is part of the referee too (repeatable)"},
    {"remove", NULL, "remove the referee; its results stay"},
    {0},
};

const struct command referee_command = {
    .name = "referee",
    .words = "[NAME [REFEREE]]",
    .most_words = 2,
    .summary = "Add a game that a referee program plays, or list them",
    .details =
        "  sensei referee spring ./referee.jar\n"
        "  sensei referee dice 'cmd:python3 dice.py {SEED} {PLAYERS}' --seats 2-4\n\n"
        "A CodinGame jar needs only its path. In a command, {SEED} is the seed, {PLAYERS} one\n"
        "argument for each seat, {P1}, {P2}... one seat, {LEAGUE} the league and {LOG} a file for\n"
        "its log. It prints a score a line, or the JSON of psyleague or cgarena.\n\n"
        "A referee runs in this folder, with your rights. The bots are confined.",
    .flags = {flags, data_flags},
    .run = add_remove_or_list,
};
