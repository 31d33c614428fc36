/* Runs another program, such as a compiler or sbatch, and waits for it to exit. */
#ifndef BASE_SUBPROCESS_H
#define BASE_SUBPROCESS_H

#include "base/buffer.h"

#include <sys/types.h>

/* The resource limits of each process that the program starts, and of each file that it writes. */
struct subprocess_limits {
    int memory_mib, cpu_s, file_mib;
};

/* Everything is borrowed. */
struct subprocess {
    const struct strings *words;            /* the first is looked up on the PATH */
    const char *folder;                     /* NULL for the current folder */
    char *const *environment;               /* NULL to inherit ours */
    const struct subprocess_limits *limits; /* may be NULL */
    int timeout_s;                          /* by the wall clock; 0 for two minutes */
    /* NULL, or a sign of failure: once the program has printed it, it has only `grace_s` more. */
    const char *failure_text;
    int grace_s;
};

/* Adds the first 64 KiB or so that the program prints to `output`. Fails unless it exits with
 * status 0. */
bool subprocess_run(const struct subprocess *subprocess, struct buffer *output,
                    struct error *error);
/* For any child of this process. It leaves the child to be reaped. */
bool subprocess_has_exited(pid_t pid);
/* For any process: those that its threads have started. The caller frees the array. */
pid_t *process_children(pid_t parent, size_t *count);

#endif
