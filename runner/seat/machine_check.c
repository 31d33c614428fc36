#include "runner/seat/machine_check.h"

#include "base/cores.h"
#include "base/files.h"
#include "base/paths.h"
#include "runner/seat/seat_internal.h"

#include <ctype.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Java and Node reserve about this much address space that they never touch. */
enum { RESERVED_MB = 4096, BYTES_PER_MB = 1024 * 1024 };
/* Twice a bot's due, since another bot that used them up may have ended by now. */
enum { WANTED_THREADS = 2 * THREAD_LIMIT };
enum { FOLDER_OWN_LINKS = 2 };

bool machine_check_files(const struct launch *launch, struct error *error)
{
    for (size_t i = 0; i < launch->files.count; i++)
        if (access(launch->files.items[i], F_OK) != 0)
            return fail_errno(error, "something has removed a bot's private copy in $TMPDIR: %s",
                              launch->files.items[i]);
    return true;
}

static struct rlimit limit_on(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 ? limit : (struct rlimit){RLIM_INFINITY, RLIM_INFINITY};
}

/* A process's task folder has a link for each thread. */
static rlim_t count_users_threads(void)
{
    struct strings names = {0};
    folder_list("/proc", &names);
    rlim_t count = 0;
    for (size_t i = 0; i < names.count; i++) {
        char *path = alloc_format("/proc/%s/task", names.items[i]);
        struct stat status;
        if (isdigit((unsigned char)*names.items[i]) && stat(path, &status) == 0
            && status.st_uid == getuid())
            count += status.st_nlink - FOLDER_OWN_LINKS;
        free(path);
    }
    strings_free(&names);
    return count;
}

/* Negative if the file is missing, or says "max". */
static int64_t read_cgroup_number(const char *folder, const char *name)
{
    char *path = alloc_format("%s/%s", folder, name), text[32] = "";
    file_peek(path, text, sizeof text);
    free(path);
    return isdigit((unsigned char)*text) ? strtoll(text, NULL, 10) : -1;
}

/* The limit of a container or a service, on our cgroup or on one above it. */
static bool is_cgroup_short_of_threads(void)
{
    struct strings folders = {0};
    cgroup_own_folders(&folders);
    bool is_short = false;
    for (size_t i = 0; !is_short && i < folders.count; i++) {
        const char *folder = folders.items[i];
        int64_t most = read_cgroup_number(folder, "pids.max");
        is_short = most >= 0 && most - read_cgroup_number(folder, "pids.current") < WANTED_THREADS;
    }
    strings_free(&folders);
    return is_short;
}

/* These two name the limit that is too low, or return NULL. */
static const char *find_thread_limit(void)
{
    if (limit_on(RLIMIT_NPROC).rlim_cur < count_users_threads() + WANTED_THREADS)
        return "processes (ulimit -u)";
    return is_cgroup_short_of_threads() ? "processes (the cgroup's pids.max)" : NULL;
}

static const char *find_memory_limit(int memory_mb)
{
    if (limit_on(RLIMIT_DATA).rlim_max / BYTES_PER_MB < (rlim_t)memory_mb)
        return "memory (ulimit -d)";
    return limit_on(RLIMIT_AS).rlim_cur / BYTES_PER_MB < (rlim_t)memory_mb + RESERVED_MB
               ? "address space (ulimit -v)"
               : NULL;
}

static bool died_of(const struct seat *seat, int signal_number)
{
    int status = seat->process.wait_status;
    return seat->has_died && WIFSIGNALED(status) && WTERMSIG(status) == signal_number;
}

static const char *find_limit(const struct seat *seat)
{
    if ((died_of(seat, SIGXCPU) || died_of(seat, SIGKILL))
        && limit_on(RLIMIT_CPU).rlim_cur != RLIM_INFINITY)
        return "CPU time (ulimit -t)";
    /* A runtime that cannot set itself up may abort or hang without a word of why. */
    bool has_failed_to_start =
        seat->is_starting
        && (seat->state == SEAT_TIMEOUT || died_of(seat, SIGABRT) || died_of(seat, SIGTRAP));
    if (!seat->has_run_out && !has_failed_to_start)
        return NULL;
    const char *limit = find_thread_limit();
    return limit ? limit : find_memory_limit(seat->limits.memory_mb);
}

bool machine_check_fault(const struct seat *seat, const struct launch *launch, struct error *error)
{
    if (!machine_check_files(launch, error))
        return false;
    const char *limit = find_limit(seat);
    return !limit
           || fail(error,
                   "a bot failed, probably because this machine's limit on %s is too low; raise "
                   "it, or play fewer games at once",
                   limit);
}

bool machine_may_have_killed(const struct seat *seat)
{
    return died_of(seat, SIGKILL) || died_of(seat, SIGTERM);
}
