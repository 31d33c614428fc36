#include "runner/seat/inbox.h"

#include <sensei/bot.h>

#include <unistd.h>

enum { READ_BYTES = 16 * 1024, REST_LIMIT_BYTES = 128 * 1024 };

ssize_t inbox_fill(struct inbox *inbox, int fd)
{
    buffer_drop_front(&inbox->bytes, inbox->taken);
    inbox->taken = 0;
    ssize_t count = read(fd, buffer_reserve(&inbox->bytes, READ_BYTES), READ_BYTES);
    if (count > 0)
        buffer_set_length(&inbox->bytes, inbox->bytes.length + (size_t)count);
    return count;
}

bool inbox_has_bytes(const struct inbox *inbox)
{
    return inbox->taken < inbox->bytes.length;
}

enum inbox_result inbox_take_frame(struct inbox *inbox, enum frame_kind *kind)
{
    struct frame_head head;
    size_t available = inbox->bytes.length - inbox->taken;
    if (available < sizeof head)
        return INBOX_INCOMPLETE;
    const char *frame = inbox->bytes.bytes + inbox->taken;
    memcpy(&head, frame, sizeof head);
    if (head.kind < FRAME_READY || head.kind > FRAME_LAST_ERRNO || head.length > SENSEI_REPLY_MAX)
        return INBOX_GARBLED;
    if (available - sizeof head < head.length)
        return INBOX_INCOMPLETE;
    inbox->taken += sizeof head + head.length;
    inbox_clear_message(inbox);
    buffer_add(&inbox->message, frame + sizeof head, head.length);
    *kind = head.kind;
    return head.kind == FRAME_TOO_LONG ? INBOX_TOO_LONG : INBOX_COMPLETE;
}

/* Moves text into the message, up to a line end or as far as there is any. True at a line end. */
static bool take_line(struct inbox *inbox)
{
    const char *bytes = inbox->bytes.bytes;
    if (inbox->after_return && bytes[inbox->taken] == '\n')
        inbox->taken++;
    size_t end = inbox->taken;
    while (end < inbox->bytes.length && bytes[end] != '\n' && bytes[end] != '\r')
        end++;
    buffer_add(&inbox->message, bytes + inbox->taken, end - inbox->taken);
    bool has_ended = end < inbox->bytes.length;
    inbox->after_return = has_ended && bytes[end] == '\r';
    inbox->taken = end + has_ended;
    return has_ended;
}

enum inbox_result inbox_take_whole_lines(struct inbox *inbox)
{
    enum inbox_result result = inbox_take_lines(inbox, 1);
    for (size_t length; result == INBOX_COMPLETE && inbox_peek_line(inbox, &length);) {
        buffer_add_byte(&inbox->message, '\n');
        result = inbox_take_lines(inbox, inbox->lines + 1);
    }
    return result;
}

enum inbox_result inbox_take_lines(struct inbox *inbox, int count)
{
    while (inbox->lines < count && inbox_has_bytes(inbox))
        if (take_line(inbox) && ++inbox->lines < count)
            buffer_add_byte(&inbox->message, '\n');
    if (inbox->message.length > SENSEI_REPLY_MAX)
        return INBOX_TOO_LONG;
    inbox->is_complete = inbox->lines >= count;
    return inbox->is_complete ? INBOX_COMPLETE : INBOX_INCOMPLETE;
}

/* Where the next line starts: after the \n of a \r\n, if that has not been taken yet. */
static size_t next_line_start(const struct inbox *inbox)
{
    return inbox->taken
           + (inbox->after_return && inbox_has_bytes(inbox)
              && inbox->bytes.bytes[inbox->taken] == '\n');
}

const char *inbox_peek_line(const struct inbox *inbox, size_t *length)
{
    const char *bytes = inbox->bytes.bytes;
    for (size_t start = next_line_start(inbox), end = start; end < inbox->bytes.length; end++) {
        if (bytes[end] == '\n' || bytes[end] == '\r') {
            *length = end - start;
            return bytes + start;
        }
    }
    return NULL;
}

void inbox_copy_rest(struct inbox *inbox, int fd, struct buffer *out)
{
    while (inbox->bytes.length - inbox->taken < REST_LIMIT_BYTES && inbox_fill(inbox, fd) > 0)
        continue;
    buffer_add(out, buffer_text(&inbox->message), inbox->message.length);
    if (inbox->is_complete)
        buffer_add_byte(out, '\n');
    size_t start = next_line_start(inbox);
    buffer_add(out, buffer_text(&inbox->bytes) + start, inbox->bytes.length - start);
}

void inbox_clear_message(struct inbox *inbox)
{
    inbox->is_complete = false;
    buffer_set_length(&inbox->message, 0);
    inbox->lines = 0;
}

void inbox_free(struct inbox *inbox)
{
    buffer_free(&inbox->bytes);
    buffer_free(&inbox->message);
}
