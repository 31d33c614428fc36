/* The names and values of attributes, which describe a game or one bot's play in it. */
#ifndef BASE_ATTRIBUTE_H
#define BASE_ATTRIBUTE_H

#include "base/json.h"

enum { ATTRIBUTE_NAME_BYTES = 64, ATTRIBUTE_TEXT_BYTES = 100 };

/* The characters of a filter's operators, which no name may have. */
#define ATTRIBUTE_OPERATOR_SIGNS "=!<>"

/* Printable, within the limit, and without a space at either end. */
bool attribute_name_is_valid(const char *name);
/* A number if the text is one, and otherwise printable text, cut to the limit. A whole number of
 * more than 15 digits, such as a hash, stays text. The caller owns the value. */
cJSON *attribute_from_text(const char *text) NEVER_NULL;
/* The same for a number, a text, true (1) or false (0). NULL for anything else. Numbers are rounded
 * to 15 digits, so that one is equal to what is shown of it. */
cJSON *attribute_from_json(const cJSON *value);
/* Adds the value as people read it, and as attribute_from_text does. NULL adds nothing. */
void attribute_write(struct buffer *out, const cJSON *value);

#endif
