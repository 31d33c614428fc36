/* A seat's turns: sends the input, and waits for the reply. child_protocol.h has the pipes.
 *
 * The first seat_ask covers two phases, each with its own limit: start-up, and the turn. For a
 * plugin, the child says when start-up is over, and gets the input only then. A command cannot say
 * so; its start-up is over when we see that it has read some input. seat_client.c has what differs
 * for a WebSocket client.
 *
 * A turn that goes well costs a write, a ppoll and a read. Keep it so. */
#include "base/monotonic.h"
#include "runner/seat/child_config.h"
#include "runner/seat/seat_internal.h"
#include "runner/seat/seat_stream.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <unistd.h>

#define STATUS_CHECK_INTERVAL_NS (2 * NS_PER_MS)
#define FLOOD_INTERVAL_NS NS_PER_MS
/* What is left to a command that used up its start-up time in a way that did not show it ready. */
#define FIRST_READ_NS (100 * NS_PER_MS)
/* A command that leaves this much unread is sent no more until it reads again. */
enum { BACKLOG_LIMIT_BYTES = 256 * 1024 };

bool seat_send(struct seat *seat, struct error *error)
{
    size_t length = seat->outbox.length - seat->withheld_bytes;
    ssize_t count = length > 0 ? write(seat->process.input, seat->outbox.bytes, length) : 0;
    if (count >= 0) {
        buffer_drop_front(&seat->outbox, (size_t)count);
        seat->sent_bytes += count;
    } else if (errno == EPIPE) {
        buffer_drop_front(&seat->outbox, length); /* the bot may still have replied */
    } else if (errno != EAGAIN && errno != EINTR) {
        return fail_errno(error, "cannot write to a bot");
    }
    return true;
}

static int64_t current_limit_ns(const struct seat *seat)
{
    if (!seat->is_starting)
        return seat->limit_ns;
    int64_t startup_ns = seat->limits.startup_ns;
    return MAX(startup_ns - seat->warmed_up_ns, MIN(startup_ns, FIRST_READ_NS));
}

static void queue_input(struct seat *seat, enum frame_kind kind, const char *input, size_t length)
{
    if (seat->outbox.length > BACKLOG_LIMIT_BYTES && !seat->is_starting)
        return;
    if (seat->server) {
        board_server_ask(seat->server, input, length);
        return;
    }
    if (!seat->plugin_path) {
        buffer_add(&seat->outbox, input, length);
        return;
    }
    frame_write(&seat->outbox, kind, input, length);
    if (seat->is_starting)
        seat->withheld_bytes = sizeof(struct frame_head) + length;
}

bool seat_ask_with(struct seat *seat, enum frame_kind kind, const char *input, size_t length,
                   int64_t limit_ns, struct error *error)
{
    seat->state = SEAT_THINKING;
    seat->is_excused = false;
    seat->limit_ns = limit_ns;
    seat->thinking_ns = 0;
    seat->log_reads = 0;
    inbox_clear_message(&seat->inbox);

    int64_t now_ns = monotonic_ns();
    seat->check_at_ns = stopwatch_start(&seat->stopwatch, now_ns, current_limit_ns(seat));
    queue_input(seat, kind, input,
                length); /* after the clock starts, as a client gets it at once */
    seat->status_check_at_ns = NEVER;
    if (inbox_has_bytes(&seat->inbox) || seat->replies_closed || client_is_connecting(seat))
        seat->status_check_at_ns = now_ns;
    else if (seat->is_starting && !seat->plugin_path)
        seat->status_check_at_ns = now_ns + STATUS_CHECK_INTERVAL_NS;
    if (seat->is_stopped)
        bot_process_signal(&seat->process, SIGCONT);
    seat->is_stopped = false;
    return seat_send(seat, error);
}

bool seat_ask(struct seat *seat, int64_t turn, const char *input, size_t length, int64_t limit_ns,
              struct error *error)
{
    if (seat->state == SEAT_THINKING || seat->process.pid == 0)
        return fail(error, "cannot ask a bot that is %s", seat->process.pid ? "thinking" : "gone");
    seat->turn = turn;
    return seat_ask_with(seat, FRAME_TURN, input, length, limit_ns, error);
}

static bool is_flooding(const struct seat *seat)
{
    return seat->log_reads >= FLOOD_READS;
}

static bool watches_log(const struct seat *seat)
{
    return !seat->log_closed && !is_flooding(seat);
}

static int watch_replies(const struct seat *seat, struct pollfd *fds)
{
    if (seat->server)
        return board_server_watch(seat->server, fds);
    fds[0] = (struct pollfd){.fd = seat->process.replies, .events = POLLIN};
    return !seat->replies_closed;
}

int seat_watch(const struct seat *seat, struct pollfd fds[SEAT_WATCHED_FDS], int64_t *deadline_ns)
{
    int count = 0;
    *deadline_ns = NEVER;
    if (seat->state != SEAT_THINKING)
        return count;
    *deadline_ns = MIN(seat->check_at_ns, seat->status_check_at_ns);
    /* In this order, a poll that sees a reply also sees all that was logged before it. */
    count = watch_replies(seat, fds);
    if (watches_log(seat))
        fds[count++] = (struct pollfd){.fd = seat->process.log, .events = POLLIN};
    if (seat->outbox.length > seat->withheld_bytes)
        fds[count++] = (struct pollfd){.fd = seat->process.input, .events = POLLOUT};
    return count;
}

static void end_startup(struct seat *seat)
{
    /* A start-up that ends before the stopwatch's first check is not worth reading /proc for. */
    if (seat->stopwatch.charged_ns > 0)
        stopwatch_check(&seat->stopwatch, monotonic_ns(), seat->limits.startup_ns);
    seat->startup_ns = seat->stopwatch.charged_ns;
    int64_t now_ns = monotonic_ns();
    seat->is_starting = false;
    seat->withheld_bytes = 0;
    seat->memory_check_at_ns = 0; /* check now: /proc has no figures once a bot has died */
    seat->check_at_ns = stopwatch_start(&seat->stopwatch, now_ns, seat->limit_ns);
}

void seat_hold(struct seat *seat)
{
    if (seat->is_stopped || !seat->limits.has_rival || !seat->stopwatch.ran_out_of_turn)
        return;
    seat->is_stopped = true;
    bot_process_signal(&seat->process, SIGSTOP);
}

static void accept_reply(struct seat *seat, int64_t now_ns)
{
    /* A command that answered before we saw it read has spent its time on start-up. */
    int64_t elapsed_ns = stopwatch_stop(&seat->stopwatch, now_ns);
    seat->thinking_ns = seat->is_starting ? 0 : elapsed_ns;
    if (seat->is_starting) {
        seat->startup_ns = elapsed_ns;
        seat->memory_check_at_ns = 0;
    }
    seat->is_starting = false;
    /* Under the wall clock, a late reply may be our own delay in reading it. */
    if (seat->thinking_ns >= seat->limit_ns && !seat->limits.by_wall_clock) {
        seat_record_late_reply(seat);
        return;
    }
    seat->state = SEAT_REPLIED;
    if (!seat_is_streaming(seat))
        seat_hold(seat);
}

/* Acts on frames until one is a reply, or there are no more. */
static enum inbox_result take_frames(struct seat *seat)
{
    const struct buffer *payload = &seat->inbox.message;
    enum frame_kind kind;
    enum inbox_result result;
    while ((result = inbox_take_frame(&seat->inbox, &kind)) == INBOX_COMPLETE) {
        if (kind == FRAME_REPLY && !seat->is_starting)
            break;
        if (kind == FRAME_READY && seat->is_starting && payload->length == 1) {
            seat->has_end = payload->bytes[0] != 0;
            end_startup(seat);
        } else if (kind == FRAME_LAST_ERRNO && payload->length == sizeof seat->last_errno) {
            memcpy(&seat->last_errno, payload->bytes, payload->length);
        } else if (kind == FRAME_UNLOADABLE || kind == FRAME_REFUSAL) {
            seat_record_refusal(seat, kind);
            return INBOX_INCOMPLETE;
        } else {
            return INBOX_GARBLED;
        }
    }
    return result;
}

static void take_reply(struct seat *seat, int64_t now_ns)
{
    enum inbox_result result = seat->server        ? client_take_reply(seat)
                               : seat->plugin_path ? take_frames(seat)
                               : seat_is_streaming(seat)
                                   ? inbox_take_whole_lines(&seat->inbox)
                                   : inbox_take_lines(&seat->inbox, seat->limits.reply_lines);
    if (result == INBOX_COMPLETE)
        accept_reply(seat, now_ns);
    else if (result != INBOX_INCOMPLETE)
        seat_record_invalid(seat, result);
}

/* `fds` is as for seat_collect. */
static bool serve_client(struct seat *seat, const struct pollfd *fds, int64_t now_ns,
                         struct error *error)
{
    if (!board_server_serve(seat->server, fds, error))
        return false;
    if (client_is_connecting(seat))
        seat->status_check_at_ns = now_ns;
    take_reply(seat, now_ns);
    return true;
}

/* Reads until the turn is over or the pipe is empty, up to MOST_READS times. */
static bool read_replies(struct seat *seat, int64_t now_ns, struct error *error)
{
    enum { MOST_READS = 8 };
    if (seat->server)
        return serve_client(seat, NULL, now_ns, error);
    for (int i = 0; i < MOST_READS && seat->state == SEAT_THINKING; i++) {
        ssize_t count = inbox_fill(&seat->inbox, seat->process.replies);
        if (count < 0 && errno != EAGAIN && errno != EINTR)
            return fail_errno(error, "cannot read from a bot");
        if (count == 0) {
            seat->replies_closed = true;
            seat->status_check_at_ns = 0;
        }
        if (count <= 0)
            break;
        take_reply(seat, now_ns);
    }
    return true;
}

static bool has_read_input(const struct seat *seat)
{
    int unread = 0;
    return ioctl(seat->process.input, FIONREAD, &unread) == 0 && unread < seat->sent_bytes;
}

/* Checks what no descriptor signals: a command's first read, a client's readiness, and an exit,
 * which comes a little after the output or the connection closes. */
static bool check_status(struct seat *seat, int64_t now_ns, struct error *error)
{
    bool awaits_first_read = seat->is_starting && !seat->plugin_path;
    if ((seat->server ? client_settle(seat) && seat->is_starting
                      : awaits_first_read && has_read_input(seat)))
        end_startup(seat);
    bool may_have_ended = seat->replies_closed || client_is_connecting(seat);
    if (may_have_ended && bot_process_has_ended(&seat->process))
        return seat_record_death(seat, error);
    if (is_flooding(seat))
        seat->status_check_at_ns = now_ns + FLOOD_INTERVAL_NS;
    else if (awaits_first_read || may_have_ended)
        seat->status_check_at_ns = now_ns + STATUS_CHECK_INTERVAL_NS;
    else
        seat->status_check_at_ns = NEVER;
    return true;
}

static bool check_time(struct seat *seat, int64_t now_ns, struct error *error)
{
    bool was_starting = seat->is_starting;
    int64_t limit_ns = current_limit_ns(seat);
    seat->check_at_ns = stopwatch_check(&seat->stopwatch, now_ns, limit_ns);
    if (seat->stopwatch.charged_ns < limit_ns && !bot_process_has_ended(&seat->process))
        return true;
    /* We may have been preempted since the poll, while the bot replied and went to sleep. */
    now_ns = monotonic_ns();
    if (!read_replies(seat, now_ns, error)
        || (seat->state == SEAT_THINKING && !check_status(seat, now_ns, error)))
        return false;
    if (seat->state != SEAT_THINKING || seat->is_starting != was_starting)
        return true;
    if (seat_is_streaming(seat) && !bot_process_has_ended(&seat->process)
        && (seat->is_excused || seat_excuse_if_at_rest(seat))) {
        seat->check_at_ns = NEVER;
        return true;
    }
    return seat_record_timeout(seat, was_starting ? seat->limits.startup_ns : limit_ns, error);
}

static void take_log(struct seat *seat, int64_t now_ns)
{
    seat_read_log(seat);
    if (is_flooding(seat) || ++seat->log_reads < FLOOD_READS)
        return;
    seat->status_check_at_ns = now_ns;
    /* If this is refused, the bot only waits for us more often. */
    (void)fcntl(seat->process.log, F_SETPIPE_SZ, LOG_PIPE_BYTES);
}

static bool is_ready(const struct pollfd *fds, int count, int fd)
{
    for (int i = 0; fds && i < count; i++)
        if (fds[i].fd == fd)
            return fds[i].revents != 0;
    return !fds;
}

static bool run_due_checks(struct seat *seat, int64_t now_ns, struct error *error)
{
    if (seat->process.pid != 0 && now_ns >= seat->memory_check_at_ns) {
        seat->memory_check_at_ns = now_ns + MEMORY_CHECK_INTERVAL_NS;
        seat_check_memory(seat);
    }
    if (seat->state == SEAT_THINKING && now_ns >= seat->status_check_at_ns
        && !check_status(seat, now_ns, error))
        return false;
    return seat->state != SEAT_THINKING || now_ns < seat->check_at_ns
           || check_time(seat, now_ns, error);
}

bool seat_collect(struct seat *seat, const struct pollfd *fds, struct error *error)
{
    if (seat->state != SEAT_THINKING)
        return true;
    int64_t now_ns = monotonic_ns();
    struct pollfd unused[SEAT_WATCHED_FDS];
    int count = watch_replies(seat, unused) + watches_log(seat); /* as seat_watch left them */
    if (inbox_has_bytes(&seat->inbox))
        take_reply(seat, now_ns);
    if (seat->server
            ? !serve_client(seat, fds, now_ns, error)
            : is_ready(fds, count, seat->process.replies) && !read_replies(seat, now_ns, error))
        return false;
    if (!run_due_checks(seat, now_ns, error))
        return false;
    /* This comes after the time check, since it wakes a bot that a full pipe has blocked, which
     * would hide that the bot slept. */
    if (is_flooding(seat) || is_ready(fds, count, seat->process.log))
        take_log(seat, now_ns);
    return seat->state != SEAT_THINKING || seat_send(seat, error);
}

/* The stopwatch's checks wake this loop often enough to notice a cancellation. */
bool seat_await(struct seat *seat, const _Atomic bool *cancelled, struct error *error)
{
    while (seat->state == SEAT_THINKING) {
        if (cancelled && *cancelled)
            return fail_interrupted(error, "interrupted");
        struct pollfd fds[SEAT_WATCHED_FDS];
        int64_t deadline_ns;
        int count = seat_watch(seat, fds, &deadline_ns);
        int64_t left_ns = deadline_ns - monotonic_ns();
        struct timespec timeout = timespec_from_ns(MAX(0, left_ns));
        if (ppoll(fds, (nfds_t)count, &timeout, NULL) < 0 && errno != EINTR)
            return fail_errno(error, "cannot wait for a bot");
        if (!seat_collect(seat, fds, error))
            return false;
    }
    return true;
}
