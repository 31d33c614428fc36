/* Turns a request into a response, with no socket involved: routing, rendering and error pages. */
#ifndef WEB_HTTP_SITE_H
#define WEB_HTTP_SITE_H

#include "web/http/route.h"

enum { SITE_MAX_TABLES = 12 };

#define SITE_ABANDONED "the request was given up, since its connection or the server is closing"

/* What answering a request takes. */
enum route_work {
    ROUTE_QUICK,  /* nothing but memory */
    ROUTE_WAITS,  /* it may wait for storage or a program, as any POST may */
    ROUTE_BULK,   /* much CPU time, since it reads the database or is crowded */
    ROUTE_SHARED, /* the same, for a page that is alike for all viewers */
};

/* Everything that these point to is borrowed and must outlive the site, except `facts`. */
struct site_options {
    const char *db_path;
    /* Tried in order, before the static files. */
    const struct route *tables[SITE_MAX_TABLES];
    void *context; /* for the routes, which find it in their request */
    /* May be NULL. Where visitors find the site, without a slash at its end. If it has a path, as
     * https://intranet.example/cup has, routes and their redirects still leave that out. Templates
     * begin each address with `site.root`, here /cup/. */
    const char *url;
    /* May be NULL; it is copied. Templates see its members under `site`. The layout adds `links`,
     * an array of {label, href}, to its menu; an href is a route's path. */
    const cJSON *facts;
};

struct site;

struct site *site_create(const struct site_options *options, struct error *error);
/* Accepts NULL. */
void site_free(struct site *site);

/* Takes the site's path off the front of a request's address, unless a proxy has done so. The
 * functions below take what is left. */
const char *site_target(const struct site *site, const char *address);
enum route_work site_work_for(const struct site *site, const char *target, bool post);
/* Answers `target`, a path with its parameters, still encoded. The caller has filled in what it
 * knows of the request (`post`, `form`, `headers`, `cookies`), and frees both afterwards.
 * Every failure becomes a response. */
void site_answer(const struct site *site, const char *target, struct request *request,
                 struct response *response);
/* Sets whether the route of a POST takes files, and fails if the route refuses the upload before
 * its body is sent. The request is filled in and freed as for site_answer. */
bool site_permits_files(const struct site *site, const char *target, struct request *request,
                        bool *takes_files, struct error *error);
unsigned site_status_of(const struct error *error);
/* Replaces the response with an error page. */
void site_respond_error(const struct site *site, const struct request *request, unsigned status,
                        const char *message, struct response *response);

#endif
