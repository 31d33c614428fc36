/* The database is opened for each request and closed again. That costs under a millisecond, and a
 * file that appears, is replaced or is deleted needs no care: an idle server holds nothing. */
#include "web/http/site.h"

#include "base/text.h"
#include "web/http/static_files.h"
#include "web/template/template.h"

#include <microhttpd.h>
#include <semaphore.h>
#include <stdlib.h>

/* How many requests may read the database at once, and how many a crowded route may serve. This
 * bounds their memory and their share of the CPU. */
enum { READER_SLOTS = 8, CROWD_SLOTS = 4 };

struct slots {
    sem_t readers, crowd;
};

extern const struct embedded web_templates[];

struct site {
    const struct route *tables[SITE_MAX_TABLES + 2]; /* ends with static_routes and NULL */
    void *context;
    const char *db_path;
    const char *path; /* "", or such as /cup */
    struct templates *templates;
    cJSON *globals;
    struct slots *slots;
};

static cJSON *make_globals(const cJSON *given_facts, const char *path)
{
    cJSON *facts = given_facts ? cJSON_Duplicate(given_facts, true) : cJSON_CreateObject();
    char *root = alloc_format("%s/", path);
    json_set_text(facts, "path", path);
    if (!json_get(facts, "root"))
        json_set_text(facts, "root", root);
    free(root);
    cJSON *globals = cJSON_CreateObject();
    json_set(globals, "site", facts);
    return globals;
}

struct site *site_create(const struct site_options *options, struct error *error)
{
    struct templates *templates = templates_parse(web_templates, error);
    if (!templates)
        return NULL;
    struct site *site = alloc_zeroed(1, sizeof *site);
    *site = (struct site){
        .context = options->context, .db_path = options->db_path, .templates = templates};
    site->slots = alloc_zeroed(1, sizeof *site->slots);
    sem_init(&site->slots->readers, 0, READER_SLOTS); /* neither can fail for so low a count */
    sem_init(&site->slots->crowd, 0, CROWD_SLOTS);
    size_t count = 0;
    for (; count < SITE_MAX_TABLES && options->tables[count]; count++)
        site->tables[count] = options->tables[count];
    site->tables[count] = static_routes;
    site->path = options->url ? url_path(options->url) : "";
    site->globals = make_globals(options->facts, site->path);
    return site;
}

void site_free(struct site *site)
{
    if (!site)
        return;
    templates_free(site->templates);
    cJSON_Delete(site->globals);
    free(site->slots);
    free(site);
}

static bool path_matches(const char *pattern, const struct strings *segments, size_t at,
                         struct strings *wildcards)
{
    strings_free(wildcards);
    for (; pattern[0] && pattern[1] && at < segments->count; at++) {
        const char *segment = segments->items[at], *part = pattern + 1;
        size_t length = strcspn(part, "/");
        if (*part == '*')
            strings_add(wildcards, segment);
        else if (strlen(segment) != length || memcmp(segment, part, length) != 0)
            return false;
        if (!text_equal(part, "**") || at + 1 == segments->count)
            pattern = part + length;
    }
    return at == segments->count && !(pattern[0] && pattern[1]);
}

/* Sets the request's wildcards. */
static const struct route *find_route(const struct site *site, const struct strings *segments,
                                      bool post, struct request *request)
{
    for (size_t i = 0; site->tables[i]; i++)
        for (const struct route *route = site->tables[i]; route->path; route++) {
            size_t first = route->template && request->api;
            if (route->post == post
                && path_matches(route->path, segments, first, &request->wildcards))
                return route;
        }
    return NULL;
}

static void set_error_text(cJSON *data, const char *message)
{
    struct buffer printable = {0};
    text_add_printable(&printable, message, strlen(message));
    json_set_text(data, "error", buffer_text(&printable));
    buffer_free(&printable);
}

/* `refusal` is the failure of the route's query, and stays so unless the form is shown. */
static bool show_form_again(const struct route *route, const struct request *request,
                            struct response *response, struct error *refusal)
{
    unsigned status = site_status_of(refusal);
    if (!route->form || request->api || status == MHD_HTTP_INTERNAL_SERVER_ERROR)
        return false;
    cJSON *data = route->form(request, refusal);
    if (!data)
        return false;
    set_error_text(data, refusal->text);
    respond_page(response, route->template, data);
    response->status = status;
    return true;
}

static bool call(const struct route *route, const struct request *request,
                 struct response *response, struct error *error)
{
    if (route->handle)
        return route->handle(request, response, error);
    cJSON *data = route->query(request, error);
    if (data && request->api)
        respond_json(response, data);
    else if (data)
        respond_page(response, route->template, data);
    return data || show_form_again(route, request, response, error);
}

static bool call_in_snapshot(const struct route *route, struct request *request,
                             struct response *response, struct error *error)
{
    request->db = db_open(request->db_path, DB_READ_OR_EMPTY, error);
    if (request->db) {
        db_make_public(request->db, HIDDEN_CAUSE);
        db_stop_when(request->db, request->is_abandoned, request->client);
    }
    bool ok = request->db && db_begin(request->db, error)
              && db_end(request->db, call(route, request, response, error), error);
    db_close(request->db);
    request->db = NULL;
    return ok;
}

static bool render(const struct site *site, struct response *response, struct error *error)
{
    return !response->template
           || template_render(site->templates, response->template, response->data, site->globals,
                              &response->body, error);
}

void site_respond_error(const struct site *site, const struct request *request, unsigned status,
                        const char *message, struct response *response)
{
    response_free(response);
    response->status = status;
    cJSON *data = cJSON_CreateObject();
    set_error_text(data, message);
    json_set_number(data, "status", status);
    struct error error;
    if (request->api)
        respond_json(response, data);
    else
        respond_page(response, "error", data);
    if (!render(site, response, &error))
        buffer_add_text(&response->body, error.text);
}

static bool answer(const struct site *site, const struct route *route, struct request *request,
                   struct response *response, struct error *error)
{
    bool ok = route->without_db ? call(route, request, response, error)
                                : call_in_snapshot(route, request, response, error);
    return ok && render(site, response, error);
}

static bool answer_in_slot(const struct site *site, const struct route *route,
                           struct request *request, struct response *response, struct error *error)
{
    sem_t *slots = route->without_db ? &site->slots->crowd : &site->slots->readers;
    while (sem_wait(slots) != 0)
        continue; /* a signal interrupted the wait */
    bool ok = (!request_is_abandoned(request) || fail(error, SITE_ABANDONED))
              && answer(site, route, request, response, error);
    sem_post(slots); /* cannot fail for so low a count */
    return ok || (request_is_abandoned(request) && fail(error, SITE_ABANDONED));
}

static bool is_bulk(const struct route *route)
{
    return !route->without_db || route->is_crowded;
}

static bool dispatch(const struct site *site, const struct strings *segments,
                     struct request *request, struct response *response, struct error *error)
{
    const struct route *route = find_route(site, segments, request->post, request);
    if (route && is_bulk(route))
        return answer_in_slot(site, route, request, response, error);
    if (route)
        return answer(site, route, request, response, error);
    if (!find_route(site, segments, !request->post, request))
        return fail_not_found(error, "there is no page at this address");
    site_respond_error(
        site, request, MHD_HTTP_METHOD_NOT_ALLOWED,
        request->post ? "this address takes no form" : "this address only takes a form", response);
    response_header(response, "Allow", request->post ? "GET, HEAD" : "POST");
    return true;
}

unsigned site_status_of(const struct error *error)
{
    if (error->kind == ERROR_USAGE)
        return MHD_HTTP_BAD_REQUEST;
    return error->kind == ERROR_NOT_FOUND ? MHD_HTTP_NOT_FOUND : MHD_HTTP_INTERNAL_SERVER_ERROR;
}

static bool read_target(const struct site *site, const char *target, struct strings *segments,
                        struct request *request, struct error *error)
{
    size_t length = strcspn(target, "?");
    bool ok = url_split_path(target, length, segments, error);
    request->api = segments->count > 0 && text_equal(segments->items[0], "api");
    request->context = site->context;
    request->db_path = site->db_path;
    return ok
           && (!target[length]
               || url_split_fields(target + length + 1, &request->parameters, error));
}

/* NULL also for a malformed address, which site_answer reports. */
static const struct route *route_of(const struct site *site, const char *target,
                                    struct request *request)
{
    struct strings segments = {0};
    struct error ignored;
    const struct route *route = read_target(site, target, &segments, request, &ignored)
                                    ? find_route(site, &segments, request->post, request)
                                    : NULL;
    strings_free(&segments);
    return route;
}

static bool has_route(const struct site *site, const char *target)
{
    struct request get = {0}, post = {.post = true};
    bool found = route_of(site, target, &get) || route_of(site, target, &post);
    request_free(&get);
    request_free(&post);
    return found;
}

const char *site_target(const struct site *site, const char *address)
{
    if (!*site->path || !text_starts_with(address, site->path))
        return address;
    const char *rest = address + strlen(site->path);
    if (*rest && *rest != '/' && *rest != '?')
        return address;
    /* Under the path /bots, a proxy that takes it off asks for our own /bots and /bots/greedy. */
    bool is_taken_off = has_route(site, address) && !(*rest == '/' && has_route(site, rest));
    return is_taken_off ? address : rest;
}

enum route_work site_work_for(const struct site *site, const char *target, bool post)
{
    struct request request = {.post = post};
    const struct route *route = route_of(site, target, &request);
    request_free(&request);
    if (!route)
        return ROUTE_QUICK;
    if (route->post || route->waits)
        return ROUTE_WAITS;
    if (route->query && !route->without_db)
        return ROUTE_SHARED;
    return is_bulk(route) ? ROUTE_BULK : ROUTE_QUICK;
}

bool site_permits_files(const struct site *site, const char *target, struct request *request,
                        bool *takes_files, struct error *error)
{
    const struct route *route = route_of(site, target, request);
    *takes_files = route && route->permit_files;
    return !*takes_files || route->permit_files(request, error);
}

void site_answer(const struct site *site, const char *target, struct request *request,
                 struct response *response)
{
    *response = (struct response){.status = MHD_HTTP_OK};
    struct error error;
    struct strings segments = {0};
    bool ok = read_target(site, target, &segments, request, &error)
              && dispatch(site, &segments, request, response, &error);
    if (!ok)
        site_respond_error(site, request, site_status_of(&error), error.text, response);
    response_put_under(response, site->path);
    strings_free(&segments);
}
