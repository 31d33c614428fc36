#include "web/event/hosting.h"

#include "base/interrupt.h"
#include "base/monotonic.h"
#include "base/text.h"
#include "db/sqlite/rescue.h"
#include "runner/codenjoy/server/ws_server.h"
#include "runner/event/final.h"
#include "runner/event/live_ranks.h"
#include "runner/event/store.h"
#include "runner/event/tick.h"
#include "runner/loop/port_mux.h"
#include "web/event/host_page.h"
#include "web/event/player_page.h"
#include "web/event/projector_page.h"
#include "web/event/rules_page.h"
#include "web/http/server.h"
#include "web/players/kit_downloads.h"
#include "web/players/registration_pages.h"
#include "web/players/upload_pages.h"
#include "web/results/routes.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

/* The journal is stored this often, so a crash loses this much play plus the time of one write. */
#define POLL_INTERVAL_NS (250 * NS_PER_MS)
#define RANK_INTERVAL_NS (10 * NS_PER_S)
#define CLOSE_TIMEOUT_NS (500 * NS_PER_MS)

struct hosting {
    struct event event;
    int reactor;
    struct watch timer;
    struct port_mux *mux;
    struct ws_server *ws_server;
    struct event_site site;
    struct server *server;

    int64_t poll_at_ns, ranks_at_ns;
    bool is_writer_healthy, is_loss_reported, is_final_under_load;
};

static void to_websocket(void *hosting, int fd)
{
    ws_server_adopt(((struct hosting *)hosting)->ws_server, fd);
}

static void to_pages(void *hosting, int fd)
{
    server_adopt(((struct hosting *)hosting)->server, fd);
}

static bool store_house_bots(struct db *db, const struct hosting_options *options,
                             struct house_bot *bots, struct error *error)
{
    for (size_t i = 0; i < options->house_bots->count; i++) {
        if (!house_bot_store(&options->bot_reader, db, options->house_bots->items[i], &bots[i],
                             error))
            return false;
        for (size_t earlier = 0; earlier < i; earlier++)
            if (text_equal(bots[earlier].name, bots[i].name))
                return fail_usage(error, "two house bots are named '%s'; put NAME= in front of one",
                                  bots[i].name);
    }
    return true;
}

static bool open_event(struct event *event, struct db *db, const struct hosting_options *options,
                       struct secret *host_key, struct error *error)
{
    size_t count = options->house_bots->count;
    struct house_bot *bots = alloc_zeroed(count, sizeof *bots);
    bool ok = store_house_bots(db, options, bots, error)
              && event_open(event, db, &options->event, host_key, error);
    for (size_t i = 0; ok && i < count && !event->record.setup.ended; i++)
        ok = house_bot_add(event, &bots[i], false, error);
    free(bots);
    return ok && db_writer_await(event->writer, db_writer_submit(event->writer), error);
}

static bool open_pages(struct hosting *hosting, const struct hosting_options *options,
                       struct error *error)
{
    struct event *event = &hosting->event;
    struct event_site *context = &hosting->site;
    *context =
        (struct event_site){.players = {.loop_calls = loop_calls_open(hosting->reactor, error),
                                        .url = options->url,
                                        .is_url_given = options->is_url_given,
                                        .port = options->listener->port,
                                        .player_path = BOARD_PATH,
                                        .join_template = "event/join",
                                        .host_pages = &event_host_pages,
                                        .bot_reader = options->bot_reader,
                                        .accounts = &event->accounts,
                                        .uploads = &event->uploads,
                                        .view_tournament = view_site_state,
                                        .view_playing_bot = view_live_bot},
                            .event = event};
    if (!context->players.loop_calls)
        return false;
    cJSON *facts = player_site_facts();
    struct site_options site = {.db_path = event->db_path,
                                .tables = {registration_routes, upload_routes, kit_routes,
                                           player_page_routes, projector_routes, rules_routes,
                                           host_routes, result_routes},
                                .context = context,
                                .url = options->url,
                                .facts = facts};
    hosting->server = server_start(&site, SERVER_NO_LISTENER, error);
    cJSON_Delete(facts);
    return hosting->server;
}

static bool open_all(struct hosting *hosting, struct db *db, const struct hosting_options *options,
                     struct secret *host_key, struct error *error)
{
    struct port_mux_targets targets = {ws_server_prefixes, to_websocket, to_pages, hosting};
    hosting->reactor = reactor_create(error);
    return hosting->reactor >= 0 && loop_timer_open(&hosting->timer, hosting->reactor, error)
           && open_event(&hosting->event, db, options, host_key, error)
           && open_pages(hosting, options, error)
           && (hosting->ws_server = ws_server_open(&hosting->event, hosting->reactor, error))
           && (hosting->mux =
                   port_mux_open(hosting->reactor, options->listener->fd, targets, error));
}

static void report_storing(struct hosting *hosting)
{
    struct error problem;
    if (!hosting->is_loss_reported && !db_check_none_lost(&problem)) {
        fprintf(stderr, "Play goes on, but is not being stored where it was: %s\n", problem.text);
        hosting->is_loss_reported = true;
    }
    bool is_healthy = db_writer_is_healthy(hosting->event.writer, &problem);
    if (is_healthy && !hosting->is_writer_healthy)
        fputs("Storing works again, and has caught up.\n", stderr);
    else if (!is_healthy && hosting->is_writer_healthy)
        fprintf(stderr, "Play goes on, but is not being stored: %s\n", problem.text);
    hosting->is_writer_healthy = is_healthy;
}

static void report_load(struct hosting *hosting)
{
    bool is_under_load = final_is_under_load(&hosting->event);
    if (is_under_load && !hosting->is_final_under_load)
        fputs(
            "Load has taken thinking time from the final's bots, which weakens any that time\n"
            "themselves by the wall clock. Stop the other work on this machine, and play it again.\n",
            stderr);
    hosting->is_final_under_load = is_under_load;
}

static void poll_if_due(struct hosting *hosting)
{
    struct event *event = &hosting->event;
    int64_t now_ns = monotonic_ns();
    if (now_ns < hosting->poll_at_ns)
        return;
    hosting->poll_at_ns = now_ns + POLL_INTERVAL_NS;
    store_journal_row(event);
    uploads_poll(&event->uploads);
    final_poll(event);
    db_writer_submit(event->writer);
    report_storing(hosting);
    report_load(hosting);
    port_mux_poll(hosting->mux, now_ns);
    ws_server_poll(hosting->ws_server, now_ns);
    live_bot_pool_reap(event->house_pool);
    live_bot_pool_reap(event->upload_pool);
    if (now_ns >= hosting->ranks_at_ns) {
        hosting->ranks_at_ns = now_ns + RANK_INTERVAL_NS;
        live_ranks_remember(event);
    }
}

static bool run_loop(struct hosting *hosting, struct error *error)
{
    while (!interrupt_requested()) {
        loop_calls_run(hosting->site.players.loop_calls);
        poll_if_due(hosting);
        if (tick_take_due(&hosting->event)) {
            tick_play(&hosting->event);
            ws_server_send_tick(hosting->ws_server);
            db_writer_submit(hosting->event.writer);
        }
        loop_timer_set(&hosting->timer, MIN(hosting->event.next_tick_ns, hosting->poll_at_ns));
        if (!ws_server_serve(hosting->ws_server, error))
            return false;
    }
    return true;
}

static void close_websockets(struct hosting *hosting)
{
    struct error ignored;
    int64_t deadline_ns = monotonic_ns() + CLOSE_TIMEOUT_NS;
    loop_timer_set(&hosting->timer, deadline_ns);
    while (ws_server_count(hosting->ws_server) > 0 && monotonic_ns() < deadline_ns) {
        ws_server_start_closing(hosting->ws_server);
        if (!ws_server_serve(hosting->ws_server, &ignored))
            return;
    }
}

static bool close_all(struct hosting *hosting, struct error *error)
{
    port_mux_close(hosting->mux);
    loop_calls_stop(hosting->site.players.loop_calls);
    if (hosting->ws_server)
        close_websockets(hosting);
    ws_server_close(hosting->ws_server);
    server_stop(hosting->server);
    loop_calls_destroy(hosting->site.players.loop_calls);
    bool ok = event_close(&hosting->event, error);
    loop_timer_close(&hosting->timer);
    if (hosting->reactor >= 0)
        close(hosting->reactor);
    return ok;
}

bool hosting_run(struct db *db, const struct hosting_options *options, struct error *error)
{
    struct hosting hosting = {.is_writer_healthy = true};
    struct secret host_key;
    struct error ignored;
    bool is_open = open_all(&hosting, db, options, &host_key, error);
    if (is_open)
        options->on_open(options, &hosting.event, &host_key);
    bool ok = is_open && run_loop(&hosting, error);
    return close_all(&hosting, is_open ? error : &ignored) && ok;
}
