/* What the child does only while debugging.
 *
 * A command cannot simply read the file of inputs: it would read ahead of the turn to stop at, and
 * many bots loop for ever at the end of their input. So a forked process feeds it.
 *
 * In a referee's game, a reply has no fixed number of lines. It ends when the command waits for
 * more input, and the feeder stores it as a frame. */
#include "runner/seat/child/child.h"
#include "runner/seat/process_facts.h"

#include <sensei/bot.h>

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <unistd.h>

/* Time for a command to print what it prints after its last reply, or to get to its next read. */
enum { SETTLING_MS = 100 };
enum { DYING_MS = 5000, POLL_INTERVAL_MS = 10, REST_CHECK_MS = 1 };
enum { STALLED_MS = 2000, SLOW_MS = 5000 };

struct feeder {
    pid_t bot;
    int to_bot, from_bot;
    const char *input; /* what is left of this turn's */
    size_t unsent;
    long lines_owed;
    bool after_return;
    int silent_ms, stalled_ms;      /* in this turn */
    struct expected_reply expected; /* zeros if the number of lines is fixed */
};

/* The reply so far, with its line ends as \n. */
static struct {
    struct frame_head head;
    char text[SENSEI_REPLY_MAX + 1];
    size_t length;
    int lines;
} gathered;

/* Set here and not by the seat, or the debugger would get the library too. */
static _Noreturn void start_again_with(char *program, const char *library)
{
    if (setenv("LD_PRELOAD", library, 1) == 0)
        execv(program, (char *[]){program, CHILD_DEBUG_FLAG, NULL});
    die("cannot start the bot host with %s", library);
}

void prepare_debugging(char *program, const char *library_to_preload)
{
    if (library_to_preload)
        start_again_with(program, library_to_preload);
    if (dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        die("cannot send the bot's output to standard error");
    /* A debugger may run us again and again on the same files. */
    for (int fd = INPUT_FD; fd <= STATUS_FD; fd++)
        if (lseek(fd, 0, SEEK_SET) != 0 || (fd != INPUT_FD && ftruncate(fd, 0) != 0))
            die("cannot rewind the debugging session");
}

void stop_in_debugger(int pid)
{
    if (process_is_traced(pid) && tgkill(pid, pid, SIGTRAP) != 0)
        perror("cannot stop the bot");
}

static void exit_if_bot_gone(const struct feeder *feeder)
{
    if (getppid() != feeder->bot)
        _exit(EXIT_SUCCESS);
}

static void wait_ms(const struct feeder *feeder, int ms)
{
    for (int waited_ms = 0; waited_ms < ms; waited_ms += POLL_INTERVAL_MS) {
        poll(NULL, 0, POLL_INTERVAL_MS);
        exit_if_bot_gone(feeder);
    }
}

static void gather_byte(const struct feeder *feeder, char byte)
{
    if (byte == '\n' && feeder->after_return)
        return;
    if (gathered.length == sizeof gathered.text) {
        send_frame(&(struct frame_head){FRAME_TOO_LONG, 0});
        kill(feeder->bot, SIGKILL);
        _exit(EXIT_SUCCESS);
    }
    gathered.text[gathered.length++] = (char)(byte == '\r' ? '\n' : byte);
    gathered.lines += byte == '\r' || byte == '\n';
}

/* An unfinished line stays for the next reply. */
static void send_gathered(void)
{
    const char *last_end = memrchr(gathered.text, '\n', gathered.length);
    if (!last_end)
        return;
    gathered.head = (struct frame_head){FRAME_REPLY, (uint32_t)(last_end - gathered.text)};
    send_frame(&gathered.head);
    gathered.length -= gathered.head.length + 1;
    memmove(gathered.text, last_end + 1, gathered.length);
    gathered.lines = 0;
}

static _Noreturn void stop_feeding(void)
{
    send_gathered();
    _exit(EXIT_SUCCESS);
}

static void copy_output(struct feeder *feeder)
{
    char bytes[4096];
    ssize_t count = TEMP_FAILURE_RETRY(read(feeder->from_bot, bytes, sizeof bytes));
    bool gathers = feeder->expected.lines > 0;
    if (count <= 0 || (!gathers && !write_all(REPLY_FD, bytes, (size_t)count)))
        stop_feeding();
    for (ssize_t i = 0; i < count; i++) {
        if (gathers)
            gather_byte(feeder, bytes[i]);
        feeder->lines_owed -= bytes[i] == '\r' || (bytes[i] == '\n' && !feeder->after_return);
        feeder->after_return = bytes[i] == '\r';
    }
}

static _Noreturn void end_bot(const struct feeder *feeder)
{
    kill(feeder->bot, SIGTERM); /* valgrind answers this one with its summary */
    wait_ms(feeder, DYING_MS);
    _exit(process_is_traced(feeder->bot) || kill(feeder->bot, SIGKILL) == 0 ? EXIT_SUCCESS
                                                                            : EXIT_FAILURE);
}

/* A command that owes a reply and only waits for input would wait for ever, and so would we. */
static void note_silence(struct feeder *feeder)
{
    if (process_is_traced(feeder->bot))
        return;
    bool is_stalled = process_awaits_input(feeder->bot) && process_is_asleep(feeder->bot);
    feeder->stalled_ms = is_stalled ? feeder->stalled_ms + SETTLING_MS : 0;
    if (feeder->stalled_ms >= STALLED_MS && write_all(STATUS_FD, &(char){STATUS_STALLED}, 1))
        end_bot(feeder);
    feeder->silent_ms += SETTLING_MS;
    if (feeder->silent_ms == SLOW_MS)
        fputs("sensei: still waiting for a whole, flushed reply; Ctrl-C gives up\n", stderr);
}

static void send_input(struct feeder *feeder)
{
    ssize_t count = feeder->unsent > 0 ? write(feeder->to_bot, feeder->input, feeder->unsent) : 0;
    if (count < 0 && errno == EPIPE)
        feeder->unsent = 0;
    if (count > 0)
        feeder->input += count, feeder->unsent -= (size_t)count;
}

/* Sends what it can of the input, and copies some output. False if all was quiet for `ms`. */
static bool exchange(struct feeder *feeder, int ms)
{
    send_input(feeder);
    bool bot_was_gone = getppid() != feeder->bot;
    struct pollfd fds[] = {{feeder->from_bot, POLLIN, 0}, {feeder->to_bot, POLLOUT, 0}};
    int ready = poll(fds, feeder->unsent > 0 ? 2 : 1, ms);
    if (ready > 0 && fds[0].revents)
        copy_output(feeder);
    else if (bot_was_gone)
        stop_feeding(); /* a child of the command holds the pipe open */
    return ready != 0;
}

/* Returns once the command has replied, even if it has not read all of its input. */
static void await_lines(struct feeder *feeder)
{
    send_input(feeder);
    while (feeder->lines_owed > 0)
        if (!exchange(feeder, SETTLING_MS))
            note_silence(feeder);
}

/* Under a debugger, other threads may poll while one is stopped at a breakpoint. */
static bool is_at_rest(const struct feeder *feeder, bool *is_certain)
{
    int unread = 0;
    if (feeder->unsent > 0 || (ioctl(feeder->to_bot, FIONREAD, &unread) == 0 && unread > 0))
        return false;
    struct process_waits waits = process_waits(feeder->bot);
    bool reads = process_waits_read(&waits, STDIN_FILENO);
    *is_certain = reads && waits.threads == 1;
    return process_waits_at_rest(&waits)
           && (reads || gathered.lines >= feeder->expected.lines
               || !process_is_traced(feeder->bot));
}

/* A thread may wait on a timer and seem at rest, or be busy for good. So unless the rest is
 * certain, it takes two of these signs: the stored number of lines, rest, and a long silence. */
static bool has_replied(const struct feeder *feeder, int quiet_ms)
{
    bool is_certain = false, rests = is_at_rest(feeder, &is_certain);
    int signs = (gathered.lines >= feeder->expected.lines) + rests + (quiet_ms >= SETTLING_MS);
    return gathered.lines > 0 && ((rests && is_certain) || signs >= 2);
}

static void end_input_if_awaited(struct feeder *feeder)
{
    bool is_certain;
    if (!feeder->expected.may_await_end || !is_at_rest(feeder, &is_certain))
        return;
    close(feeder->to_bot);
    feeder->to_bot = -1;
    feeder->expected.may_await_end = false;
}

static void await_rest(struct feeder *feeder)
{
    for (int quiet_ms = 0;;) {
        int ms = quiet_ms < SETTLING_MS ? REST_CHECK_MS : POLL_INTERVAL_MS;
        quiet_ms = exchange(feeder, ms) ? 0 : quiet_ms + ms;
        /* It may have printed just before it came to rest. */
        if (has_replied(feeder, quiet_ms) && !exchange(feeder, 0))
            break;
        if (quiet_ms > 0 && quiet_ms % SETTLING_MS == 0) {
            end_input_if_awaited(feeder);
            note_silence(feeder);
        }
    }
    send_gathered();
}

static _Noreturn void feed(struct feeder *feeder, int reply_lines)
{
    if (signal(SIGPIPE, SIG_IGN) == SIG_ERR || signal(SIGINT, SIG_IGN) == SIG_ERR
        || fcntl(feeder->to_bot, F_SETFL, O_NONBLOCK) != 0)
        _exit(EXIT_FAILURE);
    struct frame_head head;
    for (const char *input; (input = receive_frame(&head)) && head.kind != FRAME_END;) {
        if (head.kind == FRAME_EXPECTED_REPLY) {
            memcpy(&feeder->expected, input, sizeof feeder->expected);
            continue;
        }
        if (head.kind == FRAME_TURN_AFTER_STOP && process_is_traced(feeder->bot)) {
            wait_ms(feeder, SETTLING_MS);
            stop_in_debugger(feeder->bot);
        }
        feeder->input = input;
        feeder->unsent = head.length;
        feeder->lines_owed += reply_lines;
        feeder->silent_ms = feeder->stalled_ms = 0;
        (reply_lines > 0 ? await_lines : await_rest)(feeder);
    }
    wait_ms(feeder, SETTLING_MS);
    end_bot(feeder);
}

/* The seat waits for this lock. The command drops it at execve, and the feeder keeps it. */
static void lock_replies(void)
{
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", REPLY_FD);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0 || flock(fd, LOCK_SH) != 0)
        die("cannot lock the file of replies");
}

void start_feeder(const struct child_config *config)
{
    lock_replies();
    int input[2], output[2];
    if (pipe2(input, O_CLOEXEC) != 0 || pipe2(output, O_CLOEXEC) != 0)
        die("cannot make the command's pipes");
    struct feeder feeder = {.bot = getpid(), .to_bot = input[1], .from_bot = output[0]};
    pid_t child = fork();
    if (child < 0)
        die("cannot start the process that feeds the command");
    if (child == 0) {
        close(input[0]);
        close(output[1]);
        feed(&feeder, config->head.reply_lines);
    }
    /* Under Yama, the feeder needs this to see the command's system call. Without Yama it fails
     * harmlessly. */
    (void)prctl(PR_SET_PTRACER, (unsigned long)child);
    if (dup2(input[0], INPUT_FD) < 0 || dup2(output[1], REPLY_FD) < 0)
        die("cannot arrange the command's descriptors");
}

void open_endless_input(void)
{
    int ends[2]; /* the command itself holds the other end open */
    if (pipe(ends) != 0 || dup2(ends[0], INPUT_FD) < 0 || close(ends[0]) != 0)
        die("cannot make the command's input");
}
