/* Debugging, with the real gdb and valgrind. */
#include "base/text.h"
#include "runner/seat/debug_seat.h"
#include "tests/support/seated.h"
#include "tests/support/unit.h"

#include <stdio.h>
#include <unistd.h>

enum { TURNS = 4, STOP_AT = 2 };

static struct debug_turn turns[TURNS];
static struct debug_session session;
static struct buffer output; /* all that the bot and its wrapper printed */

static int forget(void **state)
{
    (void)state;
    for (size_t i = 0; i < TURNS; i++) {
        buffer_free(&turns[i].input);
        buffer_free(&turns[i].reply);
    }
    strings_free(&session.wrapper);
    buffer_free(&output);
    return 0;
}

static bool run_captured(const struct launch *launch, struct error *error)
{
    FILE *capture = tmpfile();
    assert_non_null(capture);
    fflush(NULL);
    int out = dup(STDOUT_FILENO), err = dup(STDERR_FILENO);
    assert_true(dup2(fileno(capture), STDOUT_FILENO) >= 0
                && dup2(STDOUT_FILENO, STDERR_FILENO) >= 0);
    struct seat_limits limits = usual_limits();
    bool ran = debug_seat_run(launch, &limits, &session, error);
    assert_true(dup2(out, STDOUT_FILENO) >= 0 && dup2(err, STDERR_FILENO) >= 0);
    rewind(capture);
    for (int byte; (byte = getc(capture)) != EOF;)
        buffer_add_byte(&output, (char)byte);
    assert_false(close(out) || close(err) || fclose(capture));
    return ran;
}

/* The wrapper's words are separated by commas. */
static bool debug(struct launch launch, const char *wrapper, struct error *error)
{
    forget(NULL);
    session = (struct debug_session){.turns = turns, .turn_count = TURNS};
    if (*wrapper)
        text_split(wrapper, ',', &session.wrapper);
    for (int i = 0; i < TURNS; i++) {
        turns[i] = (struct debug_turn){.number = i, .stops = i == STOP_AT};
        buffer_printf(&turns[i].input, "input %d\n", i);
    }
    bool ran = run_captured(&launch, error);
    launch_free(&launch);
    return ran;
}

static void assert_answers(struct launch launch, const char *wrapper, size_t count)
{
    struct error error;
    if (!debug(launch, wrapper, &error))
        fail_msg("%s", error.text);
    if (session.answered != count)
        fail_msg("%zu answers; %s\n%s", session.answered, session.cause, buffer_text(&output));
}

TEST(gives_back_replies_and_passes_the_log_on)
{
    assert_answers(plugin_launch("echo", ""), "", TURNS);
    assert_string_equal(turns[1].reply.bytes, "input 1");
    assert_string_equal(turns[3].reply.bytes, "input 3");
    assert_string_equal(session.cause, "");

    assert_answers(plugin_launch("printf", ""), "", TURNS);
    assert_contains(buffer_text(&output), "stdout in turn 3\nstderr after 8 bytes\nended after 4");
}

TEST(ends_a_command_that_would_go_on_for_ever)
{
    assert_answers(
        command_launch("/bin/sh", "-c", "while :; do read x; printf '%s\\r\\n' \"$x\"; done", NULL),
        "", TURNS);
    assert_string_equal(turns[3].reply.bytes, "input 3");
    assert_answers(command_launch("/usr/bin/yes", NULL), "", TURNS);
}

TEST(says_why_replies_are_missing)
{
    assert_answers(plugin_launch("exit", "turn=1"), "", 1);
    assert_string_equal(session.cause, "exited with code 3");
    assert_answers(plugin_launch("no_turn", ""), "", 0);
    assert_string_equal(session.cause, "it has no turn function");
    assert_answers(command_launch("/bin/sh", "-c", "echo 1; echo 2; exit 9", NULL), "", 2);
    assert_string_equal(session.cause, "exited with code 9");

    struct error error;
    assert_false(debug(plugin_launch("echo", ""), "no-such-debugger", &error));
    assert_contains(error.text, "cannot start no-such-debugger");
}

TEST(gdb_stops_in_a_plugins_turn_function_and_can_run_it_again)
{
    assert_answers(plugin_launch("printf", ""), "gdb,-nx,-batch,-ex,info symbol $pc,--args",
                   STOP_AT);
    assert_contains(buffer_text(&output), "turn in section .text of");
    assert_answers(plugin_launch("printf", ""), "gdb,-nx,-batch,-ex,r,-ex,continue", TURNS);
}

TEST(gdb_stops_a_command_before_it_gets_the_input)
{
    assert_answers(command_launch("echo", NULL), "gdb,-nx,-batch", STOP_AT);
    assert_contains(buffer_text(&output), "SIGTRAP");
}

TEST(valgrind_follows_the_host_into_a_command)
{
    assert_answers(command_launch("echo", NULL), "valgrind,--tool=none", TURNS);
    assert_contains(buffer_text(&output), "tests/commands/echo");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_back_replies_and_passes_the_log_on),
        cmocka_unit_test(ends_a_command_that_would_go_on_for_ever),
        cmocka_unit_test(says_why_replies_are_missing),
        cmocka_unit_test(gdb_stops_in_a_plugins_turn_function_and_can_run_it_again),
        cmocka_unit_test(gdb_stops_a_command_before_it_gets_the_input),
        cmocka_unit_test(valgrind_follows_the_host_into_a_command),
    };
    return cmocka_run_group_tests(tests, NULL, forget);
}
