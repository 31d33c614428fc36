#include "web/event/host_page.h"

#include "base/text.h"
#include "runner/event/host_actions.h"
#include "runner/event/host_preview.h"
#include "web/event/host_views.h"

static cJSON *query_controls(const struct request *request, struct error *error)
{
    return event_page_query(request, ACCESS_HOST, view_controls, error);
}

static cJSON *query_results(const struct request *request, struct error *error)
{
    return event_page_query(request, ACCESS_HOST, view_results, error);
}

static bool run_action(struct page_call *call, struct error *error)
{
    return host_action_run(site_event(call->site), call->context, error);
}

static bool add_house_bot(struct page_call *call, struct error *error)
{
    struct event *event = site_event(call->site);
    return host_form_check(&(struct host_form){.event = event}, NOT_ENDED, error)
           && house_bot_add(event, call->context, true, error);
}

/* This may compile, so it runs on the route's thread. */
static bool store_house_bot(const struct request *request, struct house_bot *bot,
                            struct error *error)
{
    const struct player_site *site = request->context;
    struct db *db = db_open(request->db_path, DB_WRITE, error);
    bool ok =
        db
        && house_bot_store(&site->bot_reader, db, fields_text(&request->form, "bot"), bot, error);
    db_close(db);
    if (!ok)
        error->kind = ERROR_USAGE;
    return ok;
}

static bool act(struct page_call *call, struct error *error)
{
    call->run = run_action;
    if (!text_equal(fields_text(&call->request->form, "action"), "house-bot"))
        return page_call_run(call, error);
    struct house_bot bot;
    call->run = add_house_bot;
    call->context = &bot;
    bool ok = store_house_bot(call->request, &bot, error) && page_call_run(call, error);
    call->context = NULL;
    return ok;
}

const struct host_pages event_host_pages = {"event/host", "event/host_player", query_controls,
                                            query_results, act};

static bool view_preview(struct page_call *call, struct error *error)
{
    struct event *event = site_event(call->site);
    if (!(call->page = host_preview(event, &call->request->form, error)))
        return false;
    view_state(event, call->page);
    return true;
}

static bool show_preview(const struct request *request, struct response *response,
                         struct error *error)
{
    auth_keep_private(response);
    struct page_call call = {request, ACCESS_HOST, .run = view_preview};
    if (!page_call_run(&call, error))
        return auth_forbid_if_denied(response, "host", error);
    if (request->api)
        respond_json(response, call.page);
    else
        respond_page(response, "event/host_question", call.page);
    return true;
}

const struct route host_routes[] = {
    {HOST_PATH, .handle = host_show_page, .without_db = true},
    {"/api" HOST_PATH, .handle = host_show_page, .without_db = true},
    {HOST_PATH, .handle = host_take_form, .post = true, .without_db = true},
    {HOST_PATH "/preview", .handle = show_preview, .post = true, .without_db = true},
    {"/api" HOST_PATH "/preview", .handle = show_preview, .post = true, .without_db = true},
    {HOST_PATH "/results.csv", .handle = host_download_results, .without_db = true},
    {0},
};
