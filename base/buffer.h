/* A growable byte buffer, and a growable list of strings. `{0}` is an empty one of either. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/alloc.h"

struct buffer {
    char *bytes; /* NULL until something is added; then always followed by a NUL */
    size_t length;
    size_t capacity;
};

void buffer_add(struct buffer *buffer, const void *bytes, size_t length);
void buffer_add_byte(struct buffer *buffer, char byte);
void buffer_add_text(struct buffer *buffer, const char *text);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2);

/* Returns room for `length` more bytes. Call buffer_set_length after writing to it. */
char *buffer_reserve(struct buffer *buffer, size_t length) NEVER_NULL;
void buffer_set_length(struct buffer *buffer, size_t length);
void buffer_drop_front(struct buffer *buffer, size_t length);

bool buffer_equal(const struct buffer *one, const struct buffer *other);
/* The contents as a string, valid until the next change. */
const char *buffer_text(const struct buffer *buffer) NEVER_NULL;
/* The contents as a string that the caller frees. The buffer is left empty. */
char *buffer_take(struct buffer *buffer) NEVER_NULL;
void buffer_free(struct buffer *buffer);

struct strings {
    char **items; /* NULL while empty; then always followed by a NULL, as argv is */
    size_t count;
};

/* Adds a copy. */
void strings_add(struct strings *strings, const char *text);
/* Adds a copy of each of `others`. */
void strings_add_all(struct strings *strings, const struct strings *others);
/* Adds `text` itself, which the list will free. */
void strings_adopt(struct strings *strings, char *text);
bool strings_contain(const struct strings *strings, const char *text);
void strings_free(struct strings *strings);

#endif
