/* The files in a multipart/form-data body, gathered in memory as they arrive. */
#ifndef WEB_HTTP_MULTIPART_H
#define WEB_HTTP_MULTIPART_H

#include "web/http/route.h"

#include <microhttpd.h>

struct multipart;

/* Refuses a body of another type, or one that is announced as too large. */
struct multipart *multipart_open(struct MHD_Connection *connection, struct error *error);
/* After a failure, only multipart_close may be called. */
bool multipart_add(struct multipart *multipart, const char *piece, size_t length,
                   struct error *error);
/* Call this after the last piece. The files are valid until multipart_close, and the caller may
 * take their contents. */
struct build *multipart_finish(struct multipart *multipart, struct error *error);
/* Adds the short fields that came beside the files. */
void multipart_add_fields(const struct multipart *multipart, struct fields *form);
/* Accepts NULL. */
void multipart_close(struct multipart *multipart);

#endif
