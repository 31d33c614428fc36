#include "base/lines.h"

#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

struct lines {
    gzFile file;
    size_t limit_bytes;
    long number;
    bool after_return;
    struct buffer line;
};

struct lines *lines_open(const char *path, size_t limit_bytes, struct error *error)
{
    gzFile file = text_equal(path, "-") ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path, "rbe");
    if (!file) {
        error_set_errno(error, "cannot read it");
        return NULL;
    }
    struct lines *lines = alloc_zeroed(1, sizeof *lines);
    *lines = (struct lines){.file = file, .limit_bytes = limit_bytes};
    return lines;
}

static bool explain_end(struct lines *lines, struct error *error)
{
    int code;
    gzerror(lines->file, &code);
    if (code == Z_ERRNO)
        return fail_errno(error, "cannot read it");
    return code == Z_OK
           || fail(error, "its gzip data is damaged or cut short at line %ld", lines->number);
}

static bool explain_nul(const struct lines *lines, struct error *error)
{
    const char *start = buffer_text(&lines->line);
    if (text_starts_with(start, "\xFF\xFE") || text_starts_with(start, "\xFE\xFF"))
        return fail(error, "it is saved as UTF-16; save it as UTF-8");
    return fail(error, "line %ld has a NUL byte, so this is not UTF-8 text", lines->number);
}

static bool read_line(struct lines *lines, bool *at_end, struct error *error)
{
    buffer_set_length(&lines->line, 0);
    lines->number++;
    int byte = gzgetc(lines->file);
    if (byte == '\n' && lines->after_return)
        byte = gzgetc(lines->file);
    for (; byte >= 0 && byte != '\n' && byte != '\r'; byte = gzgetc(lines->file)) {
        if (byte == 0)
            return explain_nul(lines, error);
        if (lines->line.length == lines->limit_bytes)
            return fail(error, "line %ld is longer than the limit of %zu KiB", lines->number,
                        lines->limit_bytes / 1024);
        buffer_add_byte(&lines->line, (char)byte);
    }
    lines->after_return = byte == '\r';
    *at_end = byte < 0;
    return !*at_end || explain_end(lines, error);
}

static char *trimmed(struct buffer *line)
{
    while (line->length > 0 && strchr(" \t", line->bytes[line->length - 1]))
        buffer_set_length(line, line->length - 1);
    char *text = buffer_reserve(line, 0) - line->length;
    text += byte_order_mark_length(text);
    return text + strspn(text, " \t");
}

bool lines_next(struct lines *lines, char **line, struct error *error)
{
    for (bool at_end = false; !at_end;) {
        if (!read_line(lines, &at_end, error))
            return false;
        *line = trimmed(&lines->line);
        if (**line)
            return true;
    }
    *line = NULL;
    return true;
}

long lines_number(const struct lines *lines)
{
    return lines->number;
}

size_t lines_leading_tabs(const struct lines *lines)
{
    const char *text = buffer_text(&lines->line);
    return strspn(text + byte_order_mark_length(text), "\t");
}

void lines_close(struct lines *lines)
{
    if (!lines)
        return;
    gzclose(lines->file);
    buffer_free(&lines->line);
    free(lines);
}
