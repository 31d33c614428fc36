/* Two things settle the question at once: a request for a WebSocket that names a player, and a read
 * of the input. Opening a socket does not, since any bot may use the network when it is trusted. So
 * any other sign of a client counts only if the bot leaves its input unread.
 *
 * The input is held back until the bot sleeps, since some clients play on one thread, and exit as
 * soon as another can read a key. */
#include "runner/seat/socket/detect.h"

#include "base/monotonic.h"
#include "runner/seat/bot_process.h"
#include "runner/seat/child_config.h"
#include "runner/seat/socket/board_server.h"
#include "runner/seat/stopwatch.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* Time spent waiting for a CPU counts for none of these, so load changes no outcome. */
#define INPUT_HELD_AT_MOST_NS (5 * NS_PER_S)
#define SLEEP_BEFORE_INPUT_NS (300 * NS_PER_MS) /* for what may be a client */
#define MOST_SLEEP_NS (2 * NS_PER_S)
enum { CHECK_INTERVAL_MS = 1, READ_BYTES = 64 * 1024 };
/* A bot that prints this much without a read is replying blindly. */
enum { MOST_OUTPUT_BYTES = 1024 * 1024 };

struct detector {
    const struct detection *detection;
    const struct seat_limits *limits;
    int64_t check_at_ns;
    struct bot_process process;
    struct stopwatch stopwatch;
    struct board_server *server;
    struct buffer outbox; /* the config, and later the input */
    size_t output_bytes;
    bool output_closed;
    int64_t asleep_at_ns; /* the time of the last check if that found it asleep, else 0 */
    int64_t slept_ns;
    bool has_input;
};

static void note_sleep(struct detector *detector, bool is_asleep)
{
    int64_t now_ns = monotonic_ns();
    if (is_asleep && detector->asleep_at_ns != 0)
        detector->slept_ns += now_ns - detector->asleep_at_ns;
    detector->asleep_at_ns = is_asleep ? now_ns : 0;
}

static bool exchange(struct detector *detector, struct error *error)
{
    struct pollfd fds[1 + BOARD_SERVER_WATCHED_FDS] = {
        {.fd = detector->output_closed ? -1 : detector->process.log, .events = POLLIN}};
    struct buffer *outbox = &detector->outbox;
    ssize_t sent =
        outbox->length ? write(detector->process.input, outbox->bytes, outbox->length) : 0;
    if (sent > 0)
        buffer_drop_front(outbox, (size_t)sent);
    int count = 1 + board_server_watch(detector->server, fds + 1);
    int ready = poll(fds, (nfds_t)count, CHECK_INTERVAL_MS);
    if (ready < 0 && errno != EINTR)
        return fail_errno(error, "cannot wait for a bot");
    if (fds[0].revents) {
        char bytes[READ_BYTES];
        ssize_t length = read(fds[0].fd, bytes, sizeof bytes);
        detector->output_closed = length == 0;
        detector->output_bytes += length > 0 ? (size_t)length : 0;
    }
    note_sleep(detector, ready == 0 && thread_list_is_asleep(&detector->stopwatch.threads));
    return board_server_serve(detector->server, fds + 1, error);
}

static void offer_input(struct detector *detector)
{
    bool has_slept =
        detector->slept_ns > (detector->detection->may_be_client ? SLEEP_BEFORE_INPUT_NS : 0);
    if (detector->has_input || detector->outbox.length > 0
        || bot_process_unread_bytes(&detector->process) > 0
        || (!has_slept && detector->stopwatch.charged_ns < INPUT_HELD_AT_MOST_NS))
        return;
    buffer_add(&detector->outbox, detector->detection->input, detector->detection->input_bytes);
    detector->has_input = true;
}

static enum detected judge(const struct detector *detector)
{
    struct board_server_status status = board_server_status(detector->server);
    size_t left_bytes =
        detector->outbox.length + (size_t)bot_process_unread_bytes(&detector->process);
    if (!status.names_player && detector->has_input
        && left_bytes < detector->detection->input_bytes)
        return DETECTED_STDIO;
    if (status.names_player || board_server_reply(detector->server))
        return DETECTED_WEBSOCKET;
    if (status.saw_tls && detector->detection->may_be_client)
        return DETECTED_TLS;
    return status.used_network && detector->detection->has_address ? DETECTED_WEBSOCKET
                                                                   : DETECTED_NOTHING;
}

static bool has_met_limit(struct detector *detector)
{
    int64_t now_ns = monotonic_ns(), limit_ns = detector->limits->startup_ns;
    if (now_ns < detector->check_at_ns)
        return false;
    detector->check_at_ns = stopwatch_check(&detector->stopwatch, now_ns, limit_ns);
    struct buffer cause = {0};
    bool is_oversized = bot_process_is_oversized(&detector->process, detector->limits, &cause);
    buffer_free(&cause);
    return is_oversized || detector->stopwatch.charged_ns >= limit_ns;
}

static bool is_over(struct detector *detector, enum detected detected)
{
    bool may_yet_dial = detected == DETECTED_NOTHING && detector->detection->may_be_client;
    bool has_waited = !may_yet_dial && detector->slept_ns >= MOST_SLEEP_NS;
    return detected == DETECTED_STDIO || board_server_status(detector->server).names_player
           || has_waited || has_met_limit(detector) || detector->output_bytes > MOST_OUTPUT_BYTES;
}

static bool observe(struct detector *detector, enum detected *detected, struct error *error)
{
    const _Atomic bool *cancelled = detector->detection->cancelled;
    for (;;) {
        if (cancelled && *cancelled)
            return fail_interrupted(error, "interrupted");
        bool has_ended = bot_process_has_ended(&detector->process);
        if (!exchange(detector, error))
            return false;
        *detected = judge(detector);
        if (has_ended || is_over(detector, *detected))
            return true;
        board_server_settle(detector->server, detector->stopwatch.charged_ns);
        offer_input(detector);
    }
}

/* Any other failure of the child recurs in the bot's first game, which reports it. */
static void check_redirection(const struct bot_process *process, enum detected *detected,
                              struct error *error)
{
    char status[STATUS_BYTES] = "";
    if (read(process->status, status, sizeof status - 1) > 0 && strstr(status, CANNOT_REDIRECT)) {
        error_set(error, ERROR_FAILED, "%s", status);
        *detected = DETECTED_NO_REDIRECTION;
    }
}

bool detect_protocol(const struct launch *launch, const struct seat_limits *limits,
                     const struct detection *detection, enum detected *detected,
                     struct error *error)
{
    struct launch redirected = *launch;
    redirected.is_client = true;
    struct detector detector = {.detection = detection, .limits = limits};
    child_config_write(&detector.outbox, ROLE_COMMAND, &redirected, limits);
    bool ok = bot_process_start(&detector.process, &redirected, limits->trusted, error)
              && (detector.server = board_server_create(detector.process.replies, error));
    if (ok) {
        stopwatch_open(&detector.stopwatch, detector.process.pid, false);
        detector.check_at_ns =
            stopwatch_start(&detector.stopwatch, monotonic_ns(), limits->startup_ns);
        board_server_ask(detector.server, detection->input, detection->input_bytes);
        ok = observe(&detector, detected, error);
    }
    if (ok)
        check_redirection(&detector.process, detected, error);
    bot_process_close(&detector.process);
    board_server_destroy(detector.server);
    stopwatch_close(&detector.stopwatch);
    buffer_free(&detector.outbox);
    return ok;
}
