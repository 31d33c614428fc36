#include "web/players/upload_pages.h"

#include "base/text.h"
#include "web/players/page_call.h"

#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

#define HAND_IN_PATH "/api/hand-in/"
#define OUTCOME_POLL_NS (100 * NS_PER_MS)
enum { SHOWN_MESSAGE_BYTES = 16 * 1024, SHOWN_SOURCE_BYTES = 1 << 20 };

static void add_latest_upload(const struct uploads *uploads, size_t player, cJSON *view)
{
    const struct upload *upload = uploads->by_player[player].latest;
    const struct uploaded_versions *versions = &uploads->by_player[player].versions;
    bool is_pending = uploads_is_pending(uploads, player);
    json_set_text(view, "upload",
                  is_pending           ? "checking"
                  : !upload            ? NULL
                  : upload->version_id ? "accepted"
                                       : "refused");
    if (is_pending || !upload)
        return;
    if (upload->version_id)
        json_set_flag(view, "entered", upload->enters);
    const struct uploaded_version *version = uploaded_versions_find(versions, upload->version_id);
    if (version)
        json_set_number(view, "version", (double)version->number);
    if (upload->program)
        page_set_printable(view, "program", upload->program, strlen(upload->program),
                           SHOWN_MESSAGE_BYTES);
    if (!upload->version_id)
        page_set_printable(view, "problem", upload->refusal.text, strlen(upload->refusal.text),
                           SHOWN_MESSAGE_BYTES);
    const char *messages = buffer_text(&upload->messages);
    page_set_printable(view, "messages", messages, strlen(messages), SHOWN_MESSAGE_BYTES);
}

static void add_versions(const struct player_record *record, const struct player_uploads *uploads,
                         cJSON *view)
{
    cJSON *rows = cJSON_AddArrayToObject(view, "versions");
    json_set_text(view, "playing", NULL);
    json_set_text(view, "next", NULL);
    for (size_t i = 0; i < uploads->versions.count; i++) {
        const struct uploaded_version *version = &uploads->versions.items[i];
        bool is_chosen = version->id == record->bot_id && !record->own_client;
        bool is_playing = version->id == uploads->playing_id;
        cJSON *row = json_add_object(rows);
        json_set_number(row, "version", (double)version->number);
        json_set_text(row, "created_at", version->created_at);
        json_set_flag(row, "is_chosen", is_chosen);
        json_set_flag(row, "is_playing", is_playing);
        json_set_text(view, "bot", version->name);
        if (is_playing || is_chosen)
            json_set_number(view, is_playing ? "playing" : "next", (double)version->number);
    }
}

void view_player_uploads(const struct player_site *site, size_t player, cJSON *page)
{
    const struct accounts *accounts = site->accounts;
    cJSON *view = cJSON_AddObjectToObject(page, "hand_in");
    json_set_flag(view, "is_open", accounts->registration->uploads && !*accounts->has_ended);
    add_latest_upload(site->uploads, player, view);
    add_versions(&accounts->players->items[player], &site->uploads->by_player[player], view);
    if (site->view_playing_bot)
        site->view_playing_bot(site, player, view);
}

void view_upload_form(const char *origin, const char *id, const char *code, cJSON *page)
{
    char *url = alloc_format("%s" HAND_IN_PATH "%s?code=%s", origin, id, code);
    json_set_text(page, "hand_in_url", url);
    json_set_number(page, "upload_mib", REQUEST_MAX_UPLOAD_MIB);
    json_set_number(page, "upload_files", REQUEST_MAX_FILES);
    free(url);
}

static bool view_upload_state(struct page_call *call, struct error *error)
{
    (void)error;
    view_player_uploads(call->site, call->player, call->page);
    return true;
}

static bool respond_with_state(struct page_call *call, struct response *response,
                               struct error *error)
{
    cJSON *page = page_call_query(call, error);
    if (!page)
        return false;
    auth_keep_private(response);
    respond_json(response, cJSON_DetachItemFromObjectCaseSensitive(page, "hand_in"));
    cJSON_Delete(page);
    return true;
}

static bool show_state(const struct request *request, struct response *response,
                       struct error *error)
{
    struct page_call call = {request, ACCESS_PLAYER_OR_HOST, .run = view_upload_state};
    return respond_with_state(&call, response, error);
}

static bool read_yes_or_no(const struct request *request, const char *name, bool *answer,
                           struct error *error)
{
    const char *text = request_parameter(request, name);
    if (!text && !(text = fields_get(&request->form, name)))
        return true;
    *answer = text_equal(text, "yes");
    return *answer || text_equal(text, "no") || fail_usage(error, "'%s' must be yes or no", name);
}

static bool ask_permission(struct page_call *call, struct error *error)
{
    return uploads_permit(call->site->uploads, call->player, error);
}

static bool permit_upload(const struct request *request, struct error *error)
{
    return page_call_run(&(struct page_call){request, ACCESS_PLAYER, .run = ask_permission}, error);
}

static bool queue_upload(struct page_call *call, struct error *error)
{
    bool enters = true;
    return read_yes_or_no(call->request, "enter", &enters, error)
           && uploads_add(call->site->uploads, call->player, call->request->files, enters, error)
           && view_upload_state(call, error);
}

static void respond_with_outcome(const cJSON *state, struct response *response)
{
    struct buffer *out = &response->body;
    const char *messages = json_text(state, "messages");
    buffer_printf(out, "%s%s", messages, *messages && !text_ends_with(messages, "\n") ? "\n" : "");
    if (json_get(state, "problem")) {
        response->status = MHD_HTTP_UNPROCESSABLE_CONTENT;
        buffer_printf(out, "Refused: %s.\n", json_text(state, "problem"));
    } else {
        buffer_printf(out, "Accepted as version %d, %s entered.\n",
                      (int)json_integer(state, "version"),
                      json_flag(state, "entered") ? "and" : "but not");
    }
    response_header(response, "Content-Type", "text/plain; charset=utf-8");
    auth_keep_private(response);
}

/* For a terminal, which then shows the compiler's messages as they were printed. */
static bool await_outcome(struct page_call *call, struct response *response, struct error *error)
{
    for (cJSON *page; (page = page_call_query(call, error)); call->run = view_upload_state) {
        const cJSON *state = json_get(page, "hand_in");
        bool is_known = !text_equal(json_text(state, "upload"), "checking");
        if (is_known)
            respond_with_outcome(state, response);
        cJSON_Delete(page);
        if (is_known || request_is_abandoned(call->request))
            return is_known || fail(error, "the outcome is not known yet; your page will show it");
        sleep_ns(OUTCOME_POLL_NS);
    }
    return false;
}

static bool take_upload(const struct request *request, struct response *response,
                        struct error *error)
{
    struct page_call call = {request, ACCESS_PLAYER, .run = queue_upload};
    bool waits = false;
    if (!read_yes_or_no(request, "wait", &waits, error))
        return false;
    if (waits)
        return await_outcome(&call, response, error);
    response->status = MHD_HTTP_ACCEPTED;
    return respond_with_state(&call, response, error);
}

static bool choose_version(struct page_call *call, struct error *error)
{
    const char *choice = fields_text(&call->request->form, "version");
    return uploads_choose(call->site->uploads, call->player, choice, error);
}

bool upload_take_choice(const struct request *request, struct response *response,
                        struct error *error)
{
    struct page_call call = {request, ACCESS_PLAYER, .run = choose_version};
    if (!page_call_run(&call, error))
        return auth_forbid_if_denied(response, "player", error);
    if (!page_call_await_stored(&call, error))
        return fail(error, "your choice holds, but the server cannot store it just now, so a "
                           "restart would undo it; tell the host");
    char *url = page_board_url(request->context, "", request->wildcards.items[0],
                               request_parameter(request, "code"));
    respond_redirect(response, url);
    auth_keep_private(response);
    free(url);
    return true;
}

static void add_sources(const struct build *build, cJSON *page)
{
    cJSON *rows = cJSON_AddArrayToObject(page, "files");
    size_t room = SHOWN_SOURCE_BYTES;
    for (size_t i = 0; i < build->file_count; i++) {
        const struct build_file *file = &build->files[i];
        const char *bytes = buffer_text(&file->content);
        if (file->built)
            continue;
        struct buffer text = {0};
        if (file->content.length <= room && strlen(bytes) == file->content.length) {
            for (size_t length; *bytes; bytes += length + (bytes[length] == '\r')) {
                length = strcspn(bytes, "\r");
                text_add_printable(&text, bytes, length);
            }
            room -= file->content.length;
        }
        cJSON *row = json_add_object(rows);
        json_set_text(row, "path", file->path);
        json_set_number(row, "bytes", (double)file->content.length);
        json_set_text(row, "text", buffer_text(&text));
        buffer_free(&text);
    }
}

/* This opens its own connection, since a route's connection hides what is private. */
static bool add_version(const char *db_path, int64_t version_id, cJSON *page, struct error *error)
{
    struct build build = {0};
    struct db *db = db_open(db_path, DB_READ, error);
    cJSON *games = db && versions_load_build(db, version_id, &build, error)
                       ? uploads_games(db, version_id, error)
                       : NULL;
    if (games) {
        json_set(page, "games", games);
        add_sources(&build, page);
    }
    build_free(&build);
    db_close(db);
    return games;
}

/* Shows the version that the address names, or else the newest. The context receives its ID. */
static bool view_version(struct page_call *call, struct error *error)
{
    const struct player_site *site = call->site;
    const struct uploaded_versions *versions = &site->uploads->by_player[call->player].versions;
    const struct uploaded_version *version = versions->count ? &versions->items[0] : NULL;
    const char *number = request_parameter(call->request, "version");
    if (number && !(version = uploads_find_version(site->uploads, call->player, number)))
        return fail_usage(error, "this player has no version '%s'", number);
    json_set_text(call->page, "name", site->accounts->players->items[call->player].name);
    if (version) {
        cJSON *shown = cJSON_AddObjectToObject(call->page, "shown");
        json_set_text(shown, "bot", version->name);
        json_set_number(shown, "version", (double)version->number);
        *(int64_t *)call->context = version->id;
    }
    site->view_tournament(site, call->page);
    return view_upload_state(call, error);
}

bool upload_show_version(const struct request *request, struct response *response,
                         struct error *error)
{
    response_header(response, "Referrer-Policy", "no-referrer");
    auth_keep_private(response);
    int64_t version_id = 0;
    struct page_call call = {request, ACCESS_PLAYER_OR_HOST, view_version, .context = &version_id};
    cJSON *page = page_call_query(&call, error);
    if (!page)
        return auth_forbid_if_denied(response, "player", error);
    json_set_text(page, "player_id", request->wildcards.items[0]);
    json_set_text(page, "player_path", call.site->player_path + 1); /* follows the site's root */
    json_set_text(page, "code", request_parameter(request, "code"));
    respond_page(response, "players/bot", page);
    return !version_id || add_version(request->db_path, version_id, page, error);
}

const struct route upload_routes[] = {
    {HAND_IN_PATH "*", .handle = show_state, .without_db = true},
    {HAND_IN_PATH "*", .handle = take_upload, .post = true, .permit_files = permit_upload,
     .without_db = true},
    {0},
};
