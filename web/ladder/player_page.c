#include "web/ladder/player_page.h"

#include "base/text.h"
#include "db/queries/ladder_results.h"
#include "web/ladder/ladder_site.h"
#include "web/ladder/player_results.h"
#include "web/ladder/starter_downloads.h"
#include "web/ladder/trial_pages.h"
#include "web/players/registration_pages.h"
#include "web/players/upload_pages.h"

#include <inttypes.h>
#include <stdlib.h>

/* The first while the player waits for an upload's outcome, its placement or a trial. */
enum { EAGER_REFRESH_MS = 1000, REFRESH_MS = 5000 };

static bool view_player(struct page_call *call, struct error *error)
{
    (void)error;
    const struct player_record *record = &call->site->accounts->players->items[call->player];
    view_ladder(call->site, call->page);
    cJSON *player = cJSON_AddObjectToObject(call->page, "player");
    json_set_text(player, "id", record->id);
    json_set_text(player, "name", record->name);
    view_player_uploads(call->site, call->player, call->page);
    return true;
}

static bool read_results(struct db *db, const struct page_call *call, struct error *error)
{
    view_trials(db, call);
    view_starters(db, request_ladder(call->request), call->page);
    return view_player_results(db, call, error);
}

/* This opens its own connection, since a route's connection hides the causes of faults. */
static bool add_results(const struct page_call *call, struct error *error)
{
    struct db *db = db_open(call->request->db_path, DB_READ, error);
    bool ok = db && db_begin(db, error) && db_end(db, read_results(db, call, error), error);
    db_close(db);
    return ok;
}

static void add_form_facts(const struct request *request, cJSON *page)
{
    const char *code = request_parameter(request, "code");
    char *origin = auth_origin(request);
    view_upload_form(origin, request->wildcards.items[0], code, page);
    free(origin);
    json_set_text(page, "code", code);
    bool is_waiting = text_equal(json_text(json_get(page, "hand_in"), "upload"), "checking")
                      || json_flag(json_get(page, "shown"), "is_being_placed")
                      || text_equal(json_text(json_get(page, "trials")->child, "state"), "waiting");
    json_set_number(page, "refresh_ms", is_waiting ? EAGER_REFRESH_MS : REFRESH_MS);
}

static bool find_player(struct page_call *call, struct error *error)
{
    call->player = accounts_find(call->site->accounts, call->request->wildcards.items[0]);
    return call->player != NO_PLAYER || fail_not_found(error, "there is no such player");
}

/* The path of the version's results, or for 0 of the ladder's. */
static bool add_public_path(struct db *db, const struct tournament *ladder, int64_t version_id,
                            struct buffer *path, struct error *error)
{
    cJSON *version = NULL;
    if (version_id && !(version = versions_get(db, version_id, error)))
        return false;
    buffer_add_text(path, version ? "/bots/" : "/tournaments/");
    if (version) {
        url_add_encoded(path, json_text(version, "bot"));
        buffer_printf(path, "@%" PRId64 "?tournament=", json_integer(version, "version"));
    }
    url_add_encoded(path, ladder->name);
    cJSON_Delete(version);
    return true;
}

static bool lead_to_public_results(const struct request *request, struct response *response,
                                   struct error *error)
{
    struct page_call call = {request, ACCESS_ANYONE, .run = find_player};
    struct db *db = page_call_run(&call, error) ? db_open(request->db_path, DB_READ, error) : NULL;
    if (!db)
        return false;
    const struct tournament *ladder = request_ladder(request);
    struct buffer path = {0};
    buffer_add_text(&path, request->api ? "/api" : "");
    bool ok = db_begin(db, error)
              && db_end(db,
                        add_public_path(db, ladder,
                                        ladder_results_last_entered(db, ladder->id, call.player),
                                        &path, error),
                        error);
    if (ok)
        respond_redirect(response, buffer_text(&path));
    buffer_free(&path);
    db_close(db);
    return ok;
}

static bool show_player(const struct request *request, struct response *response,
                        struct error *error)
{
    const char *id = request->wildcards.items[0], *code = request_parameter(request, "code");
    response_header(response, "Referrer-Policy", "no-referrer");
    if (!code && !request->api && registration_follow_cookie(request, response, id))
        return true;
    auth_keep_private(response);
    if (!code)
        return lead_to_public_results(request, response, error);
    struct page_call call = {request, ACCESS_PLAYER, .run = view_player};
    cJSON *page = page_call_query(&call, error);
    if (!page)
        return !request->api && auth_forbid_if_denied(response, "player", error);
    if (!json_keep_if(add_results(&call, error), page))
        return false;
    add_form_facts(request, page);
    if (request->api) {
        respond_json(response, page);
        return true;
    }
    if (!request_parameter(request, "live"))
        registration_set_cookie(request, response, id, code);
    respond_page(response, "ladder/player", page);
    return true;
}

const struct route ladder_player_routes[] = {
    {LADDER_PLAYER_PATH "*", .handle = show_player, .without_db = true, .is_crowded = true},
    {"/api" LADDER_PLAYER_PATH "*", .handle = show_player, .without_db = true, .is_crowded = true},
    {LADDER_PLAYER_PATH "*/bot", .handle = upload_show_version, .without_db = true, .waits = true},
    {LADDER_PLAYER_PATH "*/bot", .handle = upload_take_choice, .post = true, .without_db = true},
    {0},
};
