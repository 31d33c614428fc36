/* Starts and ends a seat. seat_turn.c has the turns in between. */
#include "base/monotonic.h"
#include "runner/seat/child_config.h"
#include "runner/seat/process_facts.h"
#include "runner/seat/seat_internal.h"
#include "runner/seat/seat_roles.h"

#include <stdlib.h>
#include <string.h>

#define END_LIMIT_NS (500 * NS_PER_MS)
#define RUN_ONCE_LIMIT_NS (5 * NS_PER_S)
enum { RUN_ONCE_MEMORY_MB = 2048 };

void launch_free(struct launch *launch)
{
    free(launch->folder);
    free(launch->plugin);
    strings_free(&launch->command);
    strings_free(&launch->readable);
    strings_free(&launch->parameters);
    strings_free(&launch->variables);
    strings_free(&launch->files);
    *launch = (struct launch){0};
}

static struct seat *start_as(enum child_role role, const struct launch *launch,
                             const struct seat_limits *limits, struct error *error)
{
    struct seat *seat = alloc_zeroed(1, sizeof *seat);
    seat->limits = *limits;
    seat->limits.options = NULL;
    seat->log.keeps_excerpt_only = limits->keeps_log_excerpt_only;
    if (role != ROLE_COMMAND)
        seat->plugin_path = alloc_text(launch->plugin ? launch->plugin : "");
    else
        seat->program_path = alloc_text(launch->command.items[0]);
    seat->is_starting = true;
    child_config_write(&seat->outbox, role, launch, limits);
    seat->sent_bytes = -(int64_t)seat->outbox.length;
    /* If a rival shares the core, even start-up has to wait for this bot's turn. So does a
     * client's, since its sockets are served only while it thinks. */
    if (!bot_process_start(&seat->process, launch, limits->trusted, error)
        || (launch->is_client
            && !(seat->server = board_server_create(seat->process.replies, error)))
        || !(limits->has_rival || seat->server || seat_send(seat, error))) {
        seat_destroy(seat);
        return NULL;
    }
    stopwatch_open(&seat->stopwatch, seat->process.pid, limits->by_wall_clock);
    seat->memory_check_at_ns = monotonic_ns() + MEMORY_CHECK_INTERVAL_NS;
    return seat;
}

struct seat *seat_start(const struct launch *launch, const struct seat_limits *limits,
                        struct error *error)
{
    return start_as(launch->plugin ? ROLE_PLUGIN : ROLE_COMMAND, launch, limits, error);
}

enum seat_state seat_state(const struct seat *seat)
{
    return seat->state;
}

struct reply seat_reply(const struct seat *seat)
{
    const struct buffer *message = &seat->inbox.message;
    return (struct reply){buffer_text(message), message->length, seat->thinking_ns,
                          seat->thinking_ns > 0 ? seat->stopwatch.waiting_ns : 0};
}

int64_t seat_startup_ns(const struct seat *seat)
{
    return seat->startup_ns;
}

const char *seat_cause(const struct seat *seat)
{
    return buffer_text(&seat->cause);
}

bool seat_was_refused(const struct seat *seat)
{
    return seat->was_refused;
}

/* Calls the plugin's `end`. The game is over, so nothing here may change its outcome. */
static void call_end(struct seat *seat)
{
    struct buffer last_reply = seat->inbox.message;
    int64_t thinking_ns = seat->thinking_ns;
    seat->inbox.message = (struct buffer){0};
    struct error ignored;
    if (seat_ask_with(seat, FRAME_END, "", 0, END_LIMIT_NS, &ignored))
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

struct seat *seat_run_once(enum child_role role, const struct launch *launch, bool trusted,
                           struct error *error)
{
    struct seat_limits limits = {
        .startup_ns = RUN_ONCE_LIMIT_NS, .memory_mb = RUN_ONCE_MEMORY_MB, .trusted = trusted};
    struct seat *seat = start_as(role, launch, &limits, error);
    if (!seat || !seat_ask(seat, 0, "", 0, RUN_ONCE_LIMIT_NS, error)
        || !seat_await(seat, NULL, error)) {
        seat_destroy(seat);
        return NULL;
    }
    seat_finish(seat, false);
    return seat;
}

const struct bot_log *seat_log(const struct seat *seat)
{
    return &seat->log;
}

void seat_clear_log(struct seat *seat)
{
    bot_log_free(&seat->log);
    seat->log.keeps_excerpt_only = seat->limits.keeps_log_excerpt_only;
}

int64_t seat_peak_memory_kb(const struct seat *seat)
{
    const struct bot_process *process = &seat->process;
    int64_t now_kb = process->pid > 0 ? process_size(process->pid).peak_kb : 0;
    return now_kb > 0 ? now_kb : process->peak_memory_kb;
}

void seat_destroy(struct seat *seat)
{
    if (!seat)
        return;
    bot_process_close(&seat->process);
    board_server_destroy(seat->server);
    stopwatch_close(&seat->stopwatch);
    buffer_free(&seat->outbox);
    inbox_free(&seat->inbox);
    bot_log_free(&seat->log);
    buffer_free(&seat->cause);
    free(seat->plugin_path);
    free(seat->program_path);
    free(seat);
}
