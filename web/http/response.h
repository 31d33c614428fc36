/* An HTTP response, as a route's function builds it. */
#ifndef WEB_HTTP_RESPONSE_H
#define WEB_HTTP_RESPONSE_H

#include "base/json.h"
#include "base/url.h"

/* A body that is made a piece at a time, after the route's function has returned. */
struct stream {
    void *state;
    /* Adds the next piece, which may be empty, and sets `*done` with the last. */
    bool (*next)(void *state, struct buffer *out, bool *done, struct error *error);
    void (*close)(void *state);
};

/* It starts as an empty 200. Set `status` for another. */
struct response {
    unsigned status;
    struct fields headers;
    struct buffer body;
    bool is_constant; /* the body is built into the program, so it is compressed only once */
    bool is_page;     /* or a page's JSON: somebody waits for it, so it is compressed in haste */
    const char *template; /* if not NULL, the body is yet to be rendered from `data` */
    cJSON *data;
    struct stream stream;
};

/* These two take ownership of `data`. */
void respond_page(struct response *response, const char *template, cJSON *data);
void respond_json(struct response *response, cJSON *data);
/* Marks `body` or `stream`, which the caller fills, as a file to be saved. */
void respond_download(struct response *response, const char *type, const char *file_name);
/* 303 See Other, to a route's path or to a whole URL. */
void respond_redirect(struct response *response, const char *location);
/* Overrides the server's default header of that name, such as Cache-Control. */
void response_header(struct response *response, const char *name, const char *value);
/* HttpOnly and SameSite=Lax, for the whole site. An age of 0 deletes it. A browser takes and
 * returns a secure one only over https. */
void response_cookie(struct response *response, const char *name, const char *value,
                     int64_t max_age_s, bool is_secure);
/* Puts the site's path, "" or such as /cup, in front of a redirect's path and into the cookies. The
 * site does this to every response. */
void response_put_under(struct response *response, const char *path);
void response_free(struct response *response);

#endif
