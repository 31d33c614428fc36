#include "base/files.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/completion.h"
#include "cli/help.h"
#include "cli/man_page.h"
#include "db/sqlite/migration.h"
#include "db/sqlite/rescue.h"
#include "runner/match/start_attributes.h"
#include "runner/match/suspension.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sodium.h>
#include <string.h>
#include <unistd.h>

enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_USAGE = 2, EXIT_INTERRUPTED = 130 };

static const struct command *find_command(const char *name, struct error *error)
{
    struct strings names = {0};
    const struct command *const *command = commands;
    for (; *command && !text_equal((*command)->name, name); command++)
        strings_add(&names, (*command)->name);
    if (!*command) {
        error_set(error, ERROR_USAGE, "there is no command '%s'", name);
        fail_with_choices(error, name, &names);
    }
    strings_free(&names);
    return *command;
}

static bool prepare_process(struct error *error)
{
    json_init();
    schema_on_step(start_attributes_fill_in);
    /* Otherwise the database, or a bot's pipe, could become our standard output. */
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDWR) != fd)
            return fail_errno(error, "cannot open /dev/null");
    /* Writing to a dead bot, or past the file size limit, must be an error and not kill us. */
    if (signal(SIGPIPE, SIG_IGN) == SIG_ERR || signal(SIGXFSZ, SIG_IGN) == SIG_ERR)
        return fail_errno(error, "cannot ignore a signal");
    files_set_open_limit();
    return suspension_watch(error) && (sodium_init() >= 0 || fail(error, "cannot start libsodium"));
}

/* `sensei --db FILE run ...` means `sensei run --db FILE ...`. */
static void move_command_first(char **argv)
{
    size_t at = text_equal(argv[0], "--db") && argv[1] ? 2 : text_starts_with(argv[0], "--db=");
    char *command = argv[at];
    if (command) {
        memmove(argv + 1, argv, at * sizeof *argv);
        argv[0] = command;
    }
}

static bool dispatch(char **argv, struct error *error)
{
    /* The build and the shell call these two, which are not public. */
    if (text_equal(argv[0], "__manual")) {
        man_page_print();
        return true;
    }
    if (text_equal(argv[0], "__complete") && argv[1]) {
        completion_print(argv[1]);
        return true;
    }
    move_command_first(argv);
    bool wants_help =
        text_equal(argv[0], "help") || text_equal(argv[0], "--help") || text_equal(argv[0], "-h");
    if (wants_help && !argv[1]) {
        help_print_overview(stdout);
        return true;
    }
    if (text_equal(argv[0], "--version")) {
        puts("sensei " SENSEI_VERSION);
        return true;
    }
    const struct command *command = find_command(argv[wants_help], error);
    if (!command)
        return false;
    struct arguments arguments = {0};
    bool ok = wants_help || arguments_parse(command, argv + 1, &arguments, error);
    if (ok && (wants_help || flag_given(&arguments, "help")))
        help_print_command(command, stdout);
    else if (ok)
        ok = command->run
                 ? command->run(&arguments, error)
                 : with_database(&arguments, command->db_mode, command->run_with_db, error);
    arguments_free(&arguments);
    return ok;
}

/* Commands do not check their writes, since this check covers them all. A pipe that its reader
 * closed, as with `| head`, is not a failure. */
static bool finish_output(struct error *error)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    struct pollfd reader = {.fd = STDOUT_FILENO};
    int cause = errno;
    if (poll(&reader, 1, 0) == 1 && (reader.revents & POLLERR))
        return true;
    errno = cause;
    return fail_errno(error, "cannot write to standard output");
}

/* A command that has lost its database fails, and says so once, whatever else it met. */
static bool check_database(bool ok, struct error *error)
{
    struct error loss;
    if (db_check_none_lost(&loss))
        return ok;
    if (ok)
        *error = loss;
    else if (!strstr(error->text, loss.text))
        error_append(error, "\n%s", loss.text);
    return false;
}

static int report(const struct error *error)
{
    fflush(stdout);
    text_print(stderr, "sensei: %s\n", error->text);
    if (error->kind == ERROR_INTERRUPTED || interrupt_requested())
        return EXIT_INTERRUPTED;
    return error->kind == ERROR_USAGE ? EXIT_USAGE : EXIT_FAILED;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        help_print_overview(stderr);
        return EXIT_USAGE;
    }
    struct error error = {0};
    bool ok = prepare_process(&error) && dispatch(argv + 1, &error) && finish_output(&error);
    return check_database(ok, &error) ? EXIT_DONE : report(&error);
}
