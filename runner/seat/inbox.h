/* The one reader of what a bot sends: a plugin's frames, or a command's lines. It buffers little
 * more than one reply, provided that it is filled only when it holds no complete reply. */
#ifndef RUNNER_SEAT_INBOX_H
#define RUNNER_SEAT_INBOX_H

#include "base/buffer.h"
#include "runner/seat/child_protocol.h"

#include <sys/types.h>

struct inbox {
    struct buffer bytes;
    size_t taken;
    /* The payload of the last frame, or the lines so far. */
    struct buffer message;
    int lines;
    bool is_complete; /* it has all its lines, and lacks the last line end */
    bool after_return;
};

enum inbox_result {
    INBOX_INCOMPLETE,
    INBOX_COMPLETE,
    INBOX_TOO_LONG,
    INBOX_GARBLED,
    INBOX_NO_WEBSOCKET, /* from a client; see seat_client.c */
};

/* Reads once, and returns what read did. */
ssize_t inbox_fill(struct inbox *inbox, int fd);
bool inbox_has_bytes(const struct inbox *inbox);

enum inbox_result inbox_take_frame(struct inbox *inbox, enum frame_kind *kind);
/* Adds to the message until it has `count` lines. */
enum inbox_result inbox_take_lines(struct inbox *inbox, int count);
/* The same for one line, and any further ones that have arrived whole. */
enum inbox_result inbox_take_whole_lines(struct inbox *inbox);
/* The next line, if all of it has arrived, without taking it; else NULL. */
const char *inbox_peek_line(const struct inbox *inbox, size_t *length);
/* For a command that has ended: adds the message's lines and all that follows, also from `fd`. */
void inbox_copy_rest(struct inbox *inbox, int fd, struct buffer *out);
void inbox_clear_message(struct inbox *inbox);
void inbox_free(struct inbox *inbox);

#endif
