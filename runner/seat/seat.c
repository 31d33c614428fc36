/* The conversation with one bot. host_protocol.h has the pipes.
 *
 * The first seat_ask covers two stretches, each with a limit of its own: start-up, and the turn. A
 * plugin's host says when start-up is over, and gets the input only then. A command cannot say, so
 * its start-up is over when we see that it has read some input.
 *
 * A turn that goes well costs a write, a ppoll and a read. Keep it so. */
#include "host_order.h"
#include "monotonic.h"
#include "seat_roles.h"
#include "seat_state.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <unistd.h>

#define NEVER INT64_MAX
#define LOOK_INTERVAL_NS (2 * NS_PER_MS)
#define WEIGH_INTERVAL_NS (20 * NS_PER_MS)
#define END_LIMIT_NS (500 * NS_PER_MS)
#define ERRAND_LIMIT_NS (5 * NS_PER_S)
enum { ERRAND_MEMORY_MB = 2048 };
/* A command that leaves this much unread is not listening, and is sent no more until it is. */
enum { BACKLOG_LIMIT_BYTES = 256 * 1024 };

static bool send_outbox(struct seat *seat, struct error *error)
{
    size_t length = seat->outbox.length - seat->withheld_bytes;
    ssize_t count = length > 0 ? write(seat->process.input, seat->outbox.bytes, length) : 0;
    if (count >= 0) {
        buffer_drop_front(&seat->outbox, (size_t)count);
        seat->sent_bytes += count;
    } else if (errno == EPIPE) {
        buffer_drop_front(&seat->outbox, length); /* it may yet have answered */
    } else if (errno != EAGAIN && errno != EINTR) {
        return fail_errno(error, "cannot write to a bot");
    }
    return true;
}

static struct seat *start_as(enum host_role role, const struct launch *launch,
                             const struct terms *terms, struct error *error)
{
    struct seat *seat = alloc_zeroed(1, sizeof *seat);
    seat->terms = *terms;
    seat->terms.options = NULL;
    if (role != ROLE_COMMAND)
        seat->plugin_path = alloc_text(launch->plugin ? launch->plugin : "");
    seat->is_starting = true;
    order_write(&seat->outbox, role, launch, terms);
    seat->sent_bytes = -(int64_t)seat->outbox.length;
    /* Beside a rival, even start-up has to wait for the bot's turn. */
    if (!bot_process_start(&seat->process, launch, terms->trusted, error)
        || !(terms->has_rival || send_outbox(seat, error))) {
        seat_destroy(seat);
        return NULL;
    }
    stopwatch_open(&seat->stopwatch, seat->process.pid, terms->by_wall_clock);
    seat->weigh_at_ns = monotonic_ns() + WEIGH_INTERVAL_NS;
    return seat;
}

struct seat *seat_start(const struct launch *launch, const struct terms *terms, struct error *error)
{
    return start_as(launch->plugin ? ROLE_PLUGIN : ROLE_COMMAND, launch, terms, error);
}

static int64_t current_limit_ns(const struct seat *seat)
{
    return seat->is_starting ? seat->terms.startup_ns : seat->limit_ns;
}

static void queue_input(struct seat *seat, enum frame_kind kind, const char *input, size_t length)
{
    if (seat->outbox.length > BACKLOG_LIMIT_BYTES && !seat->is_starting)
        return;
    if (!seat->plugin_path) {
        buffer_add(&seat->outbox, input, length);
        return;
    }
    frame_write(&seat->outbox, kind, input, length);
    if (seat->is_starting)
        seat->withheld_bytes = sizeof(struct frame_head) + length;
}

static bool ask(struct seat *seat, enum frame_kind kind, const char *input, size_t length,
                int64_t limit_ns, struct error *error)
{
    seat->state = SEAT_THINKING;
    seat->limit_ns = limit_ns;
    seat->thinking_ns = 0;
    queue_input(seat, kind, input, length);
    inbox_clear_message(&seat->inbox);

    int64_t now_ns = monotonic_ns();
    seat->check_at_ns = stopwatch_start(&seat->stopwatch, now_ns, current_limit_ns(seat));
    seat->look_at_ns = NEVER;
    if (inbox_has_bytes(&seat->inbox))
        seat->look_at_ns = now_ns;
    else if (seat->is_starting && !seat->plugin_path)
        seat->look_at_ns = now_ns + LOOK_INTERVAL_NS;
    if (seat->is_stopped)
        bot_process_signal(&seat->process, SIGCONT);
    seat->is_stopped = false;
    return send_outbox(seat, error);
}

bool seat_ask(struct seat *seat, int64_t turn, const char *input, size_t length, int64_t limit_ns,
              struct error *error)
{
    if (seat->state == SEAT_THINKING || seat->process.pid == 0)
        return fail(error, "cannot ask a bot that is %s", seat->process.pid ? "thinking" : "gone");
    seat->turn = turn;
    return ask(seat, FRAME_TURN, input, length, limit_ns, error);
}

int seat_watch(const struct seat *seat, struct pollfd fds[SEAT_WATCHED_FDS], int64_t *deadline_ns)
{
    int count = 0;
    *deadline_ns = NEVER;
    if (seat->state != SEAT_THINKING)
        return count;
    *deadline_ns = MIN(seat->check_at_ns, seat->look_at_ns);
    /* In this order, a poll that sees a reply also sees all that was logged before it. */
    if (!seat->replies_closed)
        fds[count++] = (struct pollfd){.fd = seat->process.replies, .events = POLLIN};
    if (!seat->log_closed)
        fds[count++] = (struct pollfd){.fd = seat->process.log, .events = POLLIN};
    if (seat->outbox.length > seat->withheld_bytes)
        fds[count++] = (struct pollfd){.fd = seat->process.input, .events = POLLOUT};
    return count;
}

static void end_startup(struct seat *seat)
{
    int64_t now_ns = monotonic_ns();
    seat->is_starting = false;
    seat->withheld_bytes = 0;
    seat->check_at_ns = stopwatch_start(&seat->stopwatch, now_ns, seat->limit_ns);
}

static void accept_reply(struct seat *seat, int64_t now_ns)
{
    /* A command that answered before we saw it read has spent its time on start-up. */
    int64_t spent_ns = stopwatch_stop(&seat->stopwatch, now_ns);
    seat->thinking_ns = seat->is_starting ? 0 : spent_ns;
    seat->is_starting = false;
    /* By the wall clock, we cannot tell the bot's lateness from our own. */
    if (seat->thinking_ns >= seat->limit_ns && !seat->terms.by_wall_clock) {
        seat_record_late_reply(seat);
        return;
    }
    seat->state = SEAT_REPLIED;
    seat->is_stopped = seat->terms.has_rival && seat->stopwatch.ran_out_of_turn;
    if (seat->is_stopped)
        bot_process_signal(&seat->process, SIGSTOP);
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

static void take_reply(struct seat *seat, int64_t *now_ns)
{
    enum inbox_result result = seat->plugin_path
                                   ? take_frames(seat)
                                   : inbox_take_lines(&seat->inbox, seat->terms.reply_lines);
    if (result == INBOX_COMPLETE)
        accept_reply(seat, *now_ns = monotonic_ns());
    else if (result != INBOX_INCOMPLETE)
        seat_record_invalid(seat, result);
}

/* Reads until the turn is over or the pipe is empty, but not for ever. */
static bool read_replies(struct seat *seat, int64_t *now_ns, struct error *error)
{
    enum { MOST_READS = 8 };
    for (int i = 0; i < MOST_READS && seat->state == SEAT_THINKING; i++) {
        ssize_t count = inbox_fill(&seat->inbox, seat->process.replies);
        if (count < 0 && errno != EAGAIN && errno != EINTR)
            return fail_errno(error, "cannot read from a bot");
        if (count == 0) {
            seat->replies_closed = true;
            seat->look_at_ns = 0;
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

/* A bot's output closes a little before its exit code is known. */
static bool look(struct seat *seat, int64_t now_ns, struct error *error)
{
    bool awaits_first_read = seat->is_starting && !seat->plugin_path;
    if (awaits_first_read && has_read_input(seat))
        end_startup(seat);
    if (seat->replies_closed && bot_process_has_ended(&seat->process))
        return seat_record_death(seat, error);
    seat->look_at_ns =
        awaits_first_read || seat->replies_closed ? now_ns + LOOK_INTERVAL_NS : NEVER;
    return true;
}

static bool check_time(struct seat *seat, int64_t now_ns, struct error *error)
{
    bool was_starting = seat->is_starting;
    int64_t limit_ns = current_limit_ns(seat);
    seat->check_at_ns = stopwatch_check(&seat->stopwatch, now_ns, limit_ns);
    if (seat->stopwatch.charged_ns < limit_ns && !bot_process_has_ended(&seat->process))
        return true;
    /* We may have lost the CPU since the poll, and the bot have gone to sleep on a job done. */
    if (!read_replies(seat, &now_ns, error)
        || (seat->state == SEAT_THINKING && !look(seat, now_ns, error)))
        return false;
    return seat->state != SEAT_THINKING || seat->is_starting != was_starting
           || seat_record_silence(seat, limit_ns, error);
}

static bool is_ready(const struct pollfd *fds, int count, int fd)
{
    for (int i = 0; fds && i < count; i++)
        if (fds[i].fd == fd)
            return fds[i].revents != 0;
    return !fds;
}

static bool exchange(struct seat *seat, const struct pollfd *fds, int64_t *now_ns,
                     struct error *error)
{
    int count = !seat->replies_closed + !seat->log_closed; /* as seat_watch left them */
    if (inbox_has_bytes(&seat->inbox))
        take_reply(seat, now_ns);
    if (is_ready(fds, count, seat->process.replies) && !read_replies(seat, now_ns, error))
        return false;
    if (is_ready(fds, count, seat->process.log))
        seat_read_log(seat);
    return seat->state != SEAT_THINKING || send_outbox(seat, error);
}

bool seat_collect(struct seat *seat, const struct pollfd *fds, struct error *error)
{
    if (seat->state != SEAT_THINKING)
        return true;
    int64_t now_ns = 0;
    if (!exchange(seat, fds, &now_ns, error))
        return false;
    if (now_ns == 0)
        now_ns = monotonic_ns();
    if (seat->process.pid != 0 && now_ns >= seat->weigh_at_ns) {
        seat->weigh_at_ns = now_ns + WEIGH_INTERVAL_NS;
        seat_weigh(seat);
    }
    if (seat->state == SEAT_THINKING && now_ns >= seat->look_at_ns && !look(seat, now_ns, error))
        return false;
    return seat->state != SEAT_THINKING || now_ns < seat->check_at_ns
           || check_time(seat, now_ns, error);
}

/* The stopwatch wants a check far more often than a cancellation must be noticed. */
bool seat_await(struct seat *seat, const _Atomic bool *cancelled, struct error *error)
{
    while (seat->state == SEAT_THINKING) {
        if (cancelled && *cancelled) {
            error_set(error, ERROR_INTERRUPTED, "interrupted");
            return false;
        }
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

enum seat_state seat_state(const struct seat *seat)
{
    return seat->state;
}

struct reply seat_reply(const struct seat *seat)
{
    const struct buffer *message = &seat->inbox.message;
    return (struct reply){buffer_text(message), message->length, seat->thinking_ns};
}

const char *seat_cause(const struct seat *seat)
{
    return buffer_text(&seat->cause);
}

bool seat_was_refused(const struct seat *seat)
{
    return seat->was_refused;
}

/* The game is over, so nothing that happens in here may change its outcome. */
static void call_end(struct seat *seat)
{
    struct buffer last_reply = seat->inbox.message;
    int64_t thinking_ns = seat->thinking_ns;
    seat->inbox.message = (struct buffer){0};
    struct error ignored;
    if (ask(seat, FRAME_END, "", 0, END_LIMIT_NS, &ignored))
        seat_await(seat, NULL, &ignored);
    if (seat->cause.length > 0) {
        char *note = alloc_format("[its end function failed: %s]\n", seat_cause(seat));
        bot_log_add(&seat->log, seat->turn, note, strlen(note));
        free(note);
    }
    buffer_free(&seat->cause);
    buffer_free(&seat->inbox.message);
    seat->inbox.message = last_reply;
    seat->thinking_ns = thinking_ns;
    seat->state = SEAT_REPLIED;
}

void seat_finish(struct seat *seat, bool graceful)
{
    if (seat->process.pid != 0 && graceful && seat->has_end && seat->state == SEAT_REPLIED)
        call_end(seat);
    if (seat->process.pid != 0) {
        bot_process_end(&seat->process);
        seat_read_log(seat);
    }
    if (seat->state == SEAT_THINKING)
        seat->state = SEAT_IDLE;
}

struct seat *seat_run_errand(enum host_role role, const struct launch *launch, bool trusted,
                             struct error *error)
{
    struct terms terms = {
        .startup_ns = ERRAND_LIMIT_NS, .memory_mb = ERRAND_MEMORY_MB, .trusted = trusted};
    struct seat *seat = start_as(role, launch, &terms, error);
    if (!seat || !seat_ask(seat, 0, "", 0, ERRAND_LIMIT_NS, error)
        || !seat_await(seat, NULL, error)) {
        seat_destroy(seat);
        return NULL;
    }
    seat_finish(seat, false);
    return seat;
}

void seat_write_log(const struct seat *seat, struct buffer *out)
{
    bot_log_write(&seat->log, out);
}

int64_t seat_peak_memory_kb(const struct seat *seat)
{
    return seat->process.peak_memory_kb;
}

void seat_destroy(struct seat *seat)
{
    if (!seat)
        return;
    bot_process_close(&seat->process);
    stopwatch_close(&seat->stopwatch);
    buffer_free(&seat->outbox);
    inbox_free(&seat->inbox);
    bot_log_free(&seat->log);
    buffer_free(&seat->cause);
    free(seat->plugin_path);
    free(seat);
}
