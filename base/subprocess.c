#include "base/subprocess.h"

#include "base/files.h"
#include "base/interrupt.h"
#include "base/paths.h"
#include "base/time_limit.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_OUTPUT_BYTES = 64 * 1024, CHUNK_BYTES = 4096, POLL_INTERVAL_MS = 50 };
enum { DEFAULT_TIMEOUT_S = 120, MOST_CHILD_LIST_BYTES = 64 << 20 };

/* A limit that is lower already stays as it is. */
static bool lower_limit(int resource, rlim_t most)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        return false;
    limit.rlim_cur = MIN(limit.rlim_cur, most);
    return setrlimit(resource, &limit) == 0;
}

static bool prepare_child(const struct subprocess *subprocess, int output_fd)
{
    const struct subprocess_limits *limits = subprocess->limits;
    int null_fd = open("/dev/null", O_RDONLY | O_CLOEXEC);
    sigset_t none; /* our thread may have blocked them all */
    return sigemptyset(&none) == 0 && sigprocmask(SIG_SETMASK, &none, NULL) == 0 && null_fd >= 0
           && dup2(null_fd, STDIN_FILENO) >= 0 && dup2(output_fd, STDOUT_FILENO) >= 0
           && dup2(output_fd, STDERR_FILENO) >= 0
           && (!subprocess->folder || chdir(subprocess->folder) == 0)
           && (!limits
               || (lower_limit(RLIMIT_DATA, (rlim_t)limits->memory_mib << 20)
                   && lower_limit(RLIMIT_CPU, (rlim_t)limits->cpu_s)
                   && lower_limit(RLIMIT_FSIZE, (rlim_t)limits->file_mib << 20)));
}

/* Uses fork, since posix_spawn cannot set limits. Returns 0, or the errno of what failed. */
static int spawn(const struct subprocess *subprocess, int output_fd, pid_t *pid)
{
    int report[2], cause = 0;
    if (pipe2(report, O_CLOEXEC) != 0)
        return errno;
    *pid = fork();
    if (*pid == 0) {
        char **words = subprocess->words->items;
        if (prepare_child(subprocess, output_fd))
            execvpe(words[0], words, subprocess->environment ? subprocess->environment : environ);
        _exit(fd_write_all(report[1], &(int){errno}, sizeof(int)) ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    if (*pid < 0)
        cause = errno;
    close(report[1]);
    if (TEMP_FAILURE_RETRY(read(report[0], &cause, sizeof cause)) > 0)
        TEMP_FAILURE_RETRY(waitpid(*pid, NULL, 0));
    close(report[0]);
    return cause;
}

bool subprocess_has_exited(pid_t pid)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

/* False once the pipe is closed. */
static bool take_chunk(int fd, struct buffer *output)
{
    char chunk[CHUNK_BYTES];
    ssize_t got = read(fd, chunk, sizeof chunk);
    if (got > 0 && output->length < MOST_OUTPUT_BYTES)
        buffer_add(output, chunk, (size_t)got);
    return got > 0 || (got < 0 && errno == EINTR);
}

static bool has_printed_failure(const struct subprocess *subprocess, const struct buffer *output)
{
    return subprocess->failure_text && strstr(buffer_text(output), subprocess->failure_text);
}

/* Reads until the program has exited, though a process that it left behind may hold the pipe open.
 * Returns false if time runs out first. Another thread may receive the interrupt's signal, so this
 * polls with a short timeout. */
static bool collect(const struct subprocess *subprocess, pid_t pid, int fd, int timeout_s,
                    struct buffer *output)
{
    struct pollfd source = {.fd = fd, .events = POLLIN};
    struct time_limit limit = time_limit_start(timeout_s * NS_PER_S);
    while (!interrupt_requested()) {
        bool was_over = subprocess_has_exited(pid);
        int ready = poll(&source, 1, was_over ? 0 : source.fd < 0 ? 1 : POLL_INTERVAL_MS);
        if (was_over && (ready == 0 || output->length >= MOST_OUTPUT_BYTES))
            break;
        if (ready > 0 && !take_chunk(fd, output))
            source.fd = -1;
        if (ready > 0 && has_printed_failure(subprocess, output))
            limit.left_ns = MIN(limit.left_ns, subprocess->grace_s * NS_PER_S);
        if (time_limit_is_over(&limit))
            return false;
    }
    return true;
}

pid_t *process_children(pid_t parent, size_t *count)
{
    char *folder = alloc_format("/proc/%d/task", parent);
    struct strings threads = {0};
    folder_list(folder, &threads);
    struct buffer list = {0};
    for (size_t i = 0; i < threads.count; i++) {
        char *path = alloc_format("%s/%s/children", folder, threads.items[i]);
        struct error ignored; /* the thread may have ended */
        file_read(path, MOST_CHILD_LIST_BYTES, &list, &ignored);
        free(path);
    }
    pid_t *children = NULL;
    *count = 0;
    char *at = (char *)buffer_text(&list);
    for (long child; (child = strtol(at, &at, 10)) > 0;) {
        children = alloc_grow(children, *count, sizeof *children);
        children[(*count)++] = (pid_t)child;
    }
    buffer_free(&list);
    strings_free(&threads);
    free(folder);
    return children;
}

/* The program shares our process group, so that Ctrl-C reaches it. So its descendants have to be
 * found one by one; a stopped process starts no more, and reaps none. */
static void kill_with_descendants(pid_t pid)
{
    kill(pid, SIGSTOP);
    size_t count;
    pid_t *children = process_children(pid, &count);
    for (size_t i = 0; i < count; i++)
        kill_with_descendants(children[i]);
    kill(pid, SIGKILL);
    free(children);
}

static bool reap(pid_t pid, const char *program, struct error *error)
{
    if (interrupt_requested())
        kill(pid, SIGTERM); /* the pid stays valid until it is reaped */
    int status;
    while (waitpid(pid, &status, 0) < 0)
        if (errno != EINTR)
            return fail_errno(error, "cannot wait for %s", program);
    if (interrupt_requested())
        return fail_interrupted(error, "interrupted");
    if (WIFSIGNALED(status))
        return fail(error, "%s was ended by a signal: %s", program, strsignal(WTERMSIG(status)));
    return WEXITSTATUS(status) == 0
           || fail(error, "%s exited with status %d", program, WEXITSTATUS(status));
}

bool subprocess_run(const struct subprocess *subprocess, struct buffer *output, struct error *error)
{
    const char *program = subprocess->words->items[0];
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return fail_errno(error, "cannot create a pipe for %s", program);
    pid_t pid = 0;
    int code = spawn(subprocess, ends[1], &pid);
    close(ends[1]);
    int timeout_s = subprocess->timeout_s > 0 ? subprocess->timeout_s : DEFAULT_TIMEOUT_S;
    bool is_late = code == 0 && !collect(subprocess, pid, ends[0], timeout_s, output);
    if (is_late)
        kill_with_descendants(pid);
    close(ends[0]);
    if (code != 0)
        return fail(error, "cannot run %s: %s", program,
                    code == ENOENT ? "it is not installed" : strerror(code));
    bool ok = reap(pid, program, error);
    if (is_late && has_printed_failure(subprocess, output))
        return fail(error, "%s reported a failure and did not exit", program);
    return is_late ? fail(error, "%s took more than %d s", program, timeout_s) : ok;
}
