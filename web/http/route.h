/* Routes: which function answers at which path. The functions run on the server's threads, several
 * at once. If one fails, the error's kind decides the status of the error page (JSON under
 * /api).
 *
 * A page that reads the database is computed once for all viewers of its address, so its query sees
 * neither headers nor cookies. */
#ifndef WEB_HTTP_ROUTE_H
#define WEB_HTTP_ROUTE_H

#include "web/http/request.h"
#include "web/http/response.h"

typedef cJSON *route_query(const struct request *request, struct error *error);
typedef bool route_handler(const struct request *request, struct response *response,
                           struct error *error);

/* Either a page, with a query and a template, which also answers under /api with the query's JSON;
 * or a query or a handler alone, which answers only at its own path. A table ends with a NULL path.
 */
struct route {
    const char *path; /* a star matches any one segment; two, at the end, match one or more */
    route_query *query;
    const char *template;
    route_handler *handle;
    /* For a page that answers a form. If the query refuses the parameters, the template gets this
     * data and the `error`, in place of the error page, so that what was typed can be corrected. */
    route_query *form;
    bool post; /* instead of GET and HEAD */
    bool without_db;
    bool waits; /* for storage or a program, though it is `without_db` and no POST */
    /* For a route `without_db` that a crowd asks for again and again. It is served at low priority,
     * as results are, so that other requests need not wait in line with the crowd. */
    bool is_crowded;
    /* If set, the route takes files in place of a form. This is called before any of the body is
     * kept. */
    bool (*permit_files)(const struct request *request, struct error *error);
};

#endif
