#include "fail.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void write_with_cause(struct error *error, const char *cause, const char *format,
                             va_list arguments)
{
    vsnprintf(error->text, sizeof error->text, format, arguments);
    size_t used = strlen(error->text);
    if (cause)
        snprintf(error->text + used, sizeof error->text - used, ": %s", cause);
}

void error_set(struct error *error, enum error_kind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_with_cause(error, NULL, format, arguments);
    va_end(arguments);
    error->kind = kind;
}

void error_set_errno(struct error *error, const char *format, ...)
{
    char room[128];
    const char *cause = strerror_r(errno, room, sizeof room);
    va_list arguments;
    va_start(arguments, format);
    write_with_cause(error, cause, format, arguments);
    va_end(arguments);
    error->kind = ERROR_FAILED;
}

void error_prefix(struct error *error, const char *format, ...)
{
    struct error inner = *error;
    va_list arguments;
    va_start(arguments, format);
    write_with_cause(error, inner.text, format, arguments);
    va_end(arguments);
}
