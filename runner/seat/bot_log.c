#include "runner/seat/bot_log.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Runtimes print these because of how we start them, so they are left out of the bot's log. */
static const char *const runtime_noise[] = {
    "Picked up JAVA_TOOL_OPTIONS:",
    "NOTE: Picked up JDK_JAVA_OPTIONS:",
    "<main>: warning: timer_create failed",        /* Ruby */
    "Warning: disabling gigacage",                 /* Bun */
    "Warning: cannot find your CPU L2 cache size", /* PyPy */
};

static bool is_noise(const char *line)
{
    for (size_t i = 0; i < COUNT(runtime_noise); i++)
        if (text_starts_with(line, runtime_noise[i]))
            return true;
    return false;
}

static size_t head_bytes_of(const struct bot_log *log)
{
    return log->keeps_excerpt_only ? LOG_EXCERPT_BYTES : LOG_HEAD_BYTES;
}

/* The index of the span that holds this byte, or the count of spans if there is no such byte. */
static size_t span_at(const struct bot_log *log, size_t at)
{
    size_t low = 0, high = log->span_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (log->spans[middle].end > at)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

/* Drops all that lies between the head and the last LOG_TAIL_BYTES. */
static void drop_middle(struct bot_log *log)
{
    size_t head = head_bytes_of(log), tail = log->bytes.length - LOG_TAIL_BYTES;
    size_t count = span_at(log, head - 1) + 1, first = span_at(log, tail);
    /* If one span reaches from the head into the tail, it only gets shorter. */
    if (first < count)
        count = first;
    else
        log->spans[count - 1].end = head;
    for (size_t i = first; i < log->span_count; i++)
        log->spans[count++] =
            (struct log_span){log->spans[i].turn, log->spans[i].end - tail + head};
    log->span_count = count;
    memmove(log->bytes.bytes + head, log->bytes.bytes + tail, LOG_TAIL_BYTES);
    buffer_set_length(&log->bytes, head + LOG_TAIL_BYTES);
}

static void keep(struct bot_log *log, int64_t turn, const char *bytes, size_t length)
{
    if (length == 0)
        return;
    buffer_add(&log->bytes, bytes, length);
    log->total_bytes += length;
    if (log->span_count == 0 || log->spans[log->span_count - 1].turn != turn)
        log->spans = alloc_grow(log->spans, log->span_count++, sizeof *log->spans);
    log->spans[log->span_count - 1] = (struct log_span){turn, log->bytes.length};
    if (log->bytes.length >= head_bytes_of(log) + 2 * (size_t)LOG_TAIL_BYTES)
        drop_middle(log);
}

void bot_log_add(struct bot_log *log, int64_t turn, const char *bytes, size_t length)
{
    log_attributes_read(&log->attributes, bytes, length);
    keep(log, turn, bytes, length);
}

void bot_log_copy_attributes(const struct bot_log *log, struct log_attributes *out)
{
    log_attributes_join(out, &log->earlier_attributes);
    log_attributes_join(out, &log->attributes);
}

static void append_range(struct bot_log *log, const struct bot_log *other, size_t from, size_t to)
{
    for (size_t span = span_at(other, from), end; from < to; span++, from = end) {
        end = MIN(other->spans[span].end, to);
        keep(log, other->spans[span].turn, other->bytes.bytes + from, end - from);
    }
}

/* Where `other` has dropped bytes, its head has filled ours, and a whole tail follows. So the bytes
 * on either side of that place are never written as if they were adjacent. */
void bot_log_append(struct bot_log *log, const struct bot_log *other, uint64_t since_bytes)
{
    size_t head = MIN(head_bytes_of(other), other->bytes.length);
    uint64_t dropped = other->total_bytes - other->bytes.length;
    uint64_t total_bytes = log->total_bytes + other->total_bytes - since_bytes;
    append_range(log, other, MIN(since_bytes, head), head);
    append_range(log, other, MAX(since_bytes, head + dropped) - dropped, other->bytes.length);
    log->total_bytes = total_bytes;
    if (since_bytes == 0)
        log_attributes_join(&log->earlier_attributes, &log->attributes);
    log_attributes_free(&log->attributes);
    bot_log_copy_attributes(other, &log->attributes);
}

static void copy_without_noise(const char *at, const char *end, struct buffer *out)
{
    for (const char *next; at < end; at = next) {
        const char *line_end = memchr(at, '\n', (size_t)(end - at));
        next = line_end ? line_end + 1 : end;
        if (!is_noise(at))
            buffer_add(out, at, (size_t)(next - at));
    }
}

void bot_log_copy_turn(const struct bot_log *log, int64_t turn, struct buffer *out)
{
    if (log->span_count == 0 || log->spans[log->span_count - 1].turn != turn)
        return;
    size_t start = log->span_count > 1 ? log->spans[log->span_count - 2].end : 0;
    const char *at = log->bytes.bytes + start, *end = log->bytes.bytes + log->bytes.length;
    if ((size_t)(end - at) > 2 * (size_t)LOG_EXCERPT_BYTES) {
        copy_without_noise(at, at + LOG_EXCERPT_BYTES, out);
        at = end - LOG_EXCERPT_BYTES;
    }
    copy_without_noise(at, end, out);
}

void bot_log_free(struct bot_log *log)
{
    buffer_free(&log->bytes);
    free(log->spans);
    log_attributes_free(&log->earlier_attributes);
    log_attributes_free(&log->attributes);
    *log = (struct bot_log){0};
}

static void write_line(struct buffer *out, int64_t turn, const char *text, size_t length)
{
    if (length > 0 && text[length - 1] == '\r')
        length--;
    if (is_noise(text))
        return;
    buffer_printf(out, "%" PRId64 "\t", turn);
    text_add_printable(out, text, length);
    buffer_add_byte(out, '\n');
}

/* Returns where it stopped: at `to`, or once it has written LOG_HEAD_BYTES, since turn numbers and
 * escapes can make the text several times as long as the bytes. A line also ends with its turn. */
static size_t write_range(const struct bot_log *log, size_t from, size_t to, struct buffer *out)
{
    size_t full_length = out->length + LOG_HEAD_BYTES;
    for (size_t span = span_at(log, from); from < to && out->length < full_length;) {
        const char *text = log->bytes.bytes + from;
        size_t most = MIN(log->spans[span].end, to) - from;
        const char *line_end = memchr(text, '\n', most);
        size_t length = line_end ? (size_t)(line_end - text) : most;
        write_line(out, log->spans[span].turn, text, length);
        from += length + (line_end != NULL);
        span += from == log->spans[span].end;
    }
    return from;
}

static bool write_ends(const struct bot_log *log, size_t head_bytes, size_t tail_bytes,
                       struct buffer *out)
{
    size_t length = log->bytes.length;
    bool fits = log->total_bytes <= head_bytes + tail_bytes;
    size_t head_end = write_range(log, 0, fits ? length : head_bytes, out);
    size_t tail_start = length - MIN(tail_bytes, length - head_end);
    uint64_t left_out = log->total_bytes - head_end - (length - tail_start);
    if (left_out > 0)
        buffer_printf(out, "%" PRId64 "\t" LOG_GAP("%" PRIu64 " bytes") "\n",
                      log->spans[span_at(log, head_end - 1)].turn, left_out);
    write_range(log, tail_start, length, out);
    return left_out == 0;
}

bool bot_log_write(const struct bot_log *log, struct buffer *out)
{
    return write_ends(log, head_bytes_of(log), LOG_TAIL_BYTES, out);
}

bool bot_log_write_excerpt(const struct bot_log *log, struct buffer *out)
{
    return write_ends(log, LOG_EXCERPT_BYTES, LOG_EXCERPT_BYTES, out);
}

bool bot_log_is_gap(const char *text, size_t length)
{
    static const char start[] = "[... ", end[] = " left out ...]";
    return length > strlen(start) + strlen(end) && memcmp(text, start, strlen(start)) == 0
           && memcmp(text + length - strlen(end), end, strlen(end)) == 0;
}
