/* String helpers: comparing, parsing numbers, suggesting choices, UTF-8, and printing safely. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/buffer.h"

#include <locale.h>
#include <stdint.h>
#include <stdio.h>

bool text_equal(const char *a, const char *b);
bool text_starts_with(const char *text, const char *start);
bool text_ends_with(const char *text, const char *end);
/* True if it is empty or only white space. */
bool text_is_blank(const char *text);
/* Adds the parts between separators to `parts`, without the white space around each. */
void text_split(const char *text, char separator, struct strings *parts);
/* A copy of `text` with `value` in place of each `placeholder`, which must not be empty. The caller
 * frees it. */
char *substitute(const char *text, const char *placeholder, const char *value) NEVER_NULL;

/* The whole text must be one decimal number; white space around it is allowed. */
bool text_to_integer(const char *text, int64_t *value);
bool text_to_number(const char *text, double *value); /* finite */
/* A size with its unit, such as 500M, 1.5 GB or 2TiB. Each unit is 1,024 of the one before. */
bool text_to_bytes(const char *text, int64_t *bytes);
/* Any 64 bits, written signed or unsigned. */
bool text_to_seed(const char *text, uint64_t *seed);

/* The choice that `word` is most likely a typo for, or NULL if none is close. */
const char *text_nearest(const char *word, const struct strings *choices);
/* Adds "; did you mean 'x'? (choices: x, y)" to the error's message. Returns false. */
bool fail_with_choices(struct error *error, const char *word, const struct strings *choices);
/* Sets `*index` to the place of `text` among `choices`, which end with NULL. Otherwise the usage
 * error says: `noun`'`name`' cannot be '`text`'. */
bool text_to_choice(const char *text, const char *const *choices, const char *noun,
                    const char *name, int *index, struct error *error);

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
/* The length of the one that the text starts with, or 0. */
size_t byte_order_mark_length(const char *text);

enum { UTF8_REPLACEMENT = 0xFFFD };
/* Decodes the character at `*at`, which lies before `end`, and moves past it. A byte that starts no
 * valid character gives UTF8_REPLACEMENT. */
uint32_t utf8_next(const char **at, const char *end);
/* Whether utf8_next gave that for such a byte, having moved from `start` to `at`. */
bool utf8_was_broken(uint32_t code, const char *start, const char *at);
/* The C.UTF-8 locale, shared by all threads and never freed. Zero if the system lacks it. */
locale_t utf8_locale(void);
/* True for valid UTF-8 without control characters. */
bool text_is_printable(const char *text);
/* Adds the bytes as valid UTF-8 that is safe on a terminal: control characters other than line
 * feed and tab, and broken bytes, become \xNN. */
void text_add_printable(struct buffer *out, const char *bytes, size_t length);
/* The same, with a space for each line feed and tab. */
void text_add_one_line(struct buffer *out, const char *bytes, size_t length);
/* fprintf, made safe as by text_add_printable. */
void text_print(FILE *out, const char *format, ...) PRINTF_LIKE(2);
/* Adds the text as one word of a shell command, quoted if need be. */
void text_add_shell_word(struct buffer *out, const char *text);

#endif
