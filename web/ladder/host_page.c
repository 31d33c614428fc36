#include "web/ladder/host_page.h"

#include "base/moment.h"
#include "db/queries/ladder_overview.h"
#include "db/tables/ladder_finals.h"
#include "runner/ladder/host_actions.h"
#include "runner/standings/ladder_result.h"
#include "web/ladder/ladder_site.h"
#include "web/results/page_data.h"

#include <math.h>
#include <string.h>

enum { SHOWN_RETIRED_BOTS = 30 };

static void add_roster(const struct ladder *ladder, cJSON *page)
{
    cJSON *roster = cJSON_AddArrayToObject(page, "roster");
    for (size_t player = 0; player < ladder->players.count; player++) {
        if (ladder->players.items[player].removed)
            continue;
        const struct player_uploads *own = &ladder->uploads.by_player[player];
        cJSON *row = json_add_object(roster);
        view_host_account(&ladder->accounts, player, row);
        json_set_number(row, "version_id", own->playing_id ? (double)own->playing_id : NAN);
        json_set_text(row, "uploaded_at",
                      own->versions.count ? own->versions.items[0].created_at : NULL);
        json_set_flag(row, "is_checking", uploads_is_pending(&ladder->uploads, player));
    }
}

static void add_play_status(const struct ladder *ladder, cJSON *page)
{
    static const char *const states[] = {
        [PLAY_STARTING] = "starting", [PLAY_WAITING] = "waiting", [PLAY_PLACING] = "placing",
        [PLAY_SETTLING] = "settling", [PLAY_RESTING] = "resting", [PLAY_PAUSED] = "paused",
        [PLAY_DELAYED] = "delayed",   [PLAY_FINAL] = "final",     [PLAY_OVER] = "over"};
    struct play_status status = play_read_status(ladder->play);
    cJSON *play = cJSON_AddObjectToObject(page, "play");
    json_set_text(play, "state", states[status.state]);
    json_set_number(play, "failures", (double)status.failures);
    page_set_printable(play, "trouble", status.trouble, strlen(status.trouble), SIZE_MAX);
    json_set_text(play, "trouble_at",
                  *status.trouble ? moment_as_utc(status.trouble_at_s).text : NULL);
}

static void add_disk(const struct ladder *ladder, cJSON *page)
{
    struct disk_state state = pruner_state(ladder->pruner);
    cJSON *disk = cJSON_AddObjectToObject(page, "disk");
    json_set_number(disk, "used_bytes", (double)state.used_bytes);
    json_set_number(disk, "limit_bytes", (double)ladder->setup.disk_limit_bytes);
    json_set_flag(disk, "is_over", state.is_over);
    json_set_flag(disk, "is_nearly_full", state.is_nearly_full);
    json_set_flag(disk, "is_held_by_reader", state.is_held_by_reader);
}

static bool view_controls(struct page_call *call, struct error *error)
{
    (void)error;
    const struct ladder *ladder = site_ladder(call->site);
    int64_t closes_at_s = ladder->setup.closes_at_s;
    view_ladder(call->site, call->page);
    view_host_accounts(&ladder->uploads, call->page);
    add_roster(ladder, call->page);
    add_play_status(ladder, call->page);
    add_disk(ladder, call->page);
    page_set_join_url(call->site, call->page);
    json_set_text(call->page, "closes", closes_at_s ? moment_as_typed(closes_at_s).text : "");
    json_set_text(call->page, "zone", moment_zone(closes_at_s ? closes_at_s : moment_now()).text);
    return true;
}

/* Moves what the page shows of `standings` into the roster and `house_bots`. */
static void arrange_controls(cJSON *page)
{
    static const char *const keys[] = {"bot",    "version",     "parameters", "version_id", "rank",
                                       "rating", "provisional", "games",      "faults",     NULL};
    cJSON *standings = cJSON_DetachItemFromObjectCaseSensitive(page, "standings");
    cJSON *house_bots = cJSON_AddArrayToObject(page, "house_bots"), *row;
    int being_placed = 0;
    cJSON_ArrayForEach (row, standings) {
        being_placed += json_flag(row, "provisional");
        if (json_flag(row, "house"))
            page_copy_members(json_add_object(house_bots), row, keys);
    }
    json_set_number(page, "being_placed", being_placed);
    cJSON *roster = json_get(page, "roster");
    cJSON_ArrayForEach (row, roster)
        page_copy_members(row, page_find(standings, "version_id", json_get(row, "version_id")),
                          keys);
    cJSON_Delete(standings);
}

static bool add_host_facts(struct db *db, const struct tournament *ladder, cJSON *page,
                           struct error *error)
{
    struct ladder_final final;
    if (!ladder_final_load(db, ladder->id, &final, error)
        || !page_add(page, "overview", ladder_overview(db, ladder->id, SHOWN_RETIRED_BOTS, error)))
        return false;
    json_set_text(page, "final_problem", final.is_over ? "" : final.problem);
    return true;
}

/* The page is also where the host learns that storage has failed, so it shows what it can. */
static cJSON *query_controls(const struct request *request, struct error *error)
{
    cJSON *page = page_call_query(&(struct page_call){request, .run = view_controls}, error);
    struct error unread;
    if (page && !ladder_page_add_stored(request, add_host_facts, page, &unread))
        json_set_text(page, "read_problem", unread.text);
    if (page)
        arrange_controls(page);
    return page;
}

static void add_figures(const char *prefix, const cJSON *from, cJSON *line)
{
    static const char *const keys[] = {"games", "rating", "low", "high"};
    for (size_t i = 0; i < COUNT(keys); i++)
        json_set_number(line, format_short("%s_%s", prefix, keys[i]).text,
                        json_number_or_nan(from, keys[i]));
}

/* Either the player or the standing may be NULL. */
static void add_line(const cJSON *page, const cJSON *player, const cJSON *standing, cJSON *lines)
{
    const cJSON *places = json_get(json_get(page, "final"), "places");
    const cJSON *place =
        standing ? page_find(places, "version_id", json_get(standing, "version_id")) : NULL;
    cJSON *line = json_add_object(lines);
    json_set_number(line, "rank", json_number_or_nan(place, "rank"));
    json_set_text(line, "name", player ? json_text(player, "name") : json_text(standing, "bot"));
    json_set_text(line, "email", json_text(player, "email"));
    json_set_flag(line, "house", !player);
    json_set_number(line, "version", json_number_or_nan(standing, "version"));
    json_set_flag(line, "in_final", json_flag(place, "in_final"));
    add_figures("final", place, line);
    json_set_number(
        line, "ladder_rank",
        json_number_or_nan(standing, json_get(standing, "ladder_rank") ? "ladder_rank" : "rank"));
    add_figures("ladder", standing, line);
}

static cJSON *query_results(const struct request *request, struct error *error)
{
    cJSON *page = page_call_query(&(struct page_call){request, .run = view_controls}, error);
    if (!page || !json_keep_if(ladder_page_add_stored(request, NULL, page, error), page))
        return NULL;
    cJSON *standings = json_get(page, "standings"), *roster = json_get(page, "roster"), *row;
    cJSON *lines = cJSON_AddArrayToObject(page, "rows");
    ladder_result_rank_rows(json_get(page, "final"), standings);
    cJSON_ArrayForEach (row, standings) {
        const cJSON *player = page_find(roster, "version_id", json_get(row, "version_id"));
        if (player || json_flag(row, "house"))
            add_line(page, player, row, lines);
    }
    cJSON_ArrayForEach (row, roster)
        if (!page_find(standings, "version_id", json_get(row, "version_id")))
            add_line(page, row, NULL, lines);
    return page;
}

static bool run_action(struct page_call *call, struct error *error)
{
    return ladder_action_run(site_ladder(call->site), call->context, error);
}

static bool act(struct page_call *call, struct error *error)
{
    const struct fields *form = &call->request->form;
    if (!ladder_action_is_stored_directly(form)) {
        call->run = run_action;
        return page_call_run(call, error);
    }
    /* The database must know of a deadline that has just been moved. */
    if (!page_call_run(call, error) || !page_call_await_stored(call, error))
        return false;
    struct db *db = db_open(call->request->db_path, DB_WRITE, error);
    bool ok = db && db_make_durable(db, error)
              && ladder_action_store(db, site_ladder(call->site)->tournament->id,
                                     &call->site->bot_reader, form, error);
    db_close(db);
    return ok;
}

const struct host_pages ladder_host_pages = {"ladder/host", "ladder/host/player", query_controls,
                                             query_results, act};

const struct route ladder_host_routes[] = {
    {HOST_PATH, .handle = host_show_page, .without_db = true, .waits = true},
    {"/api" HOST_PATH, .handle = host_show_page, .without_db = true, .waits = true},
    {HOST_PATH, .handle = host_take_form, .post = true, .without_db = true},
    {HOST_PATH "/results.csv", .handle = host_download_results, .without_db = true, .waits = true},
    {0},
};
