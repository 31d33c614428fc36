/* A safer interface to cJSON: keys are case-sensitive, text after a value is refused, and
 * (after json_init) no allocation returns NULL. Integers are exact below 10^15 only, so seeds and
 * hashes travel as strings. */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include "base/buffer.h"

#include <cJSON.h>
#include <stdint.h>

void json_init(void);
/* NULL unless the whole string is one JSON value. */
cJSON *json_parse(const char *text);
/* The value on one line, for the caller to free. */
char *json_print(const cJSON *value) NEVER_NULL;
/* Adds the same to `out`. */
void json_write(struct buffer *out, const cJSON *value);
/* Adds any bytes as a JSON string in pure ASCII. Broken UTF-8 becomes U+FFFD. */
void json_write_string(struct buffer *out, const char *bytes, size_t length);

/* Members of an object. One that is absent, or of another type, gives NULL, "", 0 or false. */
cJSON *json_get(const cJSON *object, const char *key);
const char *json_text(const cJSON *object, const char *key) NEVER_NULL;
double json_number(const cJSON *object, const char *key);
double json_number_or_nan(const cJSON *object, const char *key);
int64_t json_integer(const cJSON *object, const char *key);
bool json_flag(const cJSON *object, const char *key);

/* These add a member or replace it in its place. The object takes ownership of `value`. NULL,
 * NaN and infinity give null. */
void json_set(cJSON *object, const char *key, cJSON *value);
void json_set_text(cJSON *object, const char *key, const char *text);
void json_set_number(cJSON *object, const char *key, double number);
void json_set_flag(cJSON *object, const char *key, bool flag);
/* An array of copies. */
cJSON *json_from_strings(const struct strings *strings) NEVER_NULL;
/* The texts in an array, which may be NULL. */
struct strings json_to_strings(const cJSON *array);
/* Appends an empty object, and returns it. */
cJSON *json_add_object(cJSON *array) NEVER_NULL;
/* Adds each number in `addends` to the member of `sums` with its key. */
void json_add_numbers(cJSON *sums, const cJSON *addends);

/* Returns `value` if `ok`; otherwise deletes it and returns NULL. */
cJSON *json_keep_if(bool ok, cJSON *value);

#endif
