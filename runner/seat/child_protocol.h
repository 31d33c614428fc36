/* The protocol between a seat and its child. Both come from one build, so none of it is public.
 *
 *   seat --- INPUT_FD ---> child  the config, then a frame a turn (a command: its plain input)
 *        <-- REPLY_FD ----        frames (a command: its plain output)
 *        <-- 1 and 2 -----        the log
 *        <-- STATUS_FD ---        the child's status, closed before any of the bot's code runs
 *
 * For a WebSocket client, REPLY_FD is a channel that carries one descriptor, the listener for its
 * calls of `socket`. Its standard output joins the log, and its input stays open and empty.
 *
 * Only STATUS_FD can be trusted, since the bot can write to the others. */
#ifndef RUNNER_SEAT_CHILD_PROTOCOL_H
#define RUNNER_SEAT_CHILD_PROTOCOL_H

#include <stdbool.h>
#include <stdint.h>

enum { INPUT_FD = 3, REPLY_FD, STATUS_FD, FIRST_FREE_FD };

enum { THREAD_LIMIT = 128, USUAL_STACK_MB = 8, OPEN_FILE_LIMIT = 256 };

/* The child writes this on STATUS_FD once its own work is done; text after it says why the command
 * would not start. Anything else there, or nothing, is a failure of the runner. */
#define STATUS_HANDED_OVER '+'
/* That text starts with this if the command is not to blame. */
#define STATUS_MACHINE_FAILED "the machine is short of resources: "
/* While debugging, this follows if the command was ended for awaiting input while it owed a
 * reply. */
#define STATUS_STALLED '?'
enum { STATUS_BYTES = 1024 };

/* A bot that dies of a full stack has this added to its log. */
#define STACK_OVERFLOW_NOTE "[the main thread's stack is full]\n"

/* The child's first argument while debugging, when its descriptors are files. A second argument
 * names a library to preload. */
#define CHILD_DEBUG_FLAG "--debug"
/* With this first argument, the child only redirects its sockets, on the channel whose number
 * follows, and executes the other arguments. That covers a debugger and each run of its bot. */
#define CHILD_REDIRECT_FLAG "--redirect"
/* How the child's status starts if the machine does not allow that. */
#define CANNOT_REDIRECT "a WebSocket client's sockets cannot be redirected"

enum child_role {
    ROLE_PLUGIN,
    ROLE_COMMAND,
    ROLE_PROBE, /* answers a turn with the plugin's description */
    ROLE_TRIAL, /* loads nothing, and answers a turn with an empty reply */
    ROLE_TOOL,  /* a command that may start processes, and write in its folder */
};

static inline bool role_executes(uint32_t role)
{
    return role == ROLE_COMMAND || role == ROLE_TOOL;
}

/* Followed by `items_bytes` of items: a tag, a text and a NUL each. */
struct child_config_head {
    uint32_t role;
    uint16_t confined;
    uint16_t is_client;
    int32_t supervisor_pid;
    int32_t memory_mb;
    int32_t stack_mb;
    int32_t reply_lines;
    uint32_t items_bytes;
    uint64_t dice_seed;
};

enum child_config_tag {
    TAG_FOLDER = 1,
    TAG_WORD, /* of the command; or the plugin's path */
    TAG_READABLE,
    TAG_PARAMETER, /* these three are NAME=VALUE */
    TAG_OPTION,
    TAG_VARIABLE,
    TAG_COUNT,
};

enum frame_kind {
    /* To the child. */
    FRAME_TURN = 0x5E00,
    FRAME_TURN_AFTER_STOP, /* a debugger gets control first */
    FRAME_END,             /* answered with an empty reply */
    /* From the child. */
    FRAME_READY, /* one byte: whether the plugin has an `end` */
    FRAME_REPLY,
    FRAME_TOO_LONG,
    FRAME_UNLOADABLE, /* the text of dlerror */
    FRAME_REFUSAL,    /* why the library is no plugin */
    FRAME_LAST_ERRNO, /* an int, as the plugin dies: a clue to why */
    /* To a command's feeder, before each turn whose reply has no fixed number of lines. */
    FRAME_EXPECTED_REPLY,
};

struct expected_reply {
    int32_t lines;         /* as it had in the stored game; at least 1 */
    int32_t may_await_end; /* the referee may have ended the input before it came */
};

struct frame_head {
    uint32_t kind;
    uint32_t length;
};

/* A description is texts with a NUL after each: the game, and then these for each parameter. */
enum { FIELD_NAME, FIELD_KIND, FIELD_FALLBACK, FIELD_LEAST, FIELD_MOST, FIELD_HELP, FIELD_COUNT };

#endif
