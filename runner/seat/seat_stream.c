#include "runner/seat/seat_stream.h"

#include "runner/seat/seat_internal.h"
#include "runner/seat/seat_output.h"

#include <errno.h>
#include <signal.h>
#include <sys/param.h>
#include <unistd.h>

#define NO_LIMIT_NS (NEVER / 2)
#define READY_CHECK_INTERVAL_NS (2 * NS_PER_MS)

bool seat_is_at_rest(const struct seat *seat)
{
    if (seat_has_unread_input(seat))
        return false;
    struct process_waits waits = process_waits(seat->process.pid);
    return process_waits_at_rest(&waits);
}

/* Other threads may be busy for good, and a bot may print without ever reading. */
static bool is_command_ready(const struct seat *seat, bool has_printed)
{
    if (seat_has_unread_input(seat))
        return false;
    struct process_waits waits = process_waits(seat->process.pid);
    return process_waits_at_rest(&waits) || process_waits_read(&waits, STDIN_FILENO)
           || (has_printed && !waits.is_running && !waits.is_sleeping);
}

static bool wait_briefly(struct pollfd *fds, int count, int64_t wait_ns, struct error *error)
{
    struct timespec timeout = timespec_from_ns(MAX(0, wait_ns));
    return ppoll(fds, (nfds_t)count, &timeout, NULL) >= 0 || errno == EINTR
           || fail_errno(error, "cannot wait for a bot");
}

/* What it prints stays in the pipe. It is not failed at the limit: its first input will show. */
static bool warm_up_command(struct seat *seat, const _Atomic bool *cancelled, struct error *error)
{
    int64_t limit_ns = seat->limits.startup_ns;
    struct pollfd output = {.fd = seat->process.replies, .events = POLLIN};
    while (seat->stopwatch.charged_ns < limit_ns && !bot_process_has_ended(&seat->process)
           && !is_command_ready(seat, output.revents)) {
        if (cancelled && *cancelled)
            return fail_interrupted(error, "interrupted");
        if (!wait_briefly(NULL, 0, READY_CHECK_INTERVAL_NS, error)
            || !wait_briefly(&output, 1, 0, error) || !seat_send(seat, error))
            return false;
        seat_read_log(seat);
        if (monotonic_ns() < seat->check_at_ns)
            continue;
        seat->check_at_ns = stopwatch_check(&seat->stopwatch, monotonic_ns(), limit_ns);
        seat_check_memory(seat);
        if (seat->state != SEAT_THINKING)
            return true;
    }
    seat->warmed_up_ns = seat->stopwatch.charged_ns;
    seat->is_excused = true;
    seat->check_at_ns =
        stopwatch_start(&seat->stopwatch, monotonic_ns(), MAX(0, limit_ns - seat->warmed_up_ns));
    return true;
}

static bool warm_up_plugin(struct seat *seat, const _Atomic bool *cancelled, struct error *error)
{
    while (seat->state == SEAT_THINKING && seat->is_starting) {
        if (cancelled && *cancelled)
            return fail_interrupted(error, "interrupted");
        struct pollfd fds[SEAT_WATCHED_FDS];
        int64_t deadline_ns;
        int count = seat_watch(seat, fds, &deadline_ns);
        if (!wait_briefly(fds, count, deadline_ns - monotonic_ns(), error)
            || !seat_collect(seat, fds, error))
            return false;
    }
    if (seat->state == SEAT_THINKING)
        seat->state = SEAT_IDLE;
    return true;
}

bool seat_warm_up(struct seat *seat, const _Atomic bool *cancelled, struct error *error)
{
    seat->state = SEAT_THINKING;
    seat->limit_ns = NO_LIMIT_NS;
    seat->status_check_at_ns = NEVER;
    seat->check_at_ns = stopwatch_start(&seat->stopwatch, monotonic_ns(), seat->limits.startup_ns);
    return seat_send(seat, error)
           && (seat->plugin_path ? warm_up_plugin : warm_up_command)(seat, cancelled, error);
}

bool seat_exited_well(const struct seat *seat)
{
    return seat->has_died && seat->process.wait_status == 0;
}

void seat_release(struct seat *seat)
{
    if (!seat->is_stopped || !seat_is_excused(seat))
        return;
    bot_process_signal(&seat->process, SIGCONT);
    seat->is_stopped = false;
    /* The stopwatch has taken the stop for a sleep. */
    seat->check_at_ns = stopwatch_start(&seat->stopwatch, monotonic_ns(), seat->limit_ns);
}

bool seat_feed(struct seat *seat, int64_t turn, const char *input, size_t length, int64_t limit_ns,
               struct error *error)
{
    if (seat->state == SEAT_THINKING && !seat->is_excused) {
        buffer_add(&seat->outbox, input, length);
        return seat_send(seat, error);
    }
    /* Or a reply that comes before we have seen it read would count as start-up. */
    if (seat->is_starting && process_awaits_input(seat->process.pid)) {
        seat->is_starting = false;
        seat->memory_check_at_ns = 0;
    }
    /* The start of a line is the start of its next reply. */
    struct buffer unfinished = {0};
    if (!seat->inbox.is_complete)
        buffer_add(&unfinished, buffer_text(&seat->inbox.message), seat->inbox.message.length);
    seat->turn = turn;
    bool ok = seat_ask_with(seat, FRAME_TURN, input, length, limit_ns, error);
    buffer_add(&seat->inbox.message, buffer_text(&unfinished), unfinished.length);
    buffer_free(&unfinished);
    return ok;
}

bool seat_end_input(struct seat *seat, struct error *error)
{
    if (!seat_feed(seat, seat->turn, "", 0, seat->limit_ns, error))
        return false;
    close(seat->process.input);
    seat->process.input = -1;
    return true;
}

void seat_listen(struct seat *seat)
{
    inbox_clear_message(&seat->inbox);
    seat->state = SEAT_THINKING;
    seat->is_excused = true;
    if (inbox_has_bytes(&seat->inbox))
        seat->status_check_at_ns = 0;
}

bool seat_excuse_if_at_rest(struct seat *seat)
{
    struct process_waits waits = process_waits(seat->process.pid);
    /* Or our own wait for the core, at each of these looks, would be deducted from its sleep. */
    if (!waits.is_running && !seat->is_starting && seat->check_at_ns > monotonic_ns())
        seat->check_at_ns = stopwatch_check(&seat->stopwatch, monotonic_ns(), seat->limit_ns);
    /* In this order, since it may reply on its way to rest. */
    struct pollfd output = {.fd = seat->process.replies, .events = POLLIN};
    if (!process_waits_at_rest(&waits) || !seat_is_at_rest(seat)
        || (poll(&output, 1, 0) != 0 && (output.revents & POLLIN)))
        return false;
    if (seat->is_starting) {
        seat->is_starting = false;
        seat->check_at_ns = stopwatch_start(&seat->stopwatch, monotonic_ns(), seat->limit_ns);
    }
    stopwatch_stop(&seat->stopwatch, monotonic_ns()); /* what it does next is out of turn */
    seat->is_excused = true;
    return true;
}

bool seat_is_excused(const struct seat *seat)
{
    return seat->state == SEAT_THINKING && seat->is_excused;
}

bool seat_is_overdue(const struct seat *seat)
{
    return seat_is_excused(seat) && !seat->is_stopped && seat->check_at_ns == NEVER;
}

bool seat_end_as_late(struct seat *seat, struct error *error)
{
    return seat_record_timeout(seat, seat->is_starting ? seat->limits.startup_ns : seat->limit_ns,
                               error);
}
