/* An HTTP request, as a route's function sees it. */
#ifndef WEB_HTTP_REQUEST_H
#define WEB_HTTP_REQUEST_H

#include "base/url.h"
#include "db/tables/versions.h"

enum { REQUEST_MAX_FORM_BYTES = 16 * 1024, REQUEST_MAX_UPLOAD_MIB = 32, REQUEST_MAX_FILES = 2000 };

/* What a public page shows as the cause of an uploaded bot's fault; see db_make_public. */
#define HIDDEN_CAUSE "only its author and the host see why"

/* Its strings are decoded and have no NUL, but are otherwise unchecked. */
struct request {
    void *context; /* see site_options */
    struct db *db; /* read-only, within one snapshot; NULL for a route `without_db` */
    const char *db_path;
    bool post;
    bool api;                 /* the path starts with /api */
    struct strings wildcards; /* the segments that the route's stars matched */
    struct fields parameters; /* after the question mark */
    struct fields form;       /* a POST's, or the short fields beside its files */
    struct build *files;      /* for a route with `permit_files`; their paths are as sent */
    struct fields headers;    /* with their names in lower case */
    struct fields cookies;    /* as they were sent */
    bool (*is_abandoned)(void *client); /* may be NULL */
    void *client;                       /* a stream may use both for as long as it lives */
};

/* Whether nobody waits for the answer any more. */
bool request_is_abandoned(const struct request *request);
/* A parameter's value; NULL if it is absent or empty. */
const char *request_parameter(const struct request *request, const char *name);
/* Leaves `*value` alone if the parameter is absent or empty. */
bool request_integer(const struct request *request, const char *name, int64_t least, int64_t most,
                     int64_t *value, struct error *error);
void request_free(struct request *request);

#endif
