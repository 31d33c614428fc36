#include "base/interrupt.h"
#include "base/text.h"
#include "cli/bot_flags.h"
#include "runner/games/tetris/tetris_game.h"
#include "web/event/hosting.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_URL_BYTES = 300 };

/* Prefixes of interfaces that lead to containers and virtual machines, not to the network. */
static const char *const virtual_interfaces[] = {"docker", "br-", "veth", "virbr", "vmnet", "cni"};

static int interface_rank(const struct ifaddrs *interface)
{
    if (!interface->ifa_addr || interface->ifa_addr->sa_family != AF_INET
        || (interface->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING)
        return 0;
    for (size_t i = 0; i < COUNT(virtual_interfaces); i++)
        if (text_starts_with(interface->ifa_name, virtual_interfaces[i]))
            return 1;
    return interface->ifa_flags & IFF_POINTOPOINT ? 2 : 3;
}

static char *url_of_best_interface(int port)
{
    char host[INET_ADDRSTRLEN] = "127.0.0.1";
    struct ifaddrs *all = NULL;
    int best = 0;
    for (const struct ifaddrs *one = getifaddrs(&all) == 0 ? all : NULL; one; one = one->ifa_next)
        if (interface_rank(one) > best) {
            best = interface_rank(one);
            inet_ntop(AF_INET, &((struct sockaddr_in *)one->ifa_addr)->sin_addr, host, sizeof host);
        }
    freeifaddrs(all);
    return alloc_format("http://%s:%d", host, port);
}

static char *read_public_url(const char *url, struct error *error)
{
    if (strlen(url) > LONGEST_URL_BYTES) {
        error_set(error, ERROR_USAGE, "--public-url takes at most %d bytes", LONGEST_URL_BYTES);
        return NULL;
    }
    const char *slashes = strstr(url, "://"), *host = slashes ? slashes + strlen("://") : "";
    size_t length = strcspn(host, "/?#@ \"<>\\");
    if ((text_starts_with(url, "http://") || text_starts_with(url, "https://")) && length > 0
        && (!host[length] || text_equal(host + length, "/")) && text_is_printable(url))
        return alloc_slice(url, (size_t)(host - url) + length);
    error_set(
        error, ERROR_USAGE,
        "--public-url takes an address without a path, as in http://dojo.example:8080, not '%s'",
        url);
    return NULL;
}

static char *url_for_players(const struct arguments *arguments, const struct listener *listener,
                             struct error *error)
{
    const char *given = flag_text(arguments, "public-url");
    if (given)
        return read_public_url(given, error);
    return listener->everywhere ? url_of_best_interface(listener->port) : alloc_text(listener->url);
}

static struct bot_list *read_house_bot(const void *arguments, struct db *db, const char *bot,
                                       struct error *error)
{
    return require_confinement(arguments, error)
               ? read_bot_list(db, arguments, &tetris_game, (char *[]){(char *)bot}, 1, error)
               : NULL;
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
    const char *url = options->url;
    printf("Hosting %s\n"
           "  Results    %s/\n"
           "  Players    %s" JOIN_PATH "\n"
           "  Projector  %s" PROJECTOR_PATH "\n"
           "  Host       %s" HOST_PATH "?key=%s  (keep it secret)\n",
           event->record.name, url, url, url, url, host_key->text);
    fflush(stdout);
    if (options->is_url_given)
        fprintf(stderr, "Listening on %s\n", options->listener->url);
    else if (options->listener->loopback)
        fprintf(stderr,
                "Only this machine can join; --listen 0.0.0.0:%d opens it to the network.\n",
                options->listener->port);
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
    const struct game *game = find_typed_game(arguments, error);
    if (!game)
        return false;
    if (game != &tetris_game)
        return fail_usage(error, "only tetris can be hosted: Codenjoy has no %s", game->title);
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

static bool host(const struct arguments *arguments, struct error *error)
{
    const char *address = flag_text(arguments, "listen");
    struct strings assignments = {0}, house_bots = {0};
    struct listener listener = {.fd = -1};
    char *url = NULL;
    flag_values(arguments, "bot", &house_bots);
    bool ok = flags_apart(arguments, "uploads", "trusted", error)
              && read_assignments(arguments, &assignments, error) && interrupt_catch(error)
              && listener_open(address ? address : LISTEN_DEFAULT, &listener, error)
              && (url = url_for_players(arguments, &listener, error));
    struct hosting_options options = {
        .event = {flag_text(arguments, "name"), &assignments, flag_given(arguments, "start"),
                  flag_given(arguments, "trusted"), flag_given(arguments, "uploads")},
        .house_bots = &house_bots,
        .bot_reader = {read_house_bot, arguments},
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

static const struct flag flags[] = {
    {"name", "NAME", "the event; a new name starts a new one"},
    {"listen", "ADDRESS:PORT", "where to listen (" LISTEN_DEFAULT "); port 0 picks a free one"},
    {"public-url", "URL", "the address to give to players, if it is not this machine's own"},
    {"tick-ms", "MS", "the length of a tick (1000)"},
    {"set", "OPTION=VALUE", "a game option (repeatable); ticks is the length of a round"},
    {"start", NULL, "begin the warm-up at once"},
    {"bot", "BOT", "a house bot, shown but not ranked (repeatable)"},
    {"uploads", NULL, "let players hand in their bots, which then play here, confined"},
    {0},
};

const struct command host_command = {
    .name = "host",
    .words = "tetris",
    .least_words = 1,
    .most_words = 1,
    .summary = "Host a live Codenjoy event",
    .details =
        "Players register in a browser and connect the official Codenjoy clients. It prints\n"
        "their address, one for the projector and a secret one for you, where you run the\n"
        "rounds. --listen 0.0.0.0:8080 opens it to the network. The same command brings an\n"
        "event back after a stop or a crash. It serves the results as 'serve' does.",
    .flags = {flags, bot_flags, trust_flags},
    .more_help = print_bot_forms,
    .run = host,
};
