#include "runner/seat/socket/debug_client.h"

#include "base/monotonic.h"
#include "base/subprocess.h"
#include "runner/seat/fault_text.h"
#include "runner/seat/process_facts.h"
#include "runner/seat/socket/board_server.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

/* SETTLING_MS lets a bot print what follows its reply, and get back to its socket. */
enum { POLL_INTERVAL_MS = 10, SETTLING_MS = 100, STALLED_MS = 5000, DYING_MS = 5000 };

struct client_feeder {
    struct board_server *server;
    struct debug_session *session;
    pid_t bot; /* 0 until it connects */
    bool is_asked;
    int stalled_ms;      /* in this turn */
    int64_t ended_at_ns; /* when the bot was told to end; or 0 */
};

static void end_bot(struct client_feeder *feeder)
{
    poll(NULL, 0, SETTLING_MS);
    kill(feeder->bot, SIGTERM); /* valgrind answers this one with its summary */
    feeder->ended_at_ns = monotonic_ns();
}

/* A debugger may run the bot again from the start. */
static void start_over(struct client_feeder *feeder, pid_t bot)
{
    struct debug_session *session = feeder->session;
    while (session->answered > 0)
        buffer_free(&session->turns[--session->answered].reply);
    session->cause[0] = '\0';
    *feeder = (struct client_feeder){.server = feeder->server, .session = session, .bot = bot};
}

static void ask(struct client_feeder *feeder, const struct debug_turn *turn)
{
    if (turn->stops && process_is_traced(feeder->bot)) {
        poll(NULL, 0, SETTLING_MS);
        if (tgkill(feeder->bot, feeder->bot, SIGTRAP) != 0)
            perror("cannot stop the bot");
    }
    board_server_ask(feeder->server, turn->input.bytes, turn->input.length);
    feeder->is_asked = true;
    feeder->stalled_ms = 0;
}

/* A client that skips a reply would wait for the next board for ever, and so would we. */
static void note_silence(struct client_feeder *feeder)
{
    if (process_is_traced(feeder->bot) || !process_is_asleep(feeder->bot)
        || (feeder->stalled_ms += POLL_INTERVAL_MS) < STALLED_MS)
        return;
    bool is_lost = board_server_status(feeder->server).phase == CONNECTION_LOST;
    snprintf(feeder->session->cause, sizeof feeder->session->cause, "%s",
             is_lost ? CAUSE_DISCONNECTED : CAUSE_UNANSWERED);
    end_bot(feeder);
}

static void play(struct client_feeder *feeder, bool was_silent)
{
    struct debug_session *session = feeder->session;
    const struct buffer *reply = feeder->is_asked ? board_server_reply(feeder->server) : NULL;
    if (reply) {
        buffer_add(&session->turns[session->answered++].reply, buffer_text(reply), reply->length);
        feeder->is_asked = false;
    }
    if (session->answered == session->turn_count)
        end_bot(feeder);
    else if (!feeder->is_asked)
        ask(feeder, &session->turns[session->answered]);
    else if (was_silent)
        note_silence(feeder);
}

static bool take_step(struct client_feeder *feeder, struct error *error)
{
    struct pollfd fds[BOARD_SERVER_WATCHED_FDS];
    int ready = poll(fds, (nfds_t)board_server_watch(feeder->server, fds), POLL_INTERVAL_MS);
    if (ready < 0 && errno != EINTR)
        return fail_errno(error, "cannot wait for the bot");
    if (!board_server_serve(feeder->server, fds, error))
        return false;
    pid_t caller = board_server_status(feeder->server).caller;
    if (caller <= 0)
        return true;
    if (caller != feeder->bot)
        start_over(feeder, caller);
    if (feeder->ended_at_ns == 0)
        play(feeder, ready == 0);
    board_server_settle(feeder->server, monotonic_ns());
    return true;
}

bool debug_client_serve(int channel, pid_t child, struct debug_session *session,
                        struct error *error)
{
    struct client_feeder feeder = {.server = board_server_create(channel, error),
                                   .session = session};
    bool ok = feeder.server;
    while (ok && !subprocess_has_exited(child)) {
        ok = take_step(&feeder, error);
        bool is_overdue =
            feeder.ended_at_ns != 0 && monotonic_ns() - feeder.ended_at_ns > DYING_MS * NS_PER_MS;
        bool is_connected = board_server_status(feeder.server).phase == CONNECTION_READY;
        if (is_overdue && (is_connected || feeder.bot == child) && !process_is_traced(feeder.bot))
            kill(feeder.bot, SIGKILL);
    }
    if (!ok)
        kill(child, SIGKILL);
    board_server_destroy(feeder.server);
    return ok;
}
