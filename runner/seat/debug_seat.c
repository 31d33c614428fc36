/* The child gets files in memory where a seat would give it pipes: all the inputs are in one, and
 * the replies go to another. So the terminal stays free for a debugger, which may also run the bot
 * again from the start. The replies are read when everything has ended. Only a WebSocket client is
 * fed from here, by socket/debug_client.c. */
#include "runner/seat/debug_seat.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"
#include "runner/seat/bot_process.h"
#include "runner/seat/child_config.h"
#include "runner/seat/fault_text.h"
#include "runner/seat/plugin_file.h"
#include "runner/seat/socket/debug_client.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* By default, the child stops with a SIGTRAP. This script makes gdb skip that, and stop at the
 * first instruction of the plugin's turn function. */
static const char gdb_script_for_plugins[] =
    "break sensei_stop\n"
    "commands\n"
    "silent\n"
    "eval \"tbreak *%lu\", *(unsigned long *)&sensei_turn\n"
    "set *(char *)&sensei_skips_trap = 1\n"
    "continue\n"
    "end\n";

struct debug_files {
    int input, replies, status, gdb_script;
    int our_channel, their_channel; /* -1 unless the bot is a client */
};

static int create_file(const char *bytes, size_t length)
{
    int fd = child_spare_fd(memfd_create("sensei-debug", MFD_CLOEXEC));
    if (fd >= 0 && !fd_write_all(fd, bytes, length)) {
        close(fd);
        return -1;
    }
    return fd;
}

static bool create_files(struct debug_files *files, const struct launch *launch,
                         struct seat_limits limits, const struct debug_session *session,
                         struct error *error)
{
    struct buffer input = {0};
    limits.trusted = true;
    child_config_write(&input, launch->plugin ? ROLE_PLUGIN : ROLE_COMMAND, launch, &limits);
    for (size_t i = 0; i < session->turn_count; i++) {
        const struct debug_turn *turn = &session->turns[i];
        if (!launch->plugin && limits.reply_lines == 0)
            frame_write(&input, FRAME_EXPECTED_REPLY, (const char *)&turn->expected,
                        sizeof turn->expected);
        frame_write(&input, turn->stops ? FRAME_TURN_AFTER_STOP : FRAME_TURN,
                    buffer_text(&turn->input), turn->input.length);
    }
    frame_write(&input, FRAME_END, "", 0);
    bool created =
        ((files->input = create_file(input.bytes, input.length)) >= 0
         && (files->replies = create_file("", 0)) >= 0 && (files->status = create_file("", 0)) >= 0
         && (files->gdb_script =
                 create_file(gdb_script_for_plugins, strlen(gdb_script_for_plugins)))
                >= 0
         && (!launch->is_client
             || child_open_channel(SOCK_STREAM, &files->our_channel, &files->their_channel)))
        || fail_errno(error, "cannot store the bot's inputs");
    buffer_free(&input);
    return created;
}

static void close_files(const struct debug_files *files)
{
    const int fds[] = {files->input,      files->replies,     files->status,
                       files->gdb_script, files->our_channel, files->their_channel};
    for (size_t i = 0; i < COUNT(fds); i++)
        if (fds[i] >= 0)
            close(fds[i]);
}

/* The two wrappers that we know get options ahead of the user's, which may override them. */
static void add_wrapper(struct strings *words, const struct strings *wrapper, bool is_plugin,
                        int script_fd)
{
    const char *name = path_file_name(wrapper->items[0]);
    strings_add(words, wrapper->items[0]);
    if (text_equal(name, "valgrind") && !is_plugin) {
        strings_add(words, "--trace-children=yes");
        strings_add(words, "--child-silent-after-fork=yes");
    } else if (text_equal(name, "gdb")) {
        strings_add(words, "-quiet");
        if (is_plugin)
            strings_adopt(words, alloc_format("--command=/proc/self/fd/%d", script_fd));
        if (!strings_contain(wrapper, "run"))
            strings_add(words, "--eval-command=run");
    }
    for (size_t i = 1; i < wrapper->count; i++)
        strings_add(words, wrapper->items[i]);
    if (text_equal(name, "gdb") && !strings_contain(wrapper, "--args"))
        strings_add(words, "--args");
}

/* Returns an errno, or 0. */
static int spawn(pid_t *pid, const struct strings *words, const struct debug_files *files)
{
    posix_spawn_file_actions_t actions = {0};
    posix_spawnattr_t attributes = {0};
    int cause = ENOMEM;
    if (!(posix_spawn_file_actions_init(&actions)
          || posix_spawn_file_actions_adddup2(&actions, files->input, INPUT_FD)
          || posix_spawn_file_actions_adddup2(&actions, files->replies, REPLY_FD)
          || posix_spawn_file_actions_adddup2(&actions, files->status, STATUS_FD)
          || posix_spawn_file_actions_adddup2(&actions, files->gdb_script, files->gdb_script)
          || (files->their_channel >= 0
              && posix_spawn_file_actions_adddup2(&actions, files->their_channel,
                                                  files->their_channel))
          || child_plan_attributes(&attributes, false)))
        cause = posix_spawnp(pid, words->items[0], &actions, &attributes, words->items, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return cause;
}

/* Ctrl-C is meant for the debugger, or else for the bot; either way we go on to report. */
static bool wait_for(pid_t pid, int channel, struct debug_session *session, int *wait_status,
                     struct error *error)
{
    struct sigaction usual;
    if (sigaction(SIGINT, &(struct sigaction){.sa_handler = SIG_IGN}, &usual) != 0)
        return fail_errno(error, "cannot ignore SIGINT");
    bool served = channel < 0 || debug_client_serve(channel, pid, session, error);
    bool ended = (TEMP_FAILURE_RETRY(waitpid(pid, wait_status, 0)) == pid
                  || fail_errno(error, "cannot wait for the bot"))
                 && served;
    sigaction(SIGINT, &usual, NULL);
    if (ended && WIFSIGNALED(*wait_status) && WTERMSIG(*wait_status) == SIGINT)
        return fail_interrupted(error, "interrupted");
    return ended;
}

static bool run_child(const struct launch *launch, struct debug_session *session,
                      const struct debug_files *files, int *wait_status, struct error *error)
{
    const char *program = child_program(error);
    if (!program)
        return false;
    struct strings words = {0};
    if (launch->is_client) {
        strings_add(&words, program);
        strings_add(&words, CHILD_REDIRECT_FLAG);
        strings_adopt(&words, alloc_format("%d", files->their_channel));
    }
    if (session->wrapper.count > 0)
        add_wrapper(&words, &session->wrapper, launch->plugin != NULL, files->gdb_script);
    strings_add(&words, program);
    strings_add(&words, CHILD_DEBUG_FLAG);
    struct plugin_file file = plugin_file_inspect(launch->plugin);
    if (file.sanitizer_library[0])
        strings_add(&words, file.sanitizer_library);
    pid_t pid = 0;
    errno = spawn(&pid, &words, files);
    bool ran = errno == 0 ? wait_for(pid, files->our_channel, session, wait_status, error)
                          : fail_errno(error, "cannot start %s", words.items[0]);
    strings_free(&words);
    return ran;
}

/* Leaves the next reply in the inbox's message, or else may add to `cause`. */
static bool next_reply(struct inbox *inbox, int fd, const struct launch *launch, int reply_lines,
                       struct buffer *cause)
{
    inbox_clear_message(inbox);
    for (;;) {
        enum frame_kind kind = FRAME_REPLY;
        enum inbox_result result = launch->plugin || reply_lines == 0
                                       ? inbox_take_frame(inbox, &kind)
                                       : inbox_take_lines(inbox, reply_lines);
        if (result == INBOX_INCOMPLETE) {
            if (inbox_fill(inbox, fd) <= 0)
                return false;
        } else if (result != INBOX_COMPLETE) {
            fault_text_add_invalid(cause, result);
            return false;
        } else if (kind == FRAME_UNLOADABLE || kind == FRAME_REFUSAL) {
            fault_text_add_refusal(cause, kind, &inbox->message, launch->plugin);
            return false;
        } else if (kind == FRAME_REPLY) {
            return true;
        }
    }
}

static bool read_results(const struct launch *launch, int reply_lines,
                         const struct debug_files *files, int wait_status,
                         struct debug_session *session, struct error *error)
{
    char status[STATUS_BYTES] = "";
    /* The lock is free once a command's feeder has exited. */
    if (TEMP_FAILURE_RETRY(flock(files->replies, LOCK_EX)) != 0
        || pread(files->status, status, sizeof status - 1, 0) < 0
        || lseek(files->replies, 0, SEEK_SET) != 0)
        return fail_errno(error, "cannot read the bot's replies");
    if (status[0] && status[0] != STATUS_HANDED_OVER)
        return fail(error, "%s", status);

    struct inbox inbox = {0};
    struct buffer cause = {0};
    buffer_add_text(&cause, session->cause);
    while (session->answered < session->turn_count
           && next_reply(&inbox, files->replies, launch, reply_lines, &cause))
        buffer_add(&session->turns[session->answered++].reply, buffer_text(&inbox.message),
                   inbox.message.length);
    if (session->answered < session->turn_count && cause.length == 0) {
        if (status[0] && status[1] == STATUS_STALLED)
            buffer_add_text(&cause, CAUSE_UNFLUSHED);
        else if (status[0] && status[1])
            fault_text_add_failed_exec(&cause, status + 1, false);
        else if (session->wrapper.count > 0 && !WIFSIGNALED(wait_status))
            buffer_printf(&cause, "%s ended first", session->wrapper.items[0]);
        else
            fault_text_add_exit(&cause, wait_status);
    }
    snprintf(session->cause, sizeof session->cause, "%s", buffer_text(&cause));
    buffer_free(&cause);
    inbox_free(&inbox);
    return true;
}

bool debug_seat_run(const struct launch *launch, const struct seat_limits *limits,
                    struct debug_session *session, struct error *error)
{
    struct debug_files files = {-1, -1, -1, -1, -1, -1};
    int wait_status = 0;
    session->answered = 0;
    session->cause[0] = '\0';
    bool ran = create_files(&files, launch, *limits, session, error)
               && run_child(launch, session, &files, &wait_status, error)
               && read_results(launch, limits->reply_lines, &files, wait_status, session, error);
    close_files(&files);
    return ran;
}
