#include "base/interrupt.h"
#include "base/text.h"
#include "cli/bot_flags.h"
#include "cli/ladder_request.h"
#include "cli/listen_flags.h"
#include "runner/games/tetris/tetris_game.h"
#include "web/event/hosting.h"

#include <stdlib.h>
#include <unistd.h>

extern const struct command ladder_command;

static bool check_has_no_path(const char *url, struct error *error)
{
    return !*url_path(url)
           || fail_usage(error,
                         "--public-url takes an address without a path here, since the official"
                         " Codenjoy clients for Java, Python and Go cannot connect under one");
}

static const char *status_hint(const struct event *event)
{
    if (event->record.setup.ended)
        return "The event has ended. Reopen it on the host's page, or start another with --name.";
    if (!event_running_round(event))
        return "Nothing is being played: start the warm-up or a round on the host's page.";
    if (event->record.setup.paused)
        return "Play is paused. Resume it on the host's page once the bots are back.";
    if (event->hold == HOLD_FOR_BOTS)
        return "The round goes on once its bots are back, or when you resume it on the host's page.";
    return "Play is on.";
}

static void print_links(const struct hosting_options *options, const struct event *event,
                        const struct secret *host_key)
{
    print_host_links(event->record.name, options->url, host_key->text);
    print_listening(options->listener, options->is_url_given);
    fprintf(stderr, "%s Ctrl-C stops; the same command brings it all back.\n", status_hint(event));
}

/* A pin from long ago would put other results behind the event's link. */
static void mention_pin(struct db *db)
{
    struct tournament front;
    struct error none;
    if (!tournament_load_for_leaderboard(db, &front, &none))
        return;
    if (front.pinned)
        fprintf(stderr, "The results page stays on '%s' until 'sensei pin --clear'.\n", front.name);
    tournament_free(&front);
}

static bool read_assignments(const struct arguments *arguments, struct strings *assignments,
                             struct error *error)
{
    const struct game *game = &tetris_game;
    const struct game_option *tick = &game->options[OPTION_TURN_MS];
    int64_t tick_ms = 0;
    if (!flag_integer(arguments, "tick-ms", tick->least, tick->most, &tick_ms, error))
        return false;
    flag_values(arguments, "set", assignments);
    if (tick_ms > 0)
        strings_adopt(assignments, alloc_format("%s=%d", tick->name, (int)tick_ms));
    struct settings trial = settings_defaults(game);
    return settings_assign(&trial, assignments, error);
}

static bool host_event(const struct arguments *arguments, struct error *error)
{
    const char *address = flag_text(arguments, "listen");
    struct strings assignments = {0}, house_bots = {0};
    struct listener listener = {.fd = -1};
    char *url = NULL;
    flag_values(arguments, "bot", &house_bots);
    bool ok = flags_apart(arguments, "uploads", "trusted", error)
              && read_assignments(arguments, &assignments, error) && interrupt_catch(error)
              && listener_open(address ? address : LISTEN_DEFAULT, &listener, error)
              && (url = url_for_players(arguments, &listener, error))
              && check_has_no_path(url, error);
    struct hosting_options options = {
        .event = {flag_text(arguments, "name"), &assignments, flag_given(arguments, "start"),
                  flag_given(arguments, "trusted"), flag_given(arguments, "uploads")},
        .house_bots = &house_bots,
        .bot_reader = {read_house_bot, &(struct house_bot_flags){arguments, &tetris_game}},
        .listener = &listener,
        .url = url,
        .is_url_given = flag_given(arguments, "public-url"),
        .on_open = print_links,
    };
    struct db *db = ok ? db_open(database_path(arguments), DB_WRITE_OR_CREATE, error) : NULL;
    if (db)
        mention_pin(db);
    if (db && hosting_run(db, &options, error))
        error_set(error, ERROR_INTERRUPTED, "stopped hosting");
    db_close(db);
    if (listener.fd >= 0)
        close(listener.fd);
    free(url);
    strings_free(&assignments);
    strings_free(&house_bots);
    return false; /* it ends only by an interrupt or a failure */
}

/* It is `ladder GAME BOT... --uploads`, with the bots of --bot. */
static bool host_ladder(const struct arguments *arguments, const struct game *game,
                        struct error *error)
{
    static const char *const live_flags[] = {"tick-ms", "start"};
    for (size_t i = 0; i < COUNT(live_flags); i++)
        if (flag_given(arguments, live_flags[i]))
            return fail_usage(error,
                              "--%s is for a live Tetris event; %s is hosted as a ladder, which "
                              "has no ticks and starts at once",
                              live_flags[i], game->name);
    if (flag_given(arguments, "trusted"))
        return fail_usage(error,
                          "%s is hosted as a ladder of uploaded bots, which --trusted would "
                          "leave unconfined",
                          game->name);
    struct arguments ladder = {&ladder_command, .argv = arguments->argv};
    const struct fields *given = &arguments->flags;
    strings_add(&ladder.words, argument_word(arguments, 0));
    fields_add(&ladder.flags, "uploads", "");
    for (size_t i = 0; i < given->names.count; i++)
        if (text_equal(given->names.items[i], "bot"))
            strings_add(&ladder.words, given->values.items[i]);
        else
            fields_add(&ladder.flags, given->names.items[i], given->values.items[i]);
    bool ok = ladder_command.run(&ladder, error);
    arguments_free(&ladder);
    return ok;
}

static bool host(const struct arguments *arguments, struct error *error)
{
    const struct game *game = find_typed_game(arguments, error);
    if (game != &tetris_game)
        return game && host_ladder(arguments, game, error);
    for (const struct flag *flag = ladder_flags; flag->name; flag++)
        if (flag_given(arguments, flag->name))
            return fail_usage(error,
                              "--%s is for a ladder, and tetris is hosted as a live event; for a "
                              "Tetris ladder, use 'sensei ladder tetris --uploads --%s %s'",
                              flag->name, flag->name, flag->value);
    return host_event(arguments, error);
}

static const struct flag flags[] = {
    {"name", "NAME", "the event or ladder; a new name starts a new one"},
    {"listen", "ADDRESS:PORT", "where to listen (" LISTEN_DEFAULT "); port 0 picks a free one"},
    {"public-url", "URL", "the address to give to players, if it is not this machine's own"},
    {"tick-ms", "MS", "the length of a tick (1000)"},
    {"set", "OPTION=VALUE", "a game option (repeatable); ticks is the length of a round"},
    {"start", NULL, "begin the warm-up at once"},
    {"bot", "BOT", "a house bot, which plays but takes no place (repeatable)"},
    {"uploads", NULL, "let players hand in their bots, which then play here, confined"},
    {0},
};

const struct command host_command = {
    .name = "host",
    .words = "GAME",
    .least_words = 1,
    .most_words = 1,
    .summary = "Host a live Tetris event, or a contest in any other game",
    .details =
        "For tetris, players register in a browser and connect Codenjoy's clients. It prints\n"
        "their address, one for the projector and a secret one for you, where you run the\n"
        "rounds. --listen 0.0.0.0:8080 opens it to the network. The same command brings an\n"
        "event back after a stop or a crash. It serves the results as 'serve' does.\n"
        "\n"
        "Any other game is hosted as 'sensei ladder GAME --uploads', which has no ticks.",
    .flags = {flags, ladder_flags, bot_flags, trust_flags},
    .more_help = print_bot_forms,
    .run = host,
};
