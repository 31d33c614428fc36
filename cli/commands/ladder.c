#include "base/interrupt.h"
#include "base/moment.h"
#include "cli/bot_flags.h"
#include "cli/listen_flags.h"
#include "cli/print/json_csv.h"
#include "cli/print/standings.h"
#include "cli/run_common.h"
#include "runner/ladder/ladder_description.h"
#include "web/ladder/ladder_hosting.h"

#include <stdlib.h>
#include <unistd.h>

static void announce(const struct ladder_hosting_options *options, const struct ladder *ladder,
                     const struct secret *host_key)
{
    if (host_key)
        print_host_links(ladder->tournament->name, options->url, host_key->text);
    else if (options->listener)
        printf("Serving the results at %s/\n", options->url);
    fflush(stdout);
    if (options->listener)
        print_listening(options->listener, options->is_url_given);
}

static bool read_options(const struct arguments *arguments, struct ladder_options *options,
                         struct error *error)
{
    options->uploads = flag_given(arguments, "uploads");
    const char *closes = flag_text(arguments, "closes");
    /* The deadline is read here too, so that a typo creates no database file. */
    return flags_apart(arguments, "uploads", "trusted", error)
           && (!closes || moment_parse(closes, &(int64_t){0}, error))
           && read_supervisor_options(arguments, &options->play.supervisor, error)
           && flag_integer(arguments, "games", 1, INT32_MAX, &options->play.games, error);
}

static bool store(struct db *db, const struct arguments *arguments, struct tournament *ladder,
                  struct error *error)
{
    struct tournament_request request = {find_typed_game(arguments, error), .is_ladder = true};
    if (!request.game)
        return false;
    char *default_name = alloc_format("%s-ladder", request.game->name);
    request.name = flag_given(arguments, "name") ? flag_text(arguments, "name") : default_name;
    flag_values(arguments, "set", &request.assignments);
    struct bot_list *bot_list = read_bot_list(
        db, arguments, request.game, arguments->words.items + 1, arguments->words.count - 1, error);
    struct given_setup given = {flag_text(arguments, "closes"), flag_given(arguments, "uploads")};
    bool ok = bot_list && ladder_description_store(db, &request, &given, bot_list, ladder, error);
    bot_list_destroy(bot_list);
    strings_free(&request.assignments);
    free(default_name);
    return ok;
}

static bool run_claimed(struct db *db, const struct arguments *arguments,
                        const struct tournament *ladder, struct ladder_options ladder_options,
                        struct error *error)
{
    struct listener listener = {.fd = -1};
    const char *address = flag_text(arguments, "listen");
    bool is_served = address || ladder_options.uploads;
    char *url = NULL;
    bool ok = interrupt_catch(error)
              && (!is_served
                  || (listener_open(address ? address : LISTEN_DEFAULT, &listener, error)
                      && (url = url_for_players(arguments, &listener, error))));
    struct ladder_hosting_options options = {ladder_options, is_served ? &listener : NULL, url,
                                             flag_given(arguments, "public-url"), announce};
    ok = ok && ladder_hosting_run(db, ladder, &options, error)
         && (!interrupt_requested() || fail_interrupted(error, "stopped the ladder"));
    if (listener.fd >= 0)
        close(listener.fd);
    free(url);
    return ok;
}

static bool print_standings(struct db *db, const struct arguments *arguments, const char *name,
                            struct error *error)
{
    struct tournament ladder;
    bool ok =
        tournament_load(db, name, &ladder, error) && standings_print(db, arguments, &ladder, error);
    tournament_free(&ladder);
    return ok;
}

static bool run(const struct arguments *arguments, struct error *error)
{
    struct ladder_options options = {0};
    struct tournament ladder = {0};
    struct db *db = NULL;
    bool is_ours = false;
    bool ok = read_options(arguments, &options, error) && require_confinement(arguments, error)
              && (db = db_open(database_path(arguments), DB_WRITE_OR_CREATE, error))
              && store(db, arguments, &ladder, error) && db_claim(db, ladder.id, &is_ours, error);
    if (ok && is_ours)
        ok = run_claimed(db, arguments, &ladder, options, error)
             && print_standings(db, arguments, ladder.name, error);
    else if (ok)
        fprintf(stderr, "Another sensei is running '%s', and plays these bots.\n", ladder.name);
    tournament_free(&ladder);
    db_close(db);
    return ok;
}

static const struct flag flags[] = {
    {"name", "NAME", "start this ladder, or go on with it (GAME-ladder)"},
    {"set", "OPTION=VALUE", "set one of the game's options (repeatable)"},
    {"games", "N", "stop after N more games"},
    {"listen", "ADDRESS:PORT", "serve its pages there; port 0 picks a free one"},
    {"public-url", "URL", "the address to give to players, if it is not this machine's own"},
    {"uploads", NULL, "let people register and upload bots, which play here, confined"},
    {"closes", "TIME", "the deadline, as in '2027-01-15 18:00'; a final then decides"},
    {0},
};

static void more_help(FILE *out)
{
    print_bot_forms(out);
    print_game_options(out);
}

const struct command ladder_command = {
    .name = "ladder",
    .words = "GAME [BOT...]",
    .least_words = 1,
    .most_words = ANY_NUMBER,
    .summary = "Keep playing and rating bots as they come",
    .details = "It places each new version, and then plays the games that settle the order most.\n"
               "While it runs, the same command from another terminal adds bots to it.",
    .flags = {flags, jobs_flags, bot_flags, trust_flags, data_flags},
    .more_help = more_help,
    .run = run,
};
