#include "web/event/host_page.h"

#include "base/csv.h"
#include "base/text.h"
#include "runner/event/host_actions.h"
#include "runner/event/host_preview.h"
#include "web/event/host_views.h"
#include "web/players/form_id.h"

#include <microhttpd.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static void log_in(const struct request *request, struct response *response, const char *key)
{
    auth_set_cookie(request, response, "host", key);
    response_header(response, "Referrer-Policy", "no-referrer");
    respond_redirect(response, HOST_PATH);
}

static bool follow_link(const struct request *request, struct response *response, const char *key,
                        struct error *error)
{
    if (page_call_run(&(struct page_call){request, ACCESS_HOST, .key = key}, error)) {
        log_in(request, response, key);
        return true;
    }
    response_header(response, "Referrer-Policy", "no-referrer");
    return auth_forbid_if_denied(response, "host", error);
}

static cJSON *find_in_roster(const cJSON *page, const char *id)
{
    const cJSON *row, *roster = json_get(page, "roster");
    cJSON_ArrayForEach (row, roster)
        if (id && text_equal(json_text(row, "id"), id))
            return cJSON_Duplicate(row, true);
    return NULL;
}

/* Shows the page about that player if there is one, and otherwise the host's main page. */
static bool show_controls(const struct request *request, struct response *response,
                          const char *player_id, struct error *error)
{
    const char *key = auth_host_key(request);
    cJSON *page = event_page_query(request, ACCESS_HOST, view_controls, error);
    if (!page)
        return auth_forbid_if_denied(response, "host", error);
    char *origin = auth_origin(request);
    char *link = alloc_format("%s" HOST_PATH "?key=%s", origin, key);
    cJSON *player = find_in_roster(page, player_id);
    if (player)
        json_set(page, "player", player);
    if (request->api) {
        respond_json(response, page);
    } else {
        json_set_text(page, "host_url", link);
        form_id_prepare(page);
        respond_page(response, player ? "event/host_player" : "event/host", page);
    }
    free(link);
    free(origin);
    return true;
}

static bool show_host_page(const struct request *request, struct response *response,
                           struct error *error)
{
    const char *key = request_parameter(request, "key");
    auth_keep_private(response);
    return key ? follow_link(request, response, key, error)
               : show_controls(request, response, request_parameter(request, "player"), error);
}

static bool download_results(const struct request *request, struct response *response,
                             struct error *error)
{
    cJSON *results = event_page_query(request, ACCESS_HOST, view_results, error);
    if (!results)
        return auth_forbid_if_denied(response, "host", error);
    struct strings columns = {0};
    csv_write(&response->body, json_get(results, "rows"), &columns);
    respond_download(response, "text/csv; charset=utf-8", "results.csv");
    auth_keep_private(response);
    strings_free(&columns);
    cJSON_Delete(results);
    return true;
}

/* Compares in constant time. */
static bool is_same_token(const char *sent, const char *expected)
{
    size_t length = strlen(expected);
    return sent && strlen(sent) == length && sodium_memcmp(sent, expected, length) == 0;
}

/* Only a hash of the code is kept, so only the answer to this form can show the link. */
static bool show_new_link(const struct request *request, struct response *response,
                          const char *code, struct error *error)
{
    const struct player_site *site = request->context;
    const char *id = fields_get(&request->form, "player");
    if (!show_controls(request, response, id, error))
        return false;
    char *url = page_board_url(request->context, site->url, id, code);
    json_set_text(response->data, "board_url", url);
    free(url);
    return true;
}

static bool show_refusal(const struct request *request, struct response *response,
                         const struct error *refusal, struct error *error)
{
    if (!show_controls(request, response, fields_get(&request->form, "player"), error))
        return false;
    page_add_refusal(request, response, refusal);
    return true;
}

static bool run_action(struct page_call *call, struct error *error)
{
    const struct request *request = call->request;
    struct secret id;
    return host_action_run(site_event(call->site), &request->form,
                           form_id_read(request, auth_host_key(request), &id), call->context,
                           error);
}

/* This may compile, so it runs on the route's thread. */
static bool store_house_bot(const struct request *request, struct house_bot *bot,
                            struct error *error)
{
    const struct event_site *site = request->context;
    struct db *db = db_open(request->db_path, DB_WRITE, error);
    bool ok =
        db
        && house_bot_store(&site->bot_reader, db, fields_text(&request->form, "bot"), bot, error);
    db_close(db);
    if (!ok)
        error->kind = ERROR_USAGE;
    return ok;
}

static bool add_house_bot(struct page_call *call, struct error *error)
{
    struct event *event = site_event(call->site);
    if (event->record.setup.ended)
        return fail_usage(error, "the event has ended; reopen it first");
    return house_bot_add(event, call->context, true, error);
}

/* A form that revokes the links comes a second time with the key that it has revoked. The browser
 * has then dropped the first answer, which had the new key. */
static bool repeat_revocation(const struct request *request, struct response *response)
{
    struct secret id;
    struct error ignored;
    if (!form_id_read(request, auth_host_key(request), &id))
        return false;
    struct secret key = secret_host_key(id.text);
    if (!page_call_run(&(struct page_call){request, ACCESS_HOST, .key = key.text}, &ignored))
        return false;
    log_in(request, response, key.text);
    return true;
}

static bool act(const struct request *request, struct response *response, struct error *error)
{
    struct issued_secrets issued = {0};
    struct house_bot bot;
    struct error refusal;
    struct page_call call = {request, ACCESS_HOST, run_action, .context = &issued};
    bool is_house_bot = text_equal(fields_text(&request->form, "action"), "house-bot");
    if (is_house_bot)
        call = (struct page_call){request, ACCESS_HOST, add_house_bot, .context = &bot};
    if ((is_house_bot && !store_house_bot(request, &bot, &refusal))
        || !page_call_run(&call, &refusal))
        return repeat_revocation(request, response)
               || show_refusal(request, response, &refusal, error);
    bool is_stored = page_call_await_stored(&call, error), ok = true;
    if (*issued.host_key.text)
        log_in(request, response, issued.host_key.text);
    else if (*issued.player_code.text)
        ok = show_new_link(request, response, issued.player_code.text, error);
    else
        respond_redirect(response, HOST_PATH);
    /* A browser needs no such status, since the next page shows the storage problem. */
    if (!is_stored && auth_bearer_key(request))
        response->status = MHD_HTTP_ACCEPTED;
    return ok;
}

static bool is_from_own_page(const struct request *request)
{
    bool has_token = auth_bearer_key(request)
                     || is_same_token(fields_get(&request->form, "token"),
                                      secret_digest(auth_host_key(request)).text);
    return has_token && !auth_is_cross_site(request);
}

static bool take_form(const struct request *request, struct response *response, struct error *error)
{
    auth_keep_private(response);
    /* Check the key first, since a house bot is built before the action reaches the loop. */
    if (!page_call_run(&(struct page_call){request, .access = ACCESS_HOST}, error))
        return repeat_revocation(request, response)
               || auth_forbid_if_denied(response, "host", error);
    return is_from_own_page(request) ? act(request, response, error)
                                     : auth_forbid(response, "cross-site");
}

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
    {HOST_PATH, .handle = show_host_page, .without_db = true},
    {"/api" HOST_PATH, .handle = show_host_page, .without_db = true},
    {HOST_PATH, .handle = take_form, .post = true, .without_db = true},
    {HOST_PATH "/preview", .handle = show_preview, .post = true, .without_db = true},
    {"/api" HOST_PATH "/preview", .handle = show_preview, .post = true, .without_db = true},
    {HOST_PATH "/results.csv", .handle = download_results, .without_db = true},
    {0},
};
