/* libmicrohttpd calls `begin_request` with a request's raw address. It then calls
 * `continue_request` once for the headers, once for each chunk of the body, and once more for the
 * response. Last it calls `end_request`.
 *
 * Its few threads serve all connections, so they must wait for neither storage nor a compiler. Such
 * a response is made on another thread, after which `continue_request` is called again. */
#include "web/http/server.h"

#include "base/text.h"
#include "web/http/connections.h"
#include "web/http/cookies.h"
#include "web/http/multipart.h"
#include "web/http/page_cache.h"
#include "web/http/send_response.h"

#include <ctype.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { THREADS = 4, IDLE_LIMIT_S = 30 };

struct server {
    struct site *site;
    struct page_cache *cache;
    struct connections *connections;
    struct MHD_Daemon *daemon;
    bool keeps_alive;
};

struct pending_request {
    const struct server *server;
    char *target;
    bool head_seen, is_method_known, too_long;
    struct buffer body;
    bool takes_files;
    struct multipart *multipart; /* NULL once the upload is refused */
    struct error upload_error;
    enum route_work work;
    struct request request;
    struct response response; /* its status is 0 until it is made */
};

static void *begin_request(void *server, const char *target, struct MHD_Connection *connection)
{
    (void)connection;
    struct pending_request *pending = alloc_zeroed(1, sizeof *pending);
    pending->server = server;
    pending->target = alloc_text(site_target(pending->server->site, target ? target : ""));
    return pending;
}

static void end_request(void *server, struct MHD_Connection *connection, void **state,
                        enum MHD_RequestTerminationCode code)
{
    (void)server, (void)connection, (void)code;
    struct pending_request *pending = *state;
    if (!pending)
        return;
    free(pending->target);
    buffer_free(&pending->body);
    multipart_close(pending->multipart);
    request_free(&pending->request);
    response_free(&pending->response);
    free(pending);
    *state = NULL;
}

static enum MHD_Result add_header(void *context, enum MHD_ValueKind kind, const char *name,
                                  const char *value)
{
    (void)kind;
    struct request *request = context;
    char *key = alloc_text(name);
    for (char *at = key; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    fields_add(&request->headers, key, value ? value : "");
    if (value && text_equal(key, "cookie"))
        cookies_split(value, &request->cookies);
    free(key);
    return MHD_YES;
}

static void read_head(struct MHD_Connection *connection, struct request *request)
{
    MHD_get_connection_values(connection, MHD_HEADER_KIND, add_header, request);
}

static bool read_form(const struct buffer *body, struct request *request, struct error *error)
{
    const char *type = fields_get(&request->headers, "content-type");
    if (body->length == 0)
        return true;
    if (type && !text_starts_with(type, MHD_HTTP_POST_ENCODING_FORM_URLENCODED))
        return fail_usage(error, "a form must be sent as " MHD_HTTP_POST_ENCODING_FORM_URLENCODED);
    if (strlen(body->bytes) != body->length)
        return fail_usage(error, "a form must not hold a NUL");
    return url_split_fields(body->bytes, &request->form, error);
}

static void expect_body(const struct site *site, struct MHD_Connection *connection,
                        struct pending_request *pending)
{
    struct request request = {.post = true};
    read_head(connection, &request);
    if (site_permits_files(site, pending->target, &request, &pending->takes_files,
                           &pending->upload_error)
        && pending->takes_files)
        pending->multipart = multipart_open(connection, &pending->upload_error);
    request_free(&request);
}

/* A refused body is still read and discarded, since a browser reads no response until it has sent
 * everything. */
static void add_body_chunk(struct pending_request *pending, const char *chunk, size_t length)
{
    if (!pending->takes_files) {
        pending->too_long |= pending->body.length + length > REQUEST_MAX_FORM_BYTES;
        if (!pending->too_long)
            buffer_add(&pending->body, chunk, length);
    } else if (pending->multipart
               && !multipart_add(pending->multipart, chunk, length, &pending->upload_error)) {
        multipart_close(pending->multipart);
        pending->multipart = NULL;
    }
}

static void answer_upload(const struct site *site, struct pending_request *pending,
                          struct request *request, struct response *response)
{
    struct error *upload_error = &pending->upload_error;
    if (pending->multipart
        && (request->files = multipart_finish(pending->multipart, upload_error))) {
        multipart_add_fields(pending->multipart, &request->form);
        site_answer(site, pending->target, request, response);
    } else {
        site_respond_error(site, request, site_status_of(upload_error), upload_error->text,
                           response);
    }
}

static void answer(void *context)
{
    struct pending_request *pending = context;
    const struct site *site = pending->server->site;
    struct request *request = &pending->request;
    struct response *response = &pending->response;
    struct error error;
    if (!pending->is_method_known)
        site_respond_error(site, request, MHD_HTTP_NOT_IMPLEMENTED,
                           "this server knows only GET, HEAD and POST", response);
    else if (pending->takes_files)
        answer_upload(site, pending, request, response);
    else if (pending->too_long)
        site_respond_error(site, request, MHD_HTTP_CONTENT_TOO_LARGE, "the form is too long",
                           response);
    else if (request->post && !read_form(&pending->body, request, &error))
        site_respond_error(site, request, MHD_HTTP_BAD_REQUEST, error.text, response);
    else if (pending->work == ROUTE_SHARED)
        page_cache_answer(pending->server->cache, pending->target, request, response);
    else
        site_answer(site, pending->target, request, response);
    send_prepare(request, response);
}

/* Returns false if the response is left to another thread. */
static bool begin_answer(struct pending_request *pending, struct MHD_Connection *handle,
                         struct connection *connection, const char *method)
{
    const struct site *site = pending->server->site;
    struct request *request = &pending->request;
    *request = (struct request){.post = text_equal(method, "POST"),
                                .api = text_starts_with(pending->target, "/api/")};
    read_head(handle, request);
    pending->is_method_known =
        request->post || text_equal(method, "GET") || text_equal(method, "HEAD");
    pending->work = site_work_for(site, pending->target, request->post);
    if (pending->work == ROUTE_QUICK) {
        answer(pending);
        return true;
    }
    request->is_abandoned = connection_is_abandoned;
    request->client = connection;
    enum work_priority priority = pending->work == ROUTE_WAITS ? PRIORITY_USUAL : PRIORITY_LOW;
    struct error error;
    if (connection_defer(connection, priority, answer, pending, &error))
        return false;
    site_respond_error(site, request, MHD_HTTP_SERVICE_UNAVAILABLE, error.text, &pending->response);
    return true;
}

static enum MHD_Result continue_request(void *context, struct MHD_Connection *handle,
                                        const char *path, const char *method, const char *version,
                                        const char *chunk, size_t *chunk_length, void **state)
{
    (void)path, (void)version;
    const struct server *server = context;
    struct pending_request *pending = *state;
    struct connection *connection = connection_of(handle);
    if (!pending->head_seen || *chunk_length > 0) {
        if (!pending->head_seen && text_equal(method, "POST"))
            expect_body(server->site, handle, pending);
        pending->head_seen = true;
        if (*chunk_length > 0)
            add_body_chunk(pending, chunk, *chunk_length);
        *chunk_length = 0;
        return MHD_YES;
    }
    if (pending->response.status == 0 && !begin_answer(pending, handle, connection, method))
        return MHD_YES;
    if (!server->keeps_alive)
        response_header(&pending->response, "Connection", "close");
    return send_response(handle, &pending->response) ? MHD_YES : MHD_NO;
}

static struct MHD_Daemon *start_daemon(struct server *server, int listener_fd)
{
    unsigned flags = MHD_USE_EPOLL_INTERNAL_THREAD | MHD_USE_ITC | MHD_ALLOW_SUSPEND_RESUME
                     | (server->keeps_alive ? 0 : MHD_USE_NO_LISTEN_SOCKET);
    struct MHD_OptionItem options[] = {
        {MHD_OPTION_THREAD_POOL_SIZE, THREADS, NULL},
        {MHD_OPTION_CONNECTION_LIMIT, INT_MAX, NULL}, /* see connections.h */
        {MHD_OPTION_NOTIFY_CONNECTION, (intptr_t)connections_notify, server->connections},
        {MHD_OPTION_CONNECTION_TIMEOUT, IDLE_LIMIT_S, NULL},
        {MHD_OPTION_URI_LOG_CALLBACK, (intptr_t)begin_request, server},
        {MHD_OPTION_NOTIFY_COMPLETED, (intptr_t)end_request, server},
        {server->keeps_alive ? MHD_OPTION_LISTEN_SOCKET : MHD_OPTION_END, listener_fd, NULL},
        {MHD_OPTION_END, 0, NULL},
    };
    /* The threads inherit this mask, so that Ctrl-C goes to the caller's thread. Neither call can
     * fail. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    struct MHD_Daemon *daemon = MHD_start_daemon(flags, 0, NULL, NULL, continue_request, server,
                                                 MHD_OPTION_ARRAY, options, MHD_OPTION_END);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return daemon;
}

struct server *server_start(const struct site_options *options, int listener_fd,
                            struct error *error)
{
    struct server *server = alloc_zeroed(1, sizeof *server);
    server->keeps_alive = listener_fd != SERVER_NO_LISTENER;
    server->site = site_create(options, error);
    server->cache = page_cache_create(server->site, options->db_path);
    server->connections = connections_create();
    if (server->site && !(server->daemon = start_daemon(server, listener_fd)))
        error_set_errno(error, "cannot start the web server");
    if (server->daemon)
        return server;
    server_stop(server);
    return NULL;
}

void server_adopt(struct server *server, int socket_fd)
{
    struct sockaddr_storage peer;
    socklen_t size = sizeof peer;
    if (getpeername(socket_fd, (struct sockaddr *)&peer, &size) != 0)
        close(socket_fd);
    else /* which closes the socket if it fails */
        MHD_add_connection(server->daemon, socket_fd, (struct sockaddr *)&peer, size);
}

void server_stop(struct server *server)
{
    if (!server)
        return;
    connections_stop(server->connections);
    if (server->daemon)
        MHD_stop_daemon(server->daemon);
    connections_free(server->connections);
    page_cache_free(server->cache);
    site_free(server->site);
    free(server);
}
