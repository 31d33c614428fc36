#include "tool.h"

#include "interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_OUTPUT_BYTES = 64 * 1024, CHUNK_BYTES = 4096 };

/* Returns 0 or an error number, as the posix_spawn family does. */
static int spawn(const struct strings *words, const char *folder, char *const *environment,
                 int output_fd, pid_t *pid)
{
    posix_spawn_file_actions_t actions;
    int code = posix_spawn_file_actions_init(&actions);
    if (code != 0)
        return code;
    code = posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    for (int fd = STDOUT_FILENO; code == 0 && fd <= STDERR_FILENO; fd++)
        code = posix_spawn_file_actions_adddup2(&actions, output_fd, fd);
    if (code == 0 && folder)
        code = posix_spawn_file_actions_addchdir_np(&actions, folder);
    if (code == 0)
        code = posix_spawnp(pid, words->items[0], &actions, NULL, words->items, environment);
    posix_spawn_file_actions_destroy(&actions);
    return code;
}

static void collect(int fd, struct buffer *output)
{
    char chunk[CHUNK_BYTES];
    for (ssize_t got; !interrupt_requested() && (got = read(fd, chunk, sizeof chunk)) != 0;) {
        if (got < 0 && errno != EINTR)
            return;
        if (got > 0 && output->length < MOST_OUTPUT_BYTES)
            buffer_add(output, chunk, (size_t)got);
    }
}

static bool reap(pid_t pid, const char *program, struct error *error)
{
    if (interrupt_requested())
        kill(pid, SIGTERM); /* it cannot be gone before it is reaped */
    int status;
    while (waitpid(pid, &status, 0) < 0)
        if (errno != EINTR)
            return fail_errno(error, "cannot wait for %s", program);
    if (interrupt_requested()) {
        error_set(error, ERROR_INTERRUPTED, "interrupted");
        return false;
    }
    if (WIFSIGNALED(status))
        return fail(error, "%s was ended by a signal: %s", program, strsignal(WTERMSIG(status)));
    return WEXITSTATUS(status) == 0
           || fail(error, "%s exited with status %d", program, WEXITSTATUS(status));
}

bool tool_run_with(const struct strings *words, const char *folder, char *const *environment,
                   struct buffer *output, struct error *error)
{
    const char *program = words->items[0];
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return fail_errno(error, "cannot create a pipe for %s", program);
    pid_t pid = 0;
    int code = spawn(words, folder, environment, ends[1], &pid);
    close(ends[1]);
    if (code == 0)
        collect(ends[0], output);
    close(ends[0]);
    if (code != 0)
        return fail(error, "cannot run %s: %s", program,
                    code == ENOENT ? "it is not installed" : strerror(code));
    return reap(pid, program, error);
}

bool tool_run(const struct strings *words, const char *folder, struct buffer *output,
              struct error *error)
{
    return tool_run_with(words, folder, environ, output, error);
}
