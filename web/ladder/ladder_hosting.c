#include "web/ladder/ladder_hosting.h"

#include "base/interrupt.h"
#include "base/monotonic.h"
#include "runner/ladder/deadline.h"
#include "web/http/server.h"
#include "web/ladder/host_page.h"
#include "web/ladder/ladder_site.h"
#include "web/ladder/own_games.h"
#include "web/ladder/player_page.h"
#include "web/ladder/projector_page.h"
#include "web/ladder/rules_page.h"
#include "web/ladder/trial_pages.h"
#include "web/players/registration_pages.h"
#include "web/players/upload_pages.h"
#include "web/results/routes.h"

#include <errno.h>
#include <unistd.h>

#define POLL_INTERVAL_NS (100 * NS_PER_MS)

struct ladder_hosting {
    struct ladder ladder;
    int reactor;
    struct watch timer;
    struct ladder_site site;
    struct server *server;
};

/* clang-format off */
static const struct route *const contest_tables[] = {
    registration_routes,
    upload_routes,
    ladder_player_routes,
    ladder_rules_routes,
    own_game_routes,
    trial_routes,
    ladder_host_routes,
    ladder_projector_routes,
    result_routes,
};
/* clang-format on */

static bool start_server(struct ladder_hosting *hosting,
                         const struct ladder_hosting_options *options, struct error *error)
{
    struct ladder *ladder = &hosting->ladder;
    hosting->site =
        (struct ladder_site){.players = {.loop_calls = loop_calls_open(hosting->reactor, error),
                                         .url = options->url,
                                         .is_url_given = options->is_url_given,
                                         .port = options->listener->port,
                                         .player_path = LADDER_PLAYER_PATH,
                                         .join_template = "ladder/join",
                                         .host_pages = &ladder_host_pages,
                                         .bot_reader = options->bot_reader,
                                         .accounts = &ladder->accounts,
                                         .uploads = &ladder->uploads,
                                         .view_tournament = view_ladder},
                             .ladder = ladder};
    if (!hosting->site.players.loop_calls)
        return false;
    cJSON *facts = options->ladder.uploads ? player_site_facts() : NULL;
    struct site_options site = {
        ladder->db_path, {result_routes}, &hosting->site, options->url, facts};
    for (size_t i = 0; options->ladder.uploads && i < COUNT(contest_tables); i++)
        site.tables[i] = contest_tables[i];
    hosting->server = server_start(&site, options->listener->fd, error);
    if (hosting->server)
        options->listener->fd = -1;
    cJSON_Delete(facts);
    return hosting->server;
}

static bool announce(struct ladder *ladder, const struct ladder_hosting_options *options,
                     struct error *error)
{
    struct secret host_key = secret_host_key(NULL);
    if (options->ladder.uploads)
        accounts_add_host_key(&ladder->accounts, &host_key, false);
    if (!db_writer_await(ladder->writer, db_writer_submit(ladder->writer), error))
        return false;
    options->on_open(options, ladder, options->ladder.uploads ? &host_key : NULL);
    return true;
}

static bool run_loop(struct ladder_hosting *hosting, struct error *error)
{
    int64_t poll_at_ns = 0;
    while (!interrupt_requested() && !play_has_ended(hosting->ladder.play)) {
        deadline_follow(&hosting->ladder);
        if (hosting->server)
            loop_calls_run(hosting->site.players.loop_calls);
        if (monotonic_ns() >= poll_at_ns) {
            ladder_poll(&hosting->ladder);
            poll_at_ns = monotonic_ns() + POLL_INTERVAL_NS;
            loop_timer_set(&hosting->timer, poll_at_ns);
        }
        if (poll(&(struct pollfd){hosting->reactor, .events = POLLIN}, 1, -1) < 0 && errno != EINTR)
            return fail_errno(error, "cannot wait for requests");
        reactor_dispatch(hosting->reactor);
    }
    return true;
}

static bool close_all(struct ladder_hosting *hosting, struct error *error)
{
    loop_calls_stop(hosting->site.players.loop_calls);
    server_stop(hosting->server);
    loop_calls_destroy(hosting->site.players.loop_calls);
    bool ok = ladder_close(&hosting->ladder, error);
    loop_timer_close(&hosting->timer);
    if (hosting->reactor >= 0)
        close(hosting->reactor);
    return ok;
}

bool ladder_hosting_run(struct db *db, const struct tournament *tournament,
                        const struct ladder_hosting_options *options, struct error *error)
{
    struct ladder_hosting hosting = {.reactor = reactor_create(error)};
    struct error later;
    bool ok = hosting.reactor >= 0 && loop_timer_open(&hosting.timer, hosting.reactor, error)
              && ladder_open(&hosting.ladder, db, tournament, &options->ladder, error)
              && (!options->listener || start_server(&hosting, options, error))
              && announce(&hosting.ladder, options, error) && run_loop(&hosting, error);
    return close_all(&hosting, ok ? error : &later) && ok;
}
