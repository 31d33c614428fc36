/* The system calls that a bot may make. This program runs during the build and writes them out as
 * BPF, in C.
 *
 * A call that is not listed fails with ENOSYS, which makes libraries fall back on an older one
 * (from clone3, whose flags a filter cannot see, to clone). Left out on purpose: whatever changes a
 * file without opening it, file locks, keyrings, io_uring, shared memory, priorities and affinity,
 * process groups, and POSIX timers, with which a stopped bot could send itself SIGCONT. */
#include "runner/seat/child/filters.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>

#define NAMESPACE_FLAGS                                                                            \
    (CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC | CLONE_NEWUSER | CLONE_NEWPID    \
     | CLONE_NEWNET)

#define IS(argument, value) .test = {argument, SCMP_CMP_EQ, value, 0}
#define IS_NOT(argument, value) .test = {argument, SCMP_CMP_NE, value, 0}
#define MASKED(argument, mask, value) .test = {argument, SCMP_CMP_MASKED_EQ, mask, value}
#define TABLES(...) ((const struct syscall_rule *const[]){__VA_ARGS__, NULL})
#define ALLOWING_ONLY(...) SCMP_ACT_ERRNO(ENOSYS), TABLES(rules_for_all, __VA_ARGS__)

enum { PRETEND = -1 };    /* a refusal: the call does nothing, and reports success */
enum { NOTIFY = -2 };     /* a refusal: the seat answers in the kernel's place */
enum { TYPE_MASK = 0xF }; /* a socket's type without its flags */
enum { BINARY_TREE = 2 }; /* libseccomp's level of optimisation */
enum { API_WITH_NOTIFICATIONS = 5 };

/* A table ends with a NULL `calls`. */
struct syscall_rule {
    const char *calls; /* separated by spaces; one that this architecture lacks is skipped */
    struct scmp_arg_cmp test;
    int refusal; /* an errno, PRETEND or NOTIFY; 0 allows the call */
};

static const struct syscall_rule rules_for_all[] = {
    {.calls = "read readv pread64 write writev lseek close dup dup2 dup3"},
    {.calls = "poll ppoll select pselect6"},
    {.calls = "pipe pipe2"}, /* UBSan tests addresses with one */
    {.calls = "stat lstat fstat newfstatat statx access faccessat faccessat2"},
    {.calls = "readlink readlinkat getcwd getdents64"},
    {.calls = "brk munmap mprotect mremap madvise"},
    {.calls = "futex set_robust_list rseq sched_yield sched_getaffinity getcpu exit exit_group"},
    {.calls = "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait sigaltstack"},
    {.calls = "pause restart_syscall alarm setitimer getitimer nanosleep clock_nanosleep"},
    {.calls = "clock_gettime clock_getres gettimeofday time times getrusage"},
    {.calls = "getpid getppid gettid getuid geteuid getgid getegid getrandom sysinfo uname"},

    /* Landlock judges the path, but before its third version it lets O_TRUNC empty a file that is
     * opened without asking to write. */
    {"openat", MASKED(2, O_ACCMODE | O_TRUNC, O_RDONLY)},
    {"openat", MASKED(2, O_ACCMODE, O_WRONLY)},
    {"openat", MASKED(2, O_ACCMODE, O_RDWR)},
    /* RLIMIT_DATA counts neither stacks nor shared anonymous memory. */
    {"mmap", MASKED(3, MAP_GROWSDOWN | MAP_SHARED, 0)},
    {"mmap", MASKED(3, MAP_GROWSDOWN | MAP_ANONYMOUS, 0)},
    {"clone", MASKED(0, CLONE_THREAD | NAMESPACE_FLAGS, CLONE_THREAD)},
    {"kill tkill tgkill", IS(0, OWN_PID)},
    {"prlimit64", IS(0, 0)},
    {0},
};

/* This has no fallback, and "Operation not permitted" tells the author more. */
static const struct syscall_rule rules_without_sockets[] = {
    {"socket", .refusal = EPERM},
    {0},
};

/* A WebSocket client gets this filter first, even if it is trusted. It then holds only connected
 * Unix streams and packet sockets, which ignore or refuse any address. */
static const struct syscall_rule rules_of_redirection[] = {
    {"socket", .refusal = NOTIFY},
    {"connect setsockopt", .refusal = PRETEND},
    {"getsockopt", IS_NOT(1, SOL_SOCKET), .refusal = PRETEND},
    {"bind listen accept accept4", .refusal = EPERM},
    /* One of a pair of datagram sockets can send to any named socket. */
    {"socketpair", IS_NOT(0, AF_UNIX), .refusal = EPERM},
    {"socketpair", MASKED(1, TYPE_MASK, SOCK_DGRAM), .refusal = EPERM},
    {"socketpair", MASKED(1, TYPE_MASK, SOCK_RAW), .refusal = EPERM},
    {"io_uring_setup socketcall", .refusal = ENOSYS}, /* these hide their calls from a filter */
    {0},
};

/* Of two filters the stricter counts, so the first line leaves its calls to the one above. */
static const struct syscall_rule rules_for_clients[] = {
    {.calls = "socket connect setsockopt getsockopt bind listen accept accept4"},
    {.calls = "sendto sendmsg sendmmsg recvfrom recvmsg recvmmsg shutdown epoll_create"},
    {0},
};

static const struct syscall_rule rules_for_bots[] = {
    {"clone", MASKED(0, CLONE_THREAD, 0), .refusal = EPERM},
    {"fork vfork", .refusal = EPERM},
    {"mkdir mkdirat rename renameat renameat2 unlink unlinkat", .refusal = EROFS},
    {0},
};

/* Compilers start their passes, and write files. Landlock judges each of these paths. */
static const struct syscall_rule rules_for_tools[] = {
    {.calls = "fork vfork waitid pwrite64 ftruncate unlink unlinkat mkdir mkdirat"},
    {.calls = "rmdir rename renameat"},
    {.calls = "flock"},                   /* Go locks its go.mod and its cache */
    {.calls = "recvfrom"},                /* Rust hears from a new process on a socketpair */
    {"fallocate", .refusal = EOPNOTSUPP}, /* linkers fall back only on this error */
    /* make, ar and CMake stop if these fail, and Landlock would not judge their paths. */
    {"setresuid setresgid chmod fchmod fchmodat utimensat", .refusal = PRETEND},
    {"clone", MASKED(0, CLONE_THREAD | CLONE_PARENT | NAMESPACE_FLAGS, 0)},
    {0},
};

/* What loaders, interpreters and virtual machines need besides. */
static const struct syscall_rule rules_for_commands[] = {
    {.calls = "execve arch_prctl set_tid_address wait4 getrlimit getgroups getresuid getresgid"},
    {.calls = "getpgrp capget chdir fchdir umask statfs fstatfs fadvise64 close_range"},
    {.calls = "eventfd2 epoll_create1 epoll_ctl epoll_wait epoll_pwait"},
    {.calls = "timerfd_create timerfd_settime timerfd_gettime"}, /* these send no signal */
    {.calls = "sched_getparam sched_getscheduler sched_get_priority_min sched_get_priority_max"},
    {.calls = "membarrier mincore msync"},
    {.calls = "getsockname getpeername"}, /* to learn that its input is no socket */
    {"open", MASKED(1, O_ACCMODE | O_TRUNC, O_RDONLY)},
    {"open", MASKED(1, O_ACCMODE, O_WRONLY)},
    /* Java's file channels want one. Without connect and sendmsg it is no more than a pipe. */
    {"socketpair", IS(0, AF_UNIX)},
    {"fcntl", IS(1, F_DUPFD)},
    {"fcntl", IS(1, F_DUPFD_CLOEXEC)},
    {"fcntl", IS(1, F_GETFD)},
    {"fcntl", IS(1, F_SETFD)},
    {"fcntl", IS(1, F_GETFL)},
    {"fcntl", IS(1, F_SETFL)},
    {"ioctl", IS(1, FIONREAD)},
    {"ioctl", IS(1, FIONBIO)},
    {"ioctl", IS(1, FIOCLEX)},
    {"ioctl", IS(1, FIONCLEX)},
    {"ioctl", IS(1, TCGETS)},
    {"prctl", IS(0, PR_SET_NAME)},
    {"prctl", IS(0, PR_GET_NAME)},
    /* Mono and .NET set these for each thread to what they are already, and abort if that fails. */
    {"sched_setaffinity sched_setscheduler", .refusal = PRETEND},
    {0},
};

static const struct syscall_rule rules_for_plugins[] = {
    {"execve", .refusal = EPERM},
    {0},
};

static void must(bool done, const char *step)
{
    if (!done) {
        fprintf(stderr, "make-filters: failed at %s\n", step);
        exit(EXIT_FAILURE);
    }
}

static void add_rule(scmp_filter_ctx filter, const struct syscall_rule *rule)
{
    uint32_t action = rule->refusal == PRETEND  ? SCMP_ACT_ERRNO(0)
                      : rule->refusal == NOTIFY ? SCMP_ACT_NOTIFY
                      : rule->refusal           ? SCMP_ACT_ERRNO(rule->refusal)
                                                : SCMP_ACT_ALLOW;
    char call[64];
    int length;
    for (const char *at = rule->calls; sscanf(at, "%63s%n", call, &length) == 1; at += length) {
        int number = seccomp_syscall_resolve_name(call);
        must(number != __NR_SCMP_ERROR, call);
        if (number >= 0)
            must(!seccomp_rule_add_array(filter, action, number, !!rule->test.op, &rule->test),
                 call);
    }
}

static void write_program(FILE *out, const char *name, scmp_filter_ctx filter)
{
    FILE *bpf = tmpfile();
    must(bpf && seccomp_export_bpf(filter, fileno(bpf)) == 0, "seccomp_export_bpf");
    rewind(bpf);
    fprintf(out, "static struct sock_filter %s_code[] = {\n", name);
    size_t count = 0;
    for (struct sock_filter step; fread(&step, sizeof step, 1, bpf) == 1; count++)
        fprintf(out, "    {%#x, %u, %u, %#x},\n", step.code, step.jt, step.jf, step.k);
    fprintf(out, "};\nconst struct sock_fprog %s = {%zu, %s_code};\n", name, count, name);
    must(count > 0 && fclose(bpf) == 0, name);
}

static void write_filter(FILE *out, const char *name, uint32_t otherwise,
                         const struct syscall_rule *const tables[])
{
    scmp_filter_ctx filter = seccomp_init(otherwise);
    must(filter != NULL, "seccomp_init");
    must(seccomp_attr_set(filter, SCMP_FLTATR_CTL_OPTIMIZE, BINARY_TREE) == 0, "the binary tree");
    must(seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS) == 0,
         "the rule for foreign system calls");
    for (; *tables; tables++)
        for (const struct syscall_rule *rule = *tables; rule->calls; rule++)
            add_rule(filter, rule);
    write_program(out, name, filter);
    seccomp_release(filter);
}

int main(int argc, char **argv)
{
    must(argc == 2, "the usage: make-filters OUTPUT");
    /* The filters are for the machine that plays, whatever the kernel of this one can do. */
    must(seccomp_api_set(API_WITH_NOTIFICATIONS) == 0, "seccomp_api_set");
    FILE *out = fopen(argv[1], "w");
    must(out != NULL, argv[1]);
    fputs("#include \"runner/seat/child/filters.h\"\n", out);
    write_filter(out, "plugin_filter",
                 ALLOWING_ONLY(rules_without_sockets, rules_for_bots, rules_for_plugins));
    write_filter(out, "command_filter",
                 ALLOWING_ONLY(rules_without_sockets, rules_for_bots, rules_for_commands));
    write_filter(out, "client_filter",
                 ALLOWING_ONLY(rules_for_clients, rules_for_bots, rules_for_commands));
    write_filter(out, "redirect_filter", SCMP_ACT_ALLOW, TABLES(rules_of_redirection));
    write_filter(out, "tool_filter",
                 ALLOWING_ONLY(rules_without_sockets, rules_for_tools, rules_for_commands));
    must(!ferror(out) && fclose(out) == 0, argv[1]);
    return EXIT_SUCCESS;
}
