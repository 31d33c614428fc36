/* No bot may outlive the supervisor, even after kill -9. The child asks for a signal at its
 * parent's death, but that request is lost when a second thread calls execve, and does not cover
 * processes that a trusted bot starts. So there is also a kill pipe, of which we alone hold both
 * ends. When either end is closed, the kernel signals the other end's owner. We make the bot's
 * process group the owner, and SIGKILL the signal. The child does nothing until its config arrives,
 * which is after this is set up. */
#include "runner/seat/bot_process.h"

#include "base/files.h"
#include "base/install_dir.h"
#include "base/subprocess.h"
#include "base/text.h"
#include "runner/seat/child_config.h"
#include "runner/seat/plugin_file.h"
#include "runner/seat/process_facts.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { KB_PER_MB = 1024 };

/* The child's ends of the pipes. */
struct child_ends {
    int input, replies, log, status;
};

static char *child_path;
static struct error child_path_error;

static void prepare_for_children(void)
{
    child_path = install_path("lib/sensei/bot-host", &child_path_error);
    /* If whoever started us ignored SIGCHLD, the kernel would throw exit codes away. */
    struct sigaction action;
    if (sigaction(SIGCHLD, NULL, &action) == 0 && action.sa_handler == SIG_IGN)
        signal(SIGCHLD, SIG_DFL);
}

const char *child_program(struct error *error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_for_children);
    if (!child_path)
        *error = child_path_error;
    return child_path;
}

/* Our own environment, and the preload that a plugin built with a sanitizer needs. */
static void add_trusted_environment(const struct launch *launch, struct strings *environment)
{
    struct plugin_file file = plugin_file_inspect(launch->plugin);
    bool is_sanitized = file.sanitizer_library[0] != '\0';
    for (char **variable = environ; *variable; variable++)
        if (!is_sanitized || !text_starts_with(*variable, "LD_PRELOAD="))
            strings_add(environment, *variable);
    if (is_sanitized)
        strings_adopt(environment, alloc_format("LD_PRELOAD=%s", file.sanitizer_library));
}

int child_spare_fd(int fd)
{
    if (fd < 0 || fd >= FIRST_FREE_FD)
        return fd;
    int spare = fcntl(fd, F_DUPFD_CLOEXEC, FIRST_FREE_FD);
    close(fd);
    return spare;
}

bool child_open_channel(int type, int *ours, int *theirs)
{
    int ends[2];
    if (socketpair(AF_UNIX, type | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, ends) != 0)
        return false;
    *ours = ends[0];
    *theirs = child_spare_fd(ends[1]);
    return *theirs >= 0;
}

bool child_open_pipe(int our_end, int *ours, int *theirs)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    *ours = ends[our_end];
    *theirs = child_spare_fd(ends[!our_end]);
    return *theirs >= 0 && fcntl(*ours, F_SETFL, O_NONBLOCK) == 0;
}

static bool open_pipes(struct bot_process *process, bool is_client, struct child_ends *theirs,
                       struct error *error)
{
    return (child_open_pipe(WRITE_END, &process->input, &theirs->input)
            && (is_client ? child_open_channel(SOCK_STREAM, &process->replies, &theirs->replies)
                          : child_open_pipe(READ_END, &process->replies, &theirs->replies))
            && child_open_pipe(READ_END, &process->log, &theirs->log)
            && child_open_pipe(READ_END, &process->status, &theirs->status)
            && pipe2(process->kill_pipe, O_CLOEXEC) == 0)
           || fail_errno(error, "cannot make pipes for a bot");
}

/* Returns nonzero if it ran out of memory. */
static int plan_descriptors(posix_spawn_file_actions_t *actions, const struct child_ends *theirs)
{
    return posix_spawn_file_actions_init(actions)
           || posix_spawn_file_actions_adddup2(actions, theirs->log, STDOUT_FILENO)
           || posix_spawn_file_actions_adddup2(actions, theirs->log, STDERR_FILENO)
           || posix_spawn_file_actions_adddup2(actions, theirs->input, INPUT_FD)
           || posix_spawn_file_actions_adddup2(actions, theirs->replies, REPLY_FD)
           || posix_spawn_file_actions_adddup2(actions, theirs->status, STATUS_FD)
           || posix_spawn_file_actions_addopen(actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
}

/* The child starts with every signal blocked, and discards those that reached it before it left our
 * process group. Otherwise a Ctrl-Z could stop it, and nobody would continue it. */
int child_plan_attributes(posix_spawnattr_t *attributes, bool in_own_group)
{
    sigset_t all, none;
    short flags = POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK;
    if (in_own_group)
        flags |= POSIX_SPAWN_SETPGROUP;
    return sigfillset(&all) || sigemptyset(&none) || posix_spawnattr_init(attributes)
           || posix_spawnattr_setsigdefault(attributes, &all)
           || posix_spawnattr_setsigmask(attributes, in_own_group ? &all : &none)
           || posix_spawnattr_setflags(attributes, flags);
}

static bool spawn(pid_t *pid, const struct child_ends *theirs, const struct strings *environment,
                  struct error *error)
{
    const char *program = child_program(error);
    if (!program)
        return false;
    char *words[] = {(char *)program, NULL}, *empty[] = {NULL};
    posix_spawn_file_actions_t actions = {0};
    posix_spawnattr_t attributes = {0};
    /* A process group, not a session: a new session gets its own scheduling group, which makes
     * every switch to it slower and lets it escape our nice value. */
    int cause = plan_descriptors(&actions, theirs) || child_plan_attributes(&attributes, true)
                    ? ENOMEM
                    : posix_spawn(pid, program, &actions, &attributes, words,
                                  environment->items ? environment->items : empty);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    errno = cause;
    return cause == 0 || fail_errno(error, "cannot start %s", program);
}

static bool arm_kill_pipe(const struct bot_process *process, struct error *error)
{
    for (int end = READ_END; end <= WRITE_END; end++) {
        int fd = process->kill_pipe[end];
        if (fcntl(fd, F_SETOWN, -process->pid) != 0 || fcntl(fd, F_SETSIG, SIGKILL) != 0
            || fcntl(fd, F_SETFL, O_ASYNC) != 0)
            return fail_errno(error, "cannot tie a bot's life to the runner's");
    }
    return true;
}

bool bot_process_start(struct bot_process *process, const struct launch *launch, bool trusted,
                       struct error *error)
{
    *process = (struct bot_process){
        .input = -1, .replies = -1, .log = -1, .status = -1, .kill_pipe = {-1, -1}};
    struct child_ends theirs = {-1, -1, -1, -1};
    struct strings environment = {0};
    if (trusted)
        add_trusted_environment(launch, &environment);
    bool started = open_pipes(process, launch->is_client, &theirs, error)
                   && spawn(&process->pid, &theirs, &environment, error)
                   && arm_kill_pipe(process, error);
    strings_free(&environment);
    fd_close(&theirs.input);
    fd_close(&theirs.replies);
    fd_close(&theirs.log);
    fd_close(&theirs.status);
    return started;
}

bool bot_process_has_ended(const struct bot_process *process)
{
    return subprocess_has_exited(process->pid);
}

/* The kernel's limits are not enough: RLIMIT_DATA does not count pages that are filled and then
 * made read-only, and RLIMIT_NPROC cannot be set everywhere. */
bool bot_process_is_oversized(struct bot_process *process, const struct seat_limits *limits,
                              struct buffer *cause)
{
    struct process_size size = process_size(process->pid);
    process->peak_memory_kb = MAX(process->peak_memory_kb, size.peak_kb);
    if (limits->trusted)
        return false;
    if (size.private_kb > (int64_t)(limits->memory_mb + stack_mb_of(limits)) * KB_PER_MB)
        buffer_printf(cause, "killed for exceeding the memory limit of %d MiB", limits->memory_mb);
    else if (size.threads > THREAD_LIMIT)
        buffer_printf(cause, "killed for exceeding the limit of %d threads", THREAD_LIMIT);
    else
        return false;
    return true;
}

int bot_process_unread_bytes(const struct bot_process *process)
{
    int unread = 0;
    return ioctl(process->input, FIONREAD, &unread) == 0 ? unread : 0;
}

void bot_process_signal(const struct bot_process *process, int number)
{
    /* The pid cannot be reused before we reap the process. If it has ended, its pipes show that. */
    if (process->pid > 0)
        kill(-process->pid, number);
}

/* A child's ru_maxrss starts at the peak of the process that spawned it, so it tells something only
 * when it is larger than ours. */
static void record_peak_after_exit(struct bot_process *process, const struct rusage *usage)
{
    struct rusage ours;
    if (getrusage(RUSAGE_SELF, &ours) == 0 && usage->ru_maxrss > ours.ru_maxrss)
        process->peak_memory_kb = usage->ru_maxrss;
}

void bot_process_end(struct bot_process *process)
{
    if (process->pid <= 0)
        return;
    int64_t peak_kb = process_size(process->pid).peak_kb;
    bot_process_signal(process, SIGKILL);
    struct rusage usage = {0};
    bool reaped = TEMP_FAILURE_RETRY(wait4(process->pid, &process->wait_status, 0, &usage)) > 0;
    if (peak_kb > 0)
        process->peak_memory_kb = peak_kb;
    else if (reaped)
        record_peak_after_exit(process, &usage);
    process->pid = 0;
}

void bot_process_close(struct bot_process *process)
{
    bot_process_end(process);
    fd_close(&process->input);
    fd_close(&process->replies);
    fd_close(&process->log);
    fd_close(&process->status);
    fd_close(&process->kill_pipe[READ_END]);
    fd_close(&process->kill_pipe[WRITE_END]);
}
