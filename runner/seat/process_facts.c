#include "runner/seat/process_facts.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { LINE_BYTES = 128, STATUS_BYTES = 8192 };
/* A folder has two links, and one more for each folder in it. */
enum { LINKS_WITH_ONE_THREAD = 3 };

static void read_text(int fd, char *text, size_t size)
{
    ssize_t length = fd < 0 ? 0 : pread(fd, text, size - 1, 0);
    text[length < 0 ? 0 : length] = '\0';
}

static void read_file(int folder_fd, const char *path, char *text, size_t size)
{
    int fd = openat(folder_fd, path, O_RDONLY | O_CLOEXEC);
    read_text(fd, text, size);
    if (fd >= 0)
        close(fd);
}

static int64_t status_field(const char *status, const char *label)
{
    const char *found = strstr(status, label);
    return found ? strtoll(found + strlen(label), NULL, 10) : 0;
}

static bool open_list(struct thread_list *threads)
{
    if (threads->folder)
        return true;
    char path[LINE_BYTES];
    snprintf(path, sizeof path, "/proc/%d/task", threads->pid);
    if (!(threads->folder = opendir(path)))
        return false;
    snprintf(path, sizeof path, "%d/schedstat", threads->pid);
    threads->leader_times_fd = openat(dirfd(threads->folder), path, O_RDONLY | O_CLOEXEC);
    return true;
}

void thread_list_close(struct thread_list *threads)
{
    if (!threads->folder)
        return;
    closedir(threads->folder);
    threads->folder = NULL;
    if (threads->leader_times_fd >= 0)
        close(threads->leader_times_fd);
}

/* Reads the named file of the next thread. After the last one, returns false. */
static bool read_next_thread(struct thread_list *threads, const char *name, char *text, size_t size)
{
    for (const struct dirent *entry; (entry = readdir(threads->folder));) {
        if (entry->d_name[0] == '.')
            continue;
        char path[NAME_MAX + LINE_BYTES];
        snprintf(path, sizeof path, "%s/%s", entry->d_name, name);
        read_file(dirfd(threads->folder), path, text, size);
        return true;
    }
    return false;
}

static bool start_walk(struct thread_list *threads)
{
    if (!open_list(threads))
        return false;
    rewinddir(threads->folder);
    return true;
}

struct process_size process_size(pid_t pid)
{
    char path[LINE_BYTES], status[STATUS_BYTES];
    snprintf(path, sizeof path, "/proc/%d/status", pid);
    read_file(AT_FDCWD, path, status, sizeof status);
    if (!strstr(status, "\nVmHWM:")) {
        /* The first thread has ended. The memory shows under any other. */
        struct thread_list threads = {.pid = pid};
        bool more = start_walk(&threads);
        while (more && !strstr(status, "\nVmHWM:"))
            more = read_next_thread(&threads, "status", status, sizeof status);
        thread_list_close(&threads);
    }
    return (struct process_size){
        .peak_kb = status_field(status, "\nVmHWM:"),
        .private_kb = status_field(status, "\nRssAnon:") + status_field(status, "\nVmSwap:")
                      + status_field(status, "\nVmPTE:"),
        .threads = status_field(status, "\nThreads:"),
    };
}

/* Older architectures have calls that the newer ones lack. */
static long modern_call(long number)
{
#ifdef SYS_poll
    return number == SYS_poll         ? SYS_ppoll
           : number == SYS_select     ? SYS_pselect6
           : number == SYS_epoll_wait ? SYS_epoll_pwait
                                      : number;
#else
    return number;
#endif
}

/* `call` is "running", or the call's number and its arguments. */
static void add_wait(struct process_waits *waits, const char *call)
{
    char *rest;
    long number = modern_call(strtol(call, &rest, 10));
    unsigned long first = strtoul(rest, &rest, 16), second = strtoul(rest, NULL, 16);
    bool polls = number == SYS_ppoll || number == SYS_pselect6;
    bool polls_nothing = polls && (number == SYS_ppoll ? second : first) == 0;
    if (*call == 'r')
        waits->is_running = true;
    else if (number == SYS_nanosleep || number == SYS_clock_nanosleep || polls_nothing)
        waits->is_sleeping = true;
    else if (polls || number == SYS_epoll_pwait)
        waits->is_polling = true;
    else if ((number == SYS_read || number == SYS_readv) && waits->read_count < MOST_READS_SEEN)
        waits->read_fds[waits->read_count++] = (int)first;
}

struct process_waits process_waits(pid_t pid)
{
    struct process_waits waits = {0};
    struct thread_list threads = {.pid = pid};
    bool is_any_shown = false, is_open = start_walk(&threads);
    for (char call[LINE_BYTES]; is_open && read_next_thread(&threads, "syscall", call, sizeof call);
         waits.threads++) {
        is_any_shown |= *call != '\0';
        if (*call)
            add_wait(&waits, call);
    }
    if (is_open && !is_any_shown) {
        waits.is_running = !thread_list_is_asleep(&threads);
        waits.is_polling = true;
    }
    thread_list_close(&threads);
    return waits;
}

bool process_waits_read(const struct process_waits *waits, int fd)
{
    for (int i = 0; i < waits->read_count; i++)
        if (waits->read_fds[i] == fd)
            return true;
    return false;
}

bool process_waits_at_rest(const struct process_waits *waits)
{
    return !waits->is_running && !waits->is_sleeping
           && (waits->is_polling || process_waits_read(waits, STDIN_FILENO));
}

bool process_awaits_input(pid_t pid)
{
    struct process_waits waits = process_waits(pid);
    return process_waits_read(&waits, STDIN_FILENO);
}

bool process_is_asleep(pid_t pid)
{
    struct thread_list threads = {.pid = pid};
    bool is_asleep = thread_list_is_asleep(&threads);
    thread_list_close(&threads);
    return is_asleep;
}

static int64_t read_status_field(pid_t pid, const char *label)
{
    char path[LINE_BYTES], status[STATUS_BYTES];
    snprintf(path, sizeof path, "/proc/%d/status", pid);
    read_file(AT_FDCWD, path, status, sizeof status);
    return status_field(status, label);
}

bool process_is_traced(pid_t pid)
{
    return read_status_field(pid, "\nTracerPid:") != 0;
}

pid_t process_of_thread(pid_t thread)
{
    return (pid_t)read_status_field(thread, "\nTgid:");
}

static void add_run_times(struct run_times *sum, const char *schedstat)
{
    char *rest;
    sum->running_ns += strtoll(schedstat, &rest, 10);
    sum->delay_ns += strtoll(rest, NULL, 10);
}

struct run_times run_times_read(int fd)
{
    char text[LINE_BYTES];
    struct run_times times = {0};
    read_text(fd, text, sizeof text);
    add_run_times(&times, text);
    return times;
}

struct run_times thread_list_times(struct thread_list *threads)
{
    struct run_times sum = {0};
    struct stat folder;
    if (!open_list(threads))
        return sum;
    if (fstat(dirfd(threads->folder), &folder) == 0 && folder.st_nlink == LINKS_WITH_ONE_THREAD)
        return run_times_read(threads->leader_times_fd);
    rewinddir(threads->folder);
    for (char text[LINE_BYTES]; read_next_thread(threads, "schedstat", text, sizeof text);)
        add_run_times(&sum, text);
    return sum;
}

bool thread_list_is_asleep(struct thread_list *threads)
{
    if (!start_walk(threads))
        return true; /* or no deadline would ever pass */
    for (char text[LINE_BYTES]; read_next_thread(threads, "stat", text, sizeof text);) {
        /* "PID (NAME) STATE ...", where the bot chooses the name. No text: it ended just now. */
        const char *name_end = strrchr(text, ')');
        if (!name_end || strncmp(name_end, ") R", strlen(") R")) == 0)
            return false;
    }
    return true;
}
