/* How a function reports a failure: it fills in an error and returns false (or NULL). Only the
 * command line and the web server decide what becomes of an error. A message names the action, the
 * object and the cause, in lower case and without a full stop.
 *
 * base/ holds what every layer uses, and knows nothing of games, bots or the database:
 *
 *   memory      alloc, buffer
 *   sorting     compare
 *   text        text, format, shell_words, attribute
 *   encodings   json, csv, url, leb128, compression
 *   files       files, paths, lines, temp_folder, install_dir, embedded
 *   running     subprocess, thread_queue, background_thread, interrupt, cores
 *   time        monotonic, time_limit, moment
 *   stats/      pure mathematics */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <stdbool.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

enum error_kind {
    ERROR_FAILED,      /* exit status 1, HTTP 500 */
    ERROR_USAGE,       /* exit status 2, HTTP 400 */
    ERROR_NOT_FOUND,   /* exit status 1, HTTP 404 */
    ERROR_INTERRUPTED, /* exit status 130 */
};

struct error {
    enum error_kind kind;
    char text[4096];
};

void error_set(struct error *error, enum error_kind kind, const char *format, ...) PRINTF_LIKE(3);
/* Ends the message with ": " and the text of errno. */
void error_set_errno(struct error *error, const char *format, ...) PRINTF_LIKE(2);
/* Adds to the end of the existing message. */
void error_append(struct error *error, const char *format, ...) PRINTF_LIKE(2);
/* Puts the text and ": " in front of the existing message. */
void error_prefix(struct error *error, const char *format, ...) PRINTF_LIKE(2);

/* These are macros so that the static analyser sees the `false`. */
static inline bool failure(void)
{
    return false;
}
#define fail(error, ...) (error_set(error, ERROR_FAILED, __VA_ARGS__), failure())
#define fail_usage(error, ...) (error_set(error, ERROR_USAGE, __VA_ARGS__), failure())
#define fail_not_found(error, ...) (error_set(error, ERROR_NOT_FOUND, __VA_ARGS__), failure())
#define fail_interrupted(error, ...) (error_set(error, ERROR_INTERRUPTED, __VA_ARGS__), failure())
#define fail_errno(error, ...) (error_set_errno(error, __VA_ARGS__), failure())
#define fail_within(error, ...) (error_prefix(error, __VA_ARGS__), failure())

#endif
