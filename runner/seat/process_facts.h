/* What /proc says of a bot. A number that cannot be read counts as 0. */
#ifndef RUNNER_SEAT_PROCESS_FACTS_H
#define RUNNER_SEAT_PROCESS_FACTS_H

#include <dirent.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

struct process_size {
    int64_t peak_kb;
    int64_t private_kb; /* resident or swapped out, and backed by no file */
    int64_t threads;
};

struct process_size process_size(pid_t pid);
/* True if one of its threads is blocked in a read of its standard input. */
bool process_awaits_input(pid_t pid);

enum { MOST_READS_SEEN = 16 };

/* What the threads of a process are doing. */
struct process_waits {
    int threads;
    bool is_running;  /* one is on a CPU, or waiting for one */
    bool is_sleeping; /* one waits for nothing but time to pass */
    bool is_polling;  /* one waits for any of several descriptors, or /proc does not say */
    int read_count;   /* those that are blocked in a read, */
    int read_fds[MOST_READS_SEEN]; /* and of what */
};

struct process_waits process_waits(pid_t pid);
bool process_waits_read(const struct process_waits *waits, int fd);
/* Whether it seems to do nothing but wait for input. */
bool process_waits_at_rest(const struct process_waits *waits);
/* As thread_list_is_asleep. */
bool process_is_asleep(pid_t pid);
bool process_is_traced(pid_t pid);
pid_t process_of_thread(pid_t thread);

/* The scheduler's statistics. A wait for a CPU is added to `delay_ns` only when the wait is
 * over. */
struct run_times {
    int64_t running_ns, delay_ns;
};

/* From an open schedstat file. */
struct run_times run_times_read(int fd);

/* A process's /proc/PID/task, kept open because it is read often. `{.pid = PID}` is a closed
 * one. */
struct thread_list {
    pid_t pid;
    DIR *folder;
    int leader_times_fd;
};

/* The sum over the threads that are alive. */
struct run_times thread_list_times(struct thread_list *threads);
/* True if no thread is seen on a CPU or waiting for one. */
bool thread_list_is_asleep(struct thread_list *threads);
void thread_list_close(struct thread_list *threads);

#endif
