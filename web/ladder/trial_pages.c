#include "web/ladder/trial_pages.h"

#include "runner/ladder/trials.h"
#include "web/ladder/ladder_site.h"

#include <microhttpd.h>
#include <stdio.h>
#include <stdlib.h>

#define TRIALS_PATH LADDER_PLAYER_PATH "*/trials"

void view_trials(struct db *db, const struct page_call *call)
{
    const struct request *request = call->request;
    bool has_ended = json_flag(json_get(call->page, "ladder"), "has_ended");
    trials_describe(db, request_ladder(request), call->player, has_ended, call->page);
    char *origin = auth_origin(request);
    char *url =
        alloc_format("%s/api" LADDER_PLAYER_PATH "%s/trials?code=%s", origin,
                     request->wildcards.items[0], fields_text(&request->parameters, "code"));
    json_set_text(json_get(call->page, "trial_form"), "url", url);
    free(url);
    free(origin);
}

static bool view_state(struct page_call *call, struct error *error)
{
    view_ladder(call->site, call->page);
    return !call->request->post || !site_ladder(call->site)->has_ended
           || fail_usage(error, "the deadline has passed, so there are no more trials");
}

/* Answers with the list alone. */
static bool respond_with_trials(struct db *db, const struct page_call *call,
                                struct response *response, struct error *error)
{
    if (!db_begin(db, error))
        return false;
    view_trials(db, call);
    respond_json(response, cJSON_DetachItemFromObjectCaseSensitive(call->page, "trials"));
    return db_end(db, true, error);
}

static bool list_trials(const struct request *request, struct response *response,
                        struct error *error)
{
    auth_keep_private(response);
    struct page_call call = {request, ACCESS_PLAYER_OR_HOST, .run = view_state};
    cJSON *page = page_call_query(&call, error);
    bool ok = page && respond_with_trials(request->db, &call, response, error);
    cJSON_Delete(page);
    return ok;
}

static bool request_trial(struct db *db, const struct page_call *call, struct error *error)
{
    const struct fields *form = &call->request->form;
    struct trial_request trial = {call->player, .version = fields_get_filled(form, "version")};
    fields_get_all(form, "rival", &trial.rivals);
    bool ok = trials_request(db, request_ladder(call->request), &trial, error);
    strings_free(&trial.rivals);
    return ok;
}

static bool respond_to_request(struct db *db, const struct page_call *call,
                               struct response *response, struct error *error)
{
    const struct request *request = call->request;
    if (request->api) {
        response->status = MHD_HTTP_ACCEPTED;
        return respond_with_trials(db, call, response, error);
    }
    char *url = alloc_format(LADDER_PLAYER_PATH "%s?code=%s#trials", request->wildcards.items[0],
                             request_parameter(request, "code"));
    respond_redirect(response, url);
    free(url);
    return true;
}

/* The play thread finds the trial in the database, so the loop has only to grant it. */
static bool take_trial(const struct request *request, struct response *response,
                       struct error *error)
{
    auth_keep_private(response);
    struct page_call call = {request, ACCESS_PLAYER, .run = view_state};
    cJSON *page = page_call_query(&call, error);
    if (!page)
        return !request->api && auth_forbid_if_denied(response, "player", error);
    struct db *db = db_open(request->db_path, DB_WRITE, error);
    bool ok = db && db_make_durable(db, error) && request_trial(db, &call, error)
              && respond_to_request(db, &call, response, error);
    db_close(db);
    cJSON_Delete(page);
    if (ok || error->kind == ERROR_USAGE)
        return ok;
    /* Our own failures name paths on this machine, so only the host's terminal shows them. */
    fprintf(stderr, "Cannot take a private trial: %s\n", error->text);
    return fail(error, "the server cannot store the trial just now; tell the host");
}

const struct route trial_routes[] = {
    {"/api" TRIALS_PATH, .handle = list_trials},
    {"/api" TRIALS_PATH, .handle = take_trial, .post = true, .without_db = true},
    {TRIALS_PATH, .handle = take_trial, .post = true, .without_db = true},
    {0},
};
