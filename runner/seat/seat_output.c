#include "runner/seat/seat_output.h"

#include "runner/seat/seat_internal.h"

#include <string.h>
#include <time.h>

#define LONGEST_WAIT_NS (2 * NS_PER_S)
#define POLL_INTERVAL_NS (200 * NS_PER_US)
/* A runtime may sleep on its way out, so a sleep counts as rest only once it has lasted this long.
 * A bot that has not even read its input gets longer. */
#define SETTLED_SLEEP_NS (30 * NS_PER_MS)
#define SETTLED_SLEEP_UNREAD_NS (500 * NS_PER_MS)

bool seat_replies_on_output(const struct seat *seat)
{
    return !seat->plugin_path && !seat->server;
}

bool seat_has_unread_input(const struct seat *seat)
{
    return seat->outbox.length > 0 || bot_process_unread_bytes(&seat->process) > 0;
}

struct reply seat_extra_line(const struct seat *seat)
{
    struct reply line = {0};
    line.text = inbox_peek_line(&seat->inbox, &line.length);
    return line;
}

void seat_await_rest(struct seat *seat, const _Atomic bool *cancelled)
{
    struct thread_list threads = {.pid = seat->process.pid};
    int64_t start_ns = monotonic_ns(), awake_ns = start_ns;
    while (!bot_process_has_ended(&seat->process) && !(cancelled && *cancelled)) {
        seat_read_log(seat);
        bool has_unread = seat_has_unread_input(seat);
        bool is_asleep = thread_list_is_asleep(&threads);
        int64_t now_ns = monotonic_ns();
        if (!is_asleep)
            awake_ns = now_ns;
        if ((is_asleep && !has_unread && process_awaits_input(seat->process.pid))
            || now_ns - awake_ns > (has_unread ? SETTLED_SLEEP_UNREAD_NS : SETTLED_SLEEP_NS)
            || now_ns - start_ns > LONGEST_WAIT_NS)
            break;
        sleep_ns(POLL_INTERVAL_NS);
    }
    thread_list_close(&threads);
    if (!seat_extra_line(seat).text)
        inbox_fill(&seat->inbox, seat->process.replies); /* a failure recurs at the next turn */
}

/* Blank lines tell nothing: a crash report may open with some, and so may a list of moves. */
static bool opens_with_other_text(const struct buffer *output, const struct game *game)
{
    const char *line = buffer_text(output) + strspn(buffer_text(output), " \t\r\n");
    return *line && game->reply_kind(line, strcspn(line, "\r\n")) != REPLY_COMMAND;
}

bool seat_take_last_words(struct seat *seat, const struct game *game, struct error *error)
{
    if (!bot_process_has_ended(&seat->process))
        return true;
    struct buffer output = {0};
    inbox_copy_rest(&seat->inbox, seat->process.replies, &output);
    bool are_last_words = opens_with_other_text(&output, game);
    buffer_free(&output);
    if (!are_last_words)
        return true;
    seat->is_starting = seat->turn == 0; /* as it was before this reply, unless it has read */
    return seat_record_death(seat, error);
}
