#include "web/players/host_pages.h"

#include "base/csv.h"
#include "base/text.h"
#include "db/sqlite/rescue.h"
#include "web/players/form_id.h"

#include <microhttpd.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static const struct host_pages *pages_of(const struct request *request)
{
    return ((const struct player_site *)request->context)->host_pages;
}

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
    const struct host_pages *pages = pages_of(request);
    const char *key = auth_host_key(request);
    cJSON *page = pages->query_controls(request, error);
    if (!page)
        return auth_forbid_if_denied(response, "host", error);
    char *origin = auth_origin(request);
    char *link = alloc_format("%s" HOST_PATH "?key=%s", origin, key);
    json_set_text(page, "token", secret_digest(key).text);
    cJSON *player = find_in_roster(page, player_id);
    if (player)
        json_set(page, "player", player);
    if (request->api) {
        respond_json(response, page);
    } else {
        json_set_text(page, "host_url", link);
        form_id_prepare(page);
        respond_page(response, player ? pages->player_template : pages->template, page);
    }
    free(link);
    free(origin);
    return true;
}

bool host_show_page(const struct request *request, struct response *response, struct error *error)
{
    const char *key = request_parameter(request, "key");
    auth_keep_private(response);
    return key ? follow_link(request, response, key, error)
               : show_controls(request, response, request_parameter(request, "player"), error);
}

bool host_download_results(const struct request *request, struct response *response,
                           struct error *error)
{
    cJSON *results = pages_of(request)->query_results(request, error);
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
    struct secret id;
    struct host_request form = {&request->form,
                                .form_id = form_id_read(request, auth_host_key(request), &id)};
    struct page_call call = {request, ACCESS_HOST, .context = &form};
    struct error refusal;
    if (!pages_of(request)->act(&call, &refusal))
        return repeat_revocation(request, response)
               || show_refusal(request, response, &refusal, error);
    bool is_stored = page_call_await_stored(&call, error), ok = true;
    if (*form.issued.host_key.text)
        log_in(request, response, form.issued.host_key.text);
    else if (*form.issued.player_code.text)
        ok = show_new_link(request, response, form.issued.player_code.text, error);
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

bool host_take_form(const struct request *request, struct response *response, struct error *error)
{
    auth_keep_private(response);
    /* Check the key first, since a house bot is built before the action reaches the loop. */
    if (!page_call_run(&(struct page_call){request, .access = ACCESS_HOST}, error))
        return repeat_revocation(request, response)
               || auth_forbid_if_denied(response, "host", error);
    return is_from_own_page(request) ? act(request, response, error)
                                     : auth_forbid(response, "cross-site");
}

/* Those of removed players are stored too. */
static int count_addresses(const struct player_list *players)
{
    int count = 0;
    for (size_t player = 0; player < players->count; player++)
        count += *players->items[player].email != '\0';
    return count;
}

static void add_storage_problem(const struct uploads *uploads, cJSON *page)
{
    struct db_writer *writer = uploads->accounts->writer;
    struct error problem;
    bool is_healthy = db_writer_is_healthy(writer, &problem);
    if (is_healthy && db_check_none_lost(&problem))
        return;
    json_set_text(page, "storage_problem", problem.text);
    json_set_flag(page, "is_storage_rescued",
                  is_healthy && db_current_path(uploads->db_path, &problem));
    json_set_flag(page, "has_storage_ended", db_writer_has_given_up(writer));
}

void view_host_accounts(const struct uploads *uploads, cJSON *page)
{
    const struct accounts *accounts = uploads->accounts;
    const struct player_list *players = accounts->players;
    json_set_number(page, "addresses", count_addresses(players));
    json_set_flag(page, "has_ended", *accounts->has_ended);
    json_set_flag(page, "is_closed", accounts->registration->closed);
    json_set_flag(page, "needs_join_code", *accounts->registration->join_hash);
    int bots = 0;
    for (size_t i = 0; i < players->count; i++)
        bots += players->items[i].bot_id && !players->items[i].removed;
    cJSON *view = cJSON_AddObjectToObject(page, "uploads");
    json_set_flag(view, "is_on", accounts->registration->uploads);
    json_set_number(view, "bots", bots);
    json_set_text(view, "obstacle", uploads->obstacle.text);
    add_storage_problem(uploads, page);
}

void view_host_account(const struct accounts *accounts, size_t player, cJSON *row)
{
    const struct player_record *record = &accounts->players->items[player];
    json_set_text(row, "id", record->id);
    json_set_text(row, "name", record->name);
    json_set_text(row, "link_tag", accounts_code_tag(accounts, player).text);
    json_set_text(row, "email", record->email);
    json_set_flag(row, "handed_in", record->bot_id);
}
