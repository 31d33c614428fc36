/* Percent-encoding, in addresses and in forms. */
#ifndef BASE_URL_H
#define BASE_URL_H

#include "base/buffer.h"

/* The fields of a form or a query, as two parallel lists. `{0}` is empty. */
struct fields {
    struct strings names, values;
};

void fields_add(struct fields *fields, const char *name, const char *value);
/* The last value of that name, or NULL. */
const char *fields_get(const struct fields *fields, const char *name);
/* As fields_get, but "" in place of NULL. */
const char *fields_text(const struct fields *fields, const char *name);
/* As fields_get, but NULL in place of "". */
const char *fields_get_filled(const struct fields *fields, const char *name);
/* Adds every value of that name that is not blank. */
void fields_get_all(const struct fields *fields, const char *name, struct strings *values);
void fields_free(struct fields *fields);

/* Adds the text, with %XX in place of each byte that is not plain. */
void percent_encode(struct buffer *out, const char *text, bool (*is_plain)(unsigned char byte));
/* Adds the decoded text, with `plus` in place of each plus sign. Returns false if there is a NUL or
 * a broken escape; the whole text is added all the same, a broken escape unchanged. */
bool percent_decode(struct buffer *out, const char *text, const char *end, char plus);

/* Adds the text as one segment of a path, or as a parameter's value. */
void url_add_encoded(struct buffer *out, const char *text);

/* What follows the host in SCHEME://HOST/PATH: "" if nothing does, or if it is no such address. */
const char *url_path(const char *url);

/* These two refuse a broken escape, and an escaped NUL, as ERROR_USAGE. */

/* Splits first and decodes after, since a name may hold a slash. Empty segments are left out. */
bool url_split_path(const char *path, size_t length, struct strings *segments, struct error *error);
/* Reads "a=1&b=2". */
bool url_split_fields(const char *text, struct fields *fields, struct error *error);

#endif
