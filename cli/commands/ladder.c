#include "base/interrupt.h"
#include "base/text.h"
#include "cli/bot_flags.h"
#include "cli/ladder_request.h"
#include "cli/listen_flags.h"
#include "cli/print/json_csv.h"
#include "cli/print/ladder_progress.h"
#include "cli/print/standings.h"
#include "cli/run_common.h"
#include "runner/standings/analysis.h"
#include "web/ladder/ladder_hosting.h"

#include <stdlib.h>
#include <unistd.h>

struct ladder_port {
    struct listener listener;
    char *url; /* NULL unless it has been opened */
};

static void announce(const struct ladder_hosting_options *options, const struct ladder *ladder,
                     const struct secret *host_key)
{
    if (host_key)
        print_host_links(ladder->tournament->name, options->url, host_key->text);
    else if (options->listener)
        printf("Serving the results at %s/\n", options->url);
    fflush(stdout);
    if (host_key || options->is_url_given)
        print_listening(options->listener, options->is_url_given);
    ladder_progress_begin(options->ladder.play.listener.context);
}

/* Pages and compilers yield to the bots, so with every core playing they would crawl. */
static bool read_jobs(const struct arguments *arguments, bool is_served,
                      struct supervisor_options *supervisor, struct error *error)
{
    if (!read_supervisor_options(arguments, supervisor, error))
        return false;
    if (is_served && !flag_given(arguments, "jobs") && supervisor->jobs > 1)
        supervisor->jobs--;
    return true;
}

static bool read_options(const struct arguments *arguments, struct ladder_options *options,
                         struct error *error)
{
    options->uploads = flag_given(arguments, "uploads");
    bool is_served = options->uploads || flag_given(arguments, "listen");
    options->play.stops_at_failure = flag_given(arguments, "games") && !is_served;
    options->play.never_waits = flag_given(arguments, "games") && !options->uploads;
    options->play.ends_after_final = flag_given(arguments, "games") || !is_served;
    return flags_apart(arguments, "uploads", "trusted", error)
           && (is_served || !flag_given(arguments, "public-url")
               || fail_usage(error, "--public-url needs --listen or --uploads"))
           && read_jobs(arguments, is_served, &options->play.supervisor, error)
           && flag_integer(arguments, "games", 1, INT32_MAX, &options->play.games, error);
}

static bool open_port(const struct arguments *arguments, struct ladder_port *port,
                      struct error *error)
{
    const char *address = flag_text(arguments, "listen");
    if (port->url || (!address && !flag_given(arguments, "uploads")))
        return true;
    return listener_open(address ? address : LISTEN_DEFAULT, &port->listener, error)
           && (port->url = url_for_players(arguments, &port->listener, error));
}

static bool fail_stopped(const struct arguments *arguments, const struct tournament *ladder,
                         struct error *error)
{
    struct buffer standings = {0};
    add_command_line(&standings, arguments, "standings");
    buffer_add_text(&standings, ladder->name[0] == '-' ? " -- " : " ");
    text_add_shell_word(&standings, ladder->name);
    error_set(error, ERROR_INTERRUPTED,
              "stopped the ladder; the same command goes on with it\nTo see it: %s",
              standings.bytes);
    buffer_free(&standings);
    return false;
}

static bool run_claimed(struct db *db, const struct ladder_request *request,
                        const struct tournament *ladder, struct ladder_options ladder_options,
                        struct ladder_port *port, struct error *error)
{
    const struct arguments *arguments = request->arguments;
    struct ladder_progress progress = {
        progress_display_for(ladder, ladder_options.play.supervisor.jobs),
        .opening = buffer_text(&request->changes), .takes_uploads = ladder_options.uploads};
    ladder_options.play.listener = ladder_progress_listener(&progress);
    bool ok = interrupt_catch(error) && open_port(arguments, port, error);
    struct house_bot_flags house = {arguments, request->tournament.game};
    struct ladder_hosting_options options = {ladder_options, port->url ? &port->listener : NULL,
                                             port->url,      flag_given(arguments, "public-url"),
                                             announce,       {read_house_bot, &house}};
    ok = ok && ladder_hosting_run(db, ladder, &options, error);
    ladder_progress_end(&progress);
    return ok && (!interrupt_requested() || fail_stopped(arguments, ladder, error));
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

static void tell_of_other_process(FILE *out, const struct arguments *arguments, const char *name)
{
    static const char *const own_flags[] = {"games",   "jobs",   "trusted",
                                            "uploads", "listen", "public-url"};
    text_print(out, "Another sensei is running '%s', and plays its bots from here on.\n", name);
    size_t ignored = 0;
    for (size_t i = 0; i < COUNT(own_flags); i++)
        if (flag_given(arguments, own_flags[i]))
            fprintf(out, "%s --%s",
                    ignored++ ? "," : "It keeps its own flags, so these have no effect here:",
                    own_flags[i]);
    if (ignored > 0)
        fputs(".\n", out);
}

static bool play_or_leave(struct db *db, const struct ladder_request *request,
                          const struct tournament *ladder, struct ladder_options options,
                          struct ladder_port *port, struct error *error)
{
    const struct arguments *arguments = request->arguments;
    bool is_ours = false,
         wants_data = flag_given(arguments, "json") || flag_given(arguments, "csv");
    if (!request->only_changes && !db_claim(db, ladder->id, &is_ours, error))
        return false;
    if (is_ours)
        return run_claimed(db, request, ladder, options, port, error)
               && print_standings(db, arguments, ladder->name, error);
    FILE *out = wants_data ? stderr : stdout;
    text_print(out, "%s", buffer_text(&request->changes));
    if (!request->only_changes)
        tell_of_other_process(out, arguments, ladder->name);
    /* Elo 0 is the mean of those who play, and no other process will work out the new one. */
    if (!db_is_claimed(db, ladder->id) && !analysis_store(db, ladder, error))
        return false;
    return !wants_data || print_standings(db, arguments, ladder->name, error);
}

/* The port is opened before anything is stored, so that a wrong address changes nothing. */
static bool run(const struct arguments *arguments, struct error *error)
{
    struct ladder_options options = {0};
    struct ladder_request request = {0};
    struct ladder_port port = {.listener.fd = -1};
    struct tournament ladder = {0};
    struct db *db = NULL;
    bool ok = read_options(arguments, &options, error)
              && ladder_request_read(arguments, &request, error)
              && (request.is_running || open_port(arguments, &port, error))
              && (db = ladder_request_store(&request, &ladder, error))
              && play_or_leave(db, &request, &ladder, options, &port, error);
    if (port.listener.fd >= 0)
        close(port.listener.fd);
    free(port.url);
    tournament_free(&ladder);
    ladder_request_free(&request);
    db_close(db);
    return ok;
}

static const struct flag flags[] = {
    {"name", "NAME", "start this ladder, or go on with it (GAME-ladder)"},
    {"set", "OPTION=VALUE", "set one of the game's options (repeatable)"},
    {"games", "N", "play N more games, settled or not, and print the standings"},
    {"retire", "BOT", "stop playing my@2, or every version of my (repeatable)"},
    {"restore", "BOT", "let a retired version play again (repeatable)"},
    {"listen", "ADDRESS:PORT", "serve its pages there; port 0 picks a free one"},
    {"public-url", "URL", "the address to give to players, if it is not this machine's own"},
    {"uploads", NULL, "let people register and upload bots, which play here, confined"},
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
    .details =
        "It places each new version, and then plays the games that settle the order most.\n"
        "While it runs, the same command from another terminal adds bots to it.\n"
        "With only --retire or --restore, it makes the change and returns.\n"
        "\n"
        "With --uploads it is a contest: it prints a link for players, one for a projector\n"
        "and a secret one for you. The same command brings it back after a stop or a crash.\n"
        "\n"
        "  sensei ladder royale ./my.cpp rush --name mine\n"
        "  sensei ladder royale rush --name cup --uploads --listen 0.0.0.0:8080",
    .flags = {flags, ladder_flags, bot_flags, trust_flags, data_flags},
    .more_help = more_help,
    .run = run,
};
