#include "web/players/registration_pages.h"

#include "base/text.h"
#include "web/players/form_id.h"
#include "web/players/page_call.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct new_credentials {
    char id[PLAYER_ID_BYTES];
    struct secret code;
    bool is_repeat; /* the sender had registered already */
};

void registration_set_cookie(const struct request *request, struct response *response,
                             const char *id, const char *code)
{
    char *cookie = alloc_format("%s.%s", id, code);
    auth_set_cookie(request, response, "player", cookie);
    free(cookie);
}

static void redirect_to_board(const struct request *request, struct response *response,
                              const char *id, const char *code)
{
    char *origin = auth_redirect_origin(request),
         *url = page_board_url(request->context, origin, id, code);
    respond_redirect(response, url);
    auth_keep_private(response);
    free(url);
    free(origin);
}

bool registration_follow_cookie(const struct request *request, struct response *response,
                                const char *id)
{
    struct strings parts = {0};
    struct error ignored;
    text_split(auth_cookie(request, "player"), '.', &parts);
    bool is_valid =
        parts.count == 2 && (!id || text_equal(id, parts.items[0]))
        && page_call_run(&(struct page_call){request, ACCESS_PLAYER, .id = parts.items[0],
                                             .code = parts.items[1]},
                         &ignored);
    if (is_valid)
        redirect_to_board(request, response, parts.items[0], parts.items[1]);
    strings_free(&parts);
    return is_valid;
}

static bool view_form(struct page_call *call, struct error *error)
{
    (void)error;
    call->site->view_tournament(call->site, call->page);
    form_id_prepare(call->page);
    return true;
}

static bool respond_with_form(const struct request *request, struct response *response,
                              struct error *error)
{
    struct page_call call = {request, ACCESS_ANYONE, .run = view_form};
    cJSON *page = page_call_query(&call, error);
    if (page)
        respond_page(response, call.site->join_template, page);
    return page;
}

bool registration_show_form(const struct request *request, struct response *response,
                            struct error *error)
{
    return (!request_parameter(request, "another")
            && registration_follow_cookie(request, response, NULL))
           || respond_with_form(request, response, error);
}

/* This hides the cause, which names the database's path. */
static bool fail_to_store(struct error *error)
{
    return fail(error, "the server cannot store a registration just now; tell the host");
}

/* The name is the sender's own if this very form registered it, or if their cookie has its code. */
static bool find_own_player(struct page_call *call, struct secret *code)
{
    const struct accounts *accounts = call->site->accounts;
    const char *dot = strchr(auth_cookie(call->request, "player"), '.');
    call->player = accounts_find_by_name(accounts, fields_text(&call->request->form, "name"));
    if (dot && accounts_code_matches(accounts, call->player, dot + 1))
        snprintf(code->text, sizeof code->text, "%s", dot + 1);
    return accounts_code_matches(accounts, call->player, code->text);
}

static bool add_player(struct page_call *call, struct error *error)
{
    struct new_credentials *credentials = call->context;
    struct accounts *accounts = call->site->accounts;
    const struct fields *form = &call->request->form;
    if (!db_writer_is_healthy(accounts->writer, error))
        return fail_to_store(error);
    credentials->is_repeat = find_own_player(call, &credentials->code);
    if (!credentials->is_repeat
        && !accounts_register(accounts, fields_text(form, "name"), fields_text(form, "email"),
                              fields_text(form, "join_code"), &credentials->code, &call->player,
                              error))
        return false;
    memcpy(credentials->id, accounts->players->items[call->player].id, sizeof credentials->id);
    return true;
}

static bool remove_added_player(struct page_call *call, struct error *error)
{
    (void)error;
    accounts_remove(call->site->accounts, call->player);
    return true;
}

/* A player gets their link only once it would survive a crash. */
static bool register_durably(const struct request *request, struct new_credentials *credentials,
                             struct error *error)
{
    struct page_call call = {request, ACCESS_ANYONE, add_player, .context = credentials};
    if (!page_call_run(&call, error))
        return false;
    if (page_call_await_stored(&call, error))
        return true;
    call.run = remove_added_player;
    if (!credentials->is_repeat)
        page_call_run(&call, error); /* fails only if the server is stopping */
    return fail_to_store(error);
}

bool registration_take_form(const struct request *request, struct response *response,
                            struct error *error)
{
    struct secret id;
    struct new_credentials credentials = {.code =
                                              secret_player_code(form_id_read(request, "", &id))};
    struct error refusal;
    if (auth_is_cross_site(request))
        return auth_forbid(response, "cross-site");
    if (register_durably(request, &credentials, &refusal)) {
        registration_set_cookie(request, response, credentials.id, credentials.code.text);
        redirect_to_board(request, response, credentials.id, credentials.code.text);
        return true;
    }
    if (!respond_with_form(request, response, error))
        return false;
    page_add_refusal(request, response, &refusal);
    auth_keep_private(response);
    return true;
}

const struct route registration_routes[] = {
    {JOIN_PATH, .handle = registration_show_form, .without_db = true},
    {JOIN_PATH, .handle = registration_take_form, .post = true, .without_db = true},
    {0},
};
