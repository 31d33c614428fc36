#include "web/event/player_page.h"

#include "runner/event/live_ranks.h"
#include "runner/games/tetris/tetris_game.h"
#include "web/event/views.h"
#include "web/players/kit_downloads.h"
#include "web/players/registration_pages.h"
#include "web/players/upload_pages.h"

#include <stdlib.h>

enum { SHOWN_REPLY_BYTES = 400, MOST_STAGGER_MS = 900 };

/* If all players' pages asked just after the tick, the projector would wait in line with them. So
 * each asks a millisecond later than that of the player who joined before. */
static void stagger_refresh(const struct event *event, size_t player, cJSON *page)
{
    cJSON *state = json_get(page, "event");
    if (event_is_playing(event))
        json_set_number(state, "refresh_ms",
                        json_number(state, "refresh_ms") + (double)(player % MOST_STAGGER_MS));
}

static void add_reply(const struct event *event, const struct live_glass *glass, cJSON *row)
{
    cJSON *reply = cJSON_AddObjectToObject(row, "reply");
    struct buffer commands = {0};
    glass_write_commands(buffer_text(&glass->reply), glass->reply.length, &commands);
    page_set_printable(reply, "text", buffer_text(&glass->reply), glass->reply.length,
                       SHOWN_REPLY_BYTES);
    page_set_printable(reply, "commands", buffer_text(&commands), commands.length,
                       SHOWN_REPLY_BYTES);
    json_set_flag(reply, "was_late", glass->thinking_ns > event_tick_ms(event) * NS_PER_MS);
    json_set_flag(reply, "was_over_budget", glass->was_over_budget);
    buffer_free(&commands);
}

static void add_glass(const struct live_glass *glass, cJSON *row)
{
    struct tally tally = glass_tally(glass);
    cJSON *penalties = cJSON_AddObjectToObject(row, "penalties");
    for (size_t i = 0; tetris_game.penalties[i]; i++)
        json_set_number(penalties, tetris_game.penalties[i], (double)tally.penalties[i]);
    view_frame(glass, row);
}

static bool view_player(struct page_call *call, struct error *error)
{
    struct event *event = site_event(call->site);
    size_t count, player = accounts_find(&event->accounts, call->request->wildcards.items[0]);
    if (player == NO_PLAYER)
        return fail_not_found(error, "there is no such player");
    bool is_own = call->access == ACCESS_PLAYER;
    view_state(event, call->page);
    stagger_refresh(event, player, call->page);
    cJSON *row = cJSON_AddObjectToObject(call->page, "player");
    const struct event_place *places = live_ranks_places(event, &count);
    for (size_t i = 0; i < count; i++)
        if (places[i].player == player)
            view_standing(event, &places[i], row);
    view_connection(event, player, row);
    view_finalist(event, player, row);
    const struct live_glass *glass = &event->live_players[player].glass;
    if (glass->state)
        add_glass(glass, row);
    if (is_own && glass->has_replied)
        add_reply(event, glass, row);
    if (is_own
        && (event->record.setup.registration.uploads
            || event->uploads.by_player[player].versions.count > 0))
        view_player_uploads(call->site, player, call->page);
    json_set_flag(call->page, "is_own", is_own);
    return true;
}

static bool show_player(const struct request *request, struct response *response,
                        struct error *error)
{
    const char *id = request->wildcards.items[0], *code = request_parameter(request, "code");
    bool is_refresh = request_parameter(request, "live");
    response_header(response, "Referrer-Policy", "no-referrer");
    if (!code && !is_refresh && registration_follow_cookie(request, response, id))
        return true;
    auth_keep_private(response);
    struct page_call call = {request, code ? ACCESS_PLAYER : ACCESS_ANYONE, .run = view_player};
    cJSON *page = page_call_query(&call, error);
    if (!page)
        return auth_forbid_if_denied(response, "player", error);
    if (code) {
        char *origin = auth_origin(request),
             *url = page_board_url(request->context, origin, id, code);
        json_set_text(page, "board_url", url);
        json_set_text(page, "code", code);
        json_set(page, "kits", kit_list());
        view_upload_form(origin, id, code, page);
        free(url);
        free(origin);
    }
    if (code && !is_refresh)
        registration_set_cookie(request, response, id, code);
    respond_page(response, "event/player", page);
    return true;
}

const struct route player_page_routes[] = {
    {BOARD_PATH "*", .handle = show_player, .without_db = true, .is_crowded = true},
    {BOARD_PATH "*/bot", .handle = upload_show_version, .without_db = true, .waits = true},
    {BOARD_PATH "*/bot", .handle = upload_take_choice, .post = true, .without_db = true},
    {"/codenjoy-contest", .handle = registration_show_form, .without_db = true},
    {"/codenjoy-contest/register", .handle = registration_show_form, .without_db = true},
    {"/codenjoy-contest/register", .handle = registration_take_form, .post = true,
     .without_db = true},
    {0},
};
