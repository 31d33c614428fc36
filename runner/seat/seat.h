/* runner/seat runs one bot in one confined process: it starts the bot, asks it with a deadline, and
 * reaps it. The process starts as the child (child/, installed as bot-host), which confines itself
 * and then loads the plugin or executes the command.
 *
 *   seat, seat_turn, seat_faults   a seat's start and end, its turns, and its faults
 *   seat_stream                    a bot whose turns only an external referee knows
 *   seat_client, socket/           a command that plays over a WebSocket
 *   bot_process, child_config      starting the child; child_protocol.h has the pipes
 *   command_environment            the variables that fit each runtime to its seat
 *   inbox, bot_log                 what the bot sends: its replies, and its log
 *   log_attributes                 the attributes in that log
 *   seat_output                    stray output and last words among a command's replies
 *   stopwatch, process_facts       thinking time, and what /proc says
 *   fault_text                     a fault's cause in words
 *   machine_check                  whether the machine is to blame for a fault
 *   grants, confinement            what a bot may read, and checks of that
 *   probe, plugin_file             what a plugin declares, and what its file shows
 *   debug_seat, confined_tool      the child under a debugger, and running a compiler
 *
 * A seat never blocks. After seat_ask, poll the descriptors from seat_watch and call seat_collect,
 * until the state is no longer SEAT_THINKING. seat_await does that for a worker; live play does it
 * from its event loop. A reply is timed when it is collected, so a worker must ask its seats one
 * after the other.
 *
 * A function fails only if the runner did. Whatever the bot did is in the seat's state.
 *
 * The bot inherits the calling thread's cores, and dies with that thread. The calling process must
 * ignore SIGPIPE. */
#ifndef RUNNER_SEAT_SEAT_H
#define RUNNER_SEAT_SEAT_H

#include "base/buffer.h"
#include "runner/seat/bot_log.h"

#include <poll.h>
#include <stdint.h>

/* How to start one version of a bot. A seat only borrows it, until seat_start returns. */
struct launch {
    char *folder;              /* the bot's private copy of its files, and its working folder */
    char *plugin;              /* a plugin's absolute path; NULL for a command */
    struct strings command;    /* a command's words; the first is an absolute path */
    struct strings readable;   /* what else it may read and execute, beyond the system's own */
    struct strings parameters; /* NAME=VALUE */
    struct strings files;      /* the absolute path of each file in its private copy */
    bool is_client;            /* a command that plays over a WebSocket; see socket/ */
    bool is_private;           /* it was uploaded, so what it logs goes to no referee */
    struct strings variables;  /* NAME=VALUE; they override the rest of a command's environment */
};

void launch_free(struct launch *launch);

/* The settings and limits of one game. */
struct seat_limits {
    const struct strings *options; /* NAME=VALUE, as the bot is told them */
    uint64_t dice_seed;
    int reply_lines;    /* a command's reply is this many lines; 0 for seat_stream.h */
    int64_t startup_ns; /* not counted as thinking time */
    int memory_mb;
    int stack_mb;       /* 0 for the usual size */
    bool trusted;       /* no confinement and no memory limit */
    bool has_rival;     /* another bot shares the core, so this one may not think out of turn */
    bool by_wall_clock; /* for live play: time spent waiting for a CPU counts too */
    bool keeps_log_excerpt_only;
};

enum seat_state {
    SEAT_IDLE,     /* not asked yet */
    SEAT_THINKING, /* or still starting */
    SEAT_REPLIED,
    /* After one of these the process is gone, and seat_cause says why. */
    SEAT_CRASHED,
    SEAT_TIMEOUT,
    SEAT_INVALID,
};

struct reply {
    /* Lines joined by \n, with no line end after the last. Valid until the next seat_ask. */
    const char *text;
    size_t length;
    int64_t thinking_ns; /* also set after a fault */
    int64_t waiting_ns;  /* for a CPU, on top of that */
};

enum { SEAT_WATCHED_FDS = 4 };

struct seat;

struct seat *seat_start(const struct launch *launch, const struct seat_limits *limits,
                        struct error *error);
/* Sends the input of a turn, and labels the log with `turn` from now on. A bot that thinks for
 * `limit_ns` is killed. It is an error to ask a bot that is thinking or gone. */
bool seat_ask(struct seat *seat, int64_t turn, const char *input, size_t length, int64_t limit_ns,
              struct error *error);
/* Fills in the descriptors to poll (none unless the bot is thinking) and returns their number. Call
 * seat_collect when one is ready, and at `*deadline_ns` (monotonic_ns) at the latest. */
int seat_watch(const struct seat *seat, struct pollfd fds[SEAT_WATCHED_FDS], int64_t *deadline_ns);
/* Handles the descriptors after a poll. With NULL, tries them all. */
bool seat_collect(struct seat *seat, const struct pollfd *fds, struct error *error);
/* Waits until the bot has replied or failed. Fails with ERROR_INTERRUPTED, within 100 ms, once
 * another thread has set `*cancelled`, which may be NULL. */
bool seat_await(struct seat *seat, const _Atomic bool *cancelled, struct error *error);

enum seat_state seat_state(const struct seat *seat);
struct reply seat_reply(const struct seat *seat);
/* After the first reply: how long start-up took, measured as thinking time is. One of less than
 * 20 ms may read 0. */
int64_t seat_startup_ns(const struct seat *seat);
/* The status that a game stores for a seat that ended in this state. */
static inline const char *seat_status_word(enum seat_state state)
{
    return state == SEAT_CRASHED   ? "crashed"
           : state == SEAT_TIMEOUT ? "timeout"
           : state == SEAT_INVALID ? "invalid"
                                   : "ok";
}
/* Why the bot failed, in words for its author; "" if it did not. */
const char *seat_cause(const struct seat *seat);

/* Ends and reaps the process, if it is still there. With `graceful`, a plugin first gets a moment
 * for its `end`, which is the only time that a seat waits on a bot. One that was thinking is
 * left SEAT_IDLE; any other keeps its state. */
void seat_finish(struct seat *seat, bool graceful);
/* What the bot has printed. It is valid until the seat is destroyed. */
const struct bot_log *seat_log(const struct seat *seat);
/* Forgets what it has printed so far. */
void seat_clear_log(struct seat *seat);
/* So far. 0 if it is not known. */
int64_t seat_peak_memory_kb(const struct seat *seat);
/* Kills the bot if need be. Accepts NULL. */
void seat_destroy(struct seat *seat);

#endif
