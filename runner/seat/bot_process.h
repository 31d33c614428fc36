/* The process behind a seat, and the pipes to it. */
#ifndef RUNNER_SEAT_BOT_PROCESS_H
#define RUNNER_SEAT_BOT_PROCESS_H

#include "runner/seat/child_protocol.h"
#include "runner/seat/seat.h"

#include <spawn.h>

struct bot_process {
    pid_t pid; /* also its process group; 0 once it is reaped */
    /* Our ends, none of which blocks. */
    int input, replies, log, status;
    int kill_pipe[2];
    int wait_status;
    int64_t peak_memory_kb;
};

/* Starts a child, which waits for its config. Call bot_process_close whether or not this
 * succeeds. */
bool bot_process_start(struct bot_process *process, const struct launch *launch, bool trusted,
                       struct error *error);
bool bot_process_has_ended(const struct bot_process *process);
/* Notes its peak memory. If it has got round its limit on memory or threads, adds to `cause`. */
bool bot_process_is_oversized(struct bot_process *process, const struct seat_limits *limits,
                              struct buffer *cause);
/* How much of what we wrote is still in the input pipe, also after the process has ended. */
int bot_process_unread_bytes(const struct bot_process *process);
/* Signals the bot, and whatever a trusted one has started. */
void bot_process_signal(const struct bot_process *process, int number);
/* Kills and reaps the process, unless that is done already. The pipes can still be read. */
void bot_process_end(struct bot_process *process);
void bot_process_close(struct bot_process *process);

/* For those that start a child in another way: debug_seat.c, and a referee's process. */

/* The path of the child's program, which stays valid; NULL on failure. */
const char *child_program(struct error *error);
/* Initialises attributes that give a child the default signals. Nonzero if it fails. */
int child_plan_attributes(posix_spawnattr_t *attributes, bool in_own_group);
/* Moves a descriptor above those that a child is given, so that one dup2 cannot overwrite the
 * source of another. Returns -1 for -1. */
int child_spare_fd(int fd);
/* Both set errno if they fail. Our end does not block. */
enum { READ_END, WRITE_END };
bool child_open_pipe(int our_end, int *ours, int *theirs);
/* A pair of Unix sockets, on which the child can also send descriptors. */
bool child_open_channel(int type, int *ours, int *theirs);

#endif
