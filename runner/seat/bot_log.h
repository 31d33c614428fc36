/* A bot's log: what it printed, and in which turn. Past a limit only its head and its tail are
 * kept. `{0}` is an empty log. */
#ifndef RUNNER_SEAT_BOT_LOG_H
#define RUNNER_SEAT_BOT_LOG_H

#include "runner/seat/log_attributes.h"

#include <stdint.h>

/* An excerpt has LOG_EXCERPT_BYTES from each end. */
enum { LOG_HEAD_BYTES = 4 << 20, LOG_TAIL_BYTES = 64 * 1024, LOG_EXCERPT_BYTES = 8 * 1024 };

struct bot_log {
    bool keeps_excerpt_only; /* may be set while it is empty, to save memory */
    uint64_t total_bytes;
    struct buffer bytes; /* the head, and directly after it the tail */
    struct log_span {
        int64_t turn;
        size_t end; /* in `bytes`; it starts where the one before it ends */
    } * spans;
    size_t span_count;
    /* The first has those of the processes before the latest, if logs were appended. */
    struct log_attributes earlier_attributes, attributes;
};

void bot_log_add(struct bot_log *log, int64_t turn, const char *bytes, size_t length);
/* Adds what `other` was given after its first `since_bytes`, which must have been appended last.
 * Both must keep more than an excerpt. */
void bot_log_append(struct bot_log *log, const struct bot_log *other, uint64_t since_bytes);
/* Adds an excerpt of what was printed in this turn, less the runtime's noise. It must be the latest
 * turn. */
void bot_log_copy_turn(const struct bot_log *log, int64_t turn, struct buffer *out);
/* Adds the attributes of all its lines, those in the gap too. */
void bot_log_copy_attributes(const struct bot_log *log, struct log_attributes *out);
void bot_log_free(struct bot_log *log);

/* Both add valid UTF-8, with a line "TURN<tab>TEXT" for each line, and return whether that is all
 * that the bot printed. If not, a line marks the gap, which reaches from that line's turn to the
 * next one's. */
bool bot_log_write(const struct bot_log *log, struct buffer *out);
bool bot_log_write_excerpt(const struct bot_log *log, struct buffer *out);

/* The text of the line that marks a gap. `what` is a string literal. */
#define LOG_GAP(what) "[... " what " left out ...]"
bool bot_log_is_gap(const char *text, size_t length);

#endif
