/* A bot whose turns only an external referee knows. Its input may come in pieces, or need no reply,
 * and a command's reply is whatever lines it prints. Such a seat has `reply_lines` 0.
 *
 * A command that may owe nothing is *excused*: it stays SEAT_THINKING and its stopwatch runs, but
 * its limit does not end it. Lines that it prints past that limit still make it late. */
#ifndef RUNNER_SEAT_SEAT_STREAM_H
#define RUNNER_SEAT_SEAT_STREAM_H

#include "runner/seat/seat.h"

/* Blocks until a new bot is ready for input, or has failed. A plugin is left SEAT_IDLE, and a
 * command excused. It is cancelled as seat_await is. */
bool seat_warm_up(struct seat *seat, const _Atomic bool *cancelled, struct error *error);
/* Stops a bot that has been seen to think out of turn, until it is asked or released. */
void seat_hold(struct seat *seat);
/* Whether it has ended by itself, with status 0. */
bool seat_exited_well(const struct seat *seat);

/* The rest is for a command that is still there. */

/* Lets an excused bot that was held go on, with its limit afresh. */
void seat_release(struct seat *seat);
/* As seat_ask, but it may be excused or thinking. In the latter case its time runs on. */
bool seat_feed(struct seat *seat, int64_t turn, const char *input, size_t length, int64_t limit_ns,
               struct error *error);
/* Ends its input, all of which it must have read, and gives it its limit afresh. */
bool seat_end_input(struct seat *seat, struct error *error);
/* After a reply: excuses it, and waits for more lines. */
void seat_listen(struct seat *seat);
/* Whether it has read all its input, and does nothing but wait for more. */
bool seat_is_at_rest(const struct seat *seat);
bool seat_excuse_if_at_rest(struct seat *seat);
bool seat_is_excused(const struct seat *seat);
/* Whether it is excused and past its limit. */
bool seat_is_overdue(const struct seat *seat);
/* Ends an excused bot as late, since it did owe a reply. */
bool seat_end_as_late(struct seat *seat, struct error *error);

#endif
