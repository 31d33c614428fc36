#include "web/players/page_call.h"

static bool check_access(struct page_call *call, struct error *error)
{
    const struct request *request = call->request;
    const struct accounts *accounts = call->site->accounts;
    if (call->access == ACCESS_ANYONE)
        return true;
    const char *key = call->key ? call->key : auth_host_key(request);
    if (call->access == ACCESS_HOST)
        return accounts_host_key_matches(accounts, key)
               || fail_not_found(error, "that is not one of the host's keys");
    const char *code = call->code ? call->code : fields_text(&request->parameters, "code");
    call->player = accounts_find(accounts, call->id ? call->id : request->wildcards.items[0]);
    return accounts_code_matches(accounts, call->player, code)
           || (call->access == ACCESS_PLAYER_OR_HOST && call->player != NO_PLAYER
               && accounts_host_key_matches(accounts, key))
           || fail_not_found(error, "no player has this address and code");
}

static bool run_on_loop(void *context, struct error *error)
{
    struct page_call *call = context;
    bool ok = check_access(call, error) && (!call->run || call->run(call, error));
    call->ticket = db_writer_submit(call->site->accounts->writer);
    return ok;
}

bool page_call_run(struct page_call *call, struct error *error)
{
    call->site = call->request->context;
    return loop_call(call->site->loop_calls, run_on_loop, call, error);
}

cJSON *page_call_query(struct page_call *call, struct error *error)
{
    call->page = cJSON_CreateObject();
    if (page_call_run(call, error))
        return call->page;
    cJSON_Delete(call->page);
    return NULL;
}

bool page_call_await_stored(const struct page_call *call, struct error *error)
{
    /* The pointer never changes, and the db writer lets any thread wait. */
    return db_writer_await(call->site->accounts->writer, call->ticket, error);
}
