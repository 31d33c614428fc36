#include "web/players/auth.h"

#include "base/format.h"
#include "base/text.h"

#include <microhttpd.h>
#include <string.h>
#include <strings.h>

#define HTTP "http://"
#define HTTPS "https://"
#define BEARER "Bearer "
enum { COOKIE_AGE_S = 30 * 24 * 3600, LONGEST_HOST_BYTES = 260 };

static bool is_host(const char *host)
{
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                  "0123456789.-_:[]";
    size_t length = strspn(host, allowed);
    return length > 0 && length <= LONGEST_HOST_BYTES && !host[length];
}

static const char *host_header(const struct request *request)
{
    const char *host = fields_text(&request->headers, "host");
    return is_host(host) ? host : NULL;
}

/* The parts of http://HOST or https://HOST. Any other text has no host. */
struct origin {
    bool is_https;
    const char *host; /* with its port, if it has one, and followed by our own URL's path */
};

static struct origin split_origin(const char *text)
{
    if (strncasecmp(text, HTTPS, strlen(HTTPS)) == 0)
        return (struct origin){true, text + strlen(HTTPS)};
    return (struct origin){false,
                           strncasecmp(text, HTTP, strlen(HTTP)) == 0 ? text + strlen(HTTP) : NULL};
}

static size_t length_without(const char *host, const char *port)
{
    size_t length = strcspn(host, "/"), port_length = strlen(port);
    bool has_port = length >= port_length && text_starts_with(host + length - port_length, port);
    return has_port ? length - port_length : length;
}

/* Neither the case of a name counts, nor whether the scheme's usual port is written out. */
static bool has_host(struct origin origin, const char *host)
{
    if (!origin.host || !host)
        return false;
    const char *usual_port = origin.is_https ? ":443" : ":80";
    size_t length = length_without(host, usual_port);
    return length == length_without(origin.host, usual_port)
           && strncasecmp(host, origin.host, length) == 0;
}

static struct origin origin_header(const struct request *request)
{
    return split_origin(fields_text(&request->headers, "origin"));
}

static struct origin public_origin(const struct request *request)
{
    return split_origin(((const struct player_site *)request->context)->url);
}

static bool is_from_public_origin(const struct request *request)
{
    struct origin sender = origin_header(request), ours = public_origin(request);
    return sender.is_https == ours.is_https && has_host(ours, sender.host);
}

static bool is_loopback(const char *host)
{
    return text_starts_with(host, "127.") || text_starts_with(host, "[::1]")
           || text_starts_with(host, "localhost:");
}

/* We speak only http, so this is about a proxy in front of us. Many a proxy tells nothing and puts
 * a loopback address in Host. A browser that really came by loopback takes secure cookies too. */
static bool came_by_https(const struct request *request)
{
    struct origin sender = origin_header(request), ours = public_origin(request);
    const char *scheme = fields_get(&request->headers, "x-forwarded-proto");
    const char *host = host_header(request);
    if (sender.host)
        return sender.is_https;
    if (scheme)
        return text_starts_with(scheme, "https");
    return ours.is_https && (!host || has_host(ours, host) || is_loopback(host));
}

char *auth_origin(const struct request *request)
{
    const struct player_site *site = request->context;
    const char *host = site->is_url_given ? NULL : host_header(request);
    return host ? alloc_format("%s%s", came_by_https(request) ? HTTPS : HTTP, host)
                : alloc_text(site->url);
}

char *auth_redirect_origin(const struct request *request)
{
    const struct player_site *site = request->context;
    bool is_browser = !request->post || fields_get(&request->headers, "origin");
    return site->is_url_given && is_browser ? alloc_text("") : auth_origin(request);
}

bool auth_is_cross_site(const struct request *request)
{
    return fields_get(&request->headers, "origin") && !is_from_public_origin(request)
           && !has_host(origin_header(request), host_header(request));
}

bool auth_forbid(struct response *response, const char *reason)
{
    cJSON *page = cJSON_CreateObject();
    json_set_text(page, "reason", reason);
    response->status = MHD_HTTP_FORBIDDEN;
    respond_page(response, "players/forbidden", page);
    return true;
}

bool auth_forbid_if_denied(struct response *response, const char *reason, const struct error *error)
{
    return error->kind == ERROR_NOT_FOUND && auth_forbid(response, reason);
}

/* A browser shares cookies among a machine's ports, and with every path below their own. Each of
 * those may have its own tournament. */
static struct short_text cookie_name(const struct request *request, const char *role)
{
    const struct player_site *site = request->context;
    int depth = 0;
    for (const char *at = url_path(site->url); *at; at++)
        depth += *at == '/';
    return depth > 0 ? format_short("sensei-%s-%d-%d", role, site->port, depth)
                     : format_short("sensei-%s-%d", role, site->port);
}

const char *auth_cookie(const struct request *request, const char *role)
{
    return fields_text(&request->cookies, cookie_name(request, role).text);
}

void auth_set_cookie(const struct request *request, struct response *response, const char *role,
                     const char *value)
{
    response_cookie(response, cookie_name(request, role).text, value, COOKIE_AGE_S,
                    came_by_https(request));
}

const char *auth_bearer_key(const struct request *request)
{
    const char *value = fields_get(&request->headers, "authorization");
    return value && text_starts_with(value, BEARER) ? value + strlen(BEARER) : NULL;
}

const char *auth_host_key(const struct request *request)
{
    return auth_bearer_key(request) ? auth_bearer_key(request) : auth_cookie(request, "host");
}

void auth_keep_private(struct response *response)
{
    response_header(response, "Cache-Control", "no-store");
}
