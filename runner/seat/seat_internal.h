/* A seat's private state, shared by seat.c and the files named seat_*.c. */
#ifndef RUNNER_SEAT_SEAT_INTERNAL_H
#define RUNNER_SEAT_SEAT_INTERNAL_H

#include "base/monotonic.h"
#include "runner/seat/bot_log.h"
#include "runner/seat/bot_process.h"
#include "runner/seat/inbox.h"
#include "runner/seat/socket/board_server.h"
#include "runner/seat/stopwatch.h"

#define NEVER INT64_MAX
#define MEMORY_CHECK_INTERVAL_NS (20 * NS_PER_MS)
/* After this many reads in one turn, the log counts as flooded: it is read on a timer, and no
 * longer at every write. */
enum { FLOOD_READS = 16 };
enum { LOG_PIPE_BYTES = 256 * 1024 }; /* once it is flooded */

struct seat {
    enum seat_state state;
    struct seat_limits limits; /* without `options` */
    char *plugin_path;         /* NULL for a command */
    char *program_path;        /* NULL for a plugin */
    struct bot_process process;
    struct board_server *server; /* NULL unless the bot is a WebSocket client */
    struct stopwatch stopwatch;

    struct buffer outbox;
    size_t withheld_bytes; /* the end of the outbox, which is not to be sent yet */
    int64_t sent_bytes;    /* not counting the config */
    struct inbox inbox;
    struct bot_log log;
    int log_reads; /* in this turn */
    bool replies_closed, log_closed;

    bool is_starting;
    bool is_stopped;
    bool has_end;
    int64_t turn, limit_ns, thinking_ns, startup_ns;
    bool is_excused;      /* it may owe no reply, so its limit does not end it; see seat_stream.h */
    int64_t warmed_up_ns; /* of its start-up time, before it was first asked */
    int64_t check_at_ns;  /* when to check the stopwatch */
    int64_t status_check_at_ns; /* when to check what no descriptor signals */
    int64_t memory_check_at_ns; /* when to check the bot's memory */

    struct buffer cause;
    int last_errno;
    bool was_refused;
    bool has_died;    /* rather than being ended by us */
    bool has_run_out; /* it seems to have died for lack of threads or memory */
};

/* seat_turn.c */

/* Writes as much of the outbox as is due and fits the pipe. */
bool seat_send(struct seat *seat, struct error *error);
bool seat_ask_with(struct seat *seat, enum frame_kind kind, const char *input, size_t length,
                   int64_t limit_ns, struct error *error);

/* Whether it is a command whose replies have no set number of lines. */
static inline bool seat_is_streaming(const struct seat *seat)
{
    return seat->limits.reply_lines == 0 && !seat->plugin_path && !seat->server;
}

/* seat_client.c; all but the first are only for a seat with a server */

bool client_is_connecting(const struct seat *seat);
/* Returns whether the connection is ready for a board. */
bool client_settle(struct seat *seat);
/* Puts the reply in the inbox's message. */
enum inbox_result client_take_reply(struct seat *seat);
/* Why no reply has come; NULL if the bot is merely slow. */
const char *client_explain_silence(const struct seat *seat);

/* seat_faults.c */

/* Reads from the log's pipe, at most as much as the pipe can hold. */
void seat_read_log(struct seat *seat);

/* Each of these ends the process and sets the state and the cause. Those that take an error fail
 * if the runner turns out to be to blame. */
bool seat_record_death(struct seat *seat, struct error *error);
bool seat_record_timeout(struct seat *seat, int64_t limit_ns, struct error *error);
void seat_record_late_reply(struct seat *seat);
void seat_record_refusal(struct seat *seat, enum frame_kind kind);
void seat_record_invalid(struct seat *seat, enum inbox_result result);
/* Ends the bot in the same way, but only if it has got round its limit on memory or threads. */
void seat_check_memory(struct seat *seat);

#endif
