/* Plugins that behave and misbehave, in real child processes. */
#include "tests/support/seated.h"
#include "tests/support/unit.h"

#include <sensei/bot.h>

#include <errno.h>
#include <sys/resource.h>
#include <sys/wait.h>

TEST(passes_input_and_reply_and_strips_one_line_end)
{
    struct seat *seat = seat_plugin("echo", "");
    assert_int_equal(seat_state(seat), SEAT_IDLE);
    assert_replies(seat, "LEFT\n", "LEFT");
    assert_replies(seat, "WAIT\nTRAIN\r\n", "WAIT\nTRAIN");
    assert_replies(seat, "a\n\n", "a\n");
    assert_replies(seat, "", "");
    assert_string_equal(seat_cause(seat), "");
    assert_string_equal(unseat(seat), "");
}

TEST(takes_an_input_that_is_larger_than_a_pipe)
{
    enum { BYTES = 300000 };
    char *input = memset(alloc_zeroed(BYTES + 1, 1), 'x', BYTES);
    struct seat *seat = seat_plugin("printf", "");
    assert_replies(seat, input, "DOWN");
    assert_replies(seat, "short", "DOWN");
    assert_contains(unseat(seat),
                    "after 300000 bytes\n0\tstdout in turn 1\n0\tstderr after 5 bytes");
    free(input);
}

TEST(tells_the_start_and_logs_by_turn)
{
    struct strings options = {0};
    strings_add(&options, "turn-ms=50");
    struct seat_limits limits = usual_limits();
    limits.options = &options;
    limits.dice_seed = UINT64_MAX;
    struct seat *seat = seat_launch(plugin_launch("printf", "reply=a=b"), limits);
    strings_free(&options);
    assert_int_equal(play_turn(seat, 7, "x\n", AMPLE_NS), SEAT_REPLIED);
    assert_int_equal(play_turn(seat, 9, "yz\n", AMPLE_NS), SEAT_REPLIED);
    assert_string_equal(seat_reply(seat).text, "a=b");
    assert_string_equal(unseat(seat), "7\tdice 18446744073709551615\n"
                                      "7\tparameter reply=a=b\n"
                                      "7\tparameter end-ms=0\n"
                                      "7\tparameter weight=0.5\n"
                                      "7\toption turn-ms=50\n"
                                      "7\tstdout in turn 0\n"
                                      "7\tstderr after 2 bytes\n"
                                      "9\tstdout in turn 1\n"
                                      "9\tstderr after 3 bytes\n"
                                      "9\tended after 2 turns\n");
}

TEST(an_end_that_hangs_changes_no_outcome)
{
    struct seat *seat = seat_plugin("printf", "end-ms=1000000");
    assert_replies(seat, "", "DOWN");
    seat_finish(seat, true);
    assert_int_equal(seat_state(seat), SEAT_REPLIED);
    assert_string_equal(seat_reply(seat).text, "DOWN");
    assert_string_equal(seat_cause(seat), "");
    assert_contains(unseat(seat), "its end function failed");
}

TEST(names_the_signal_or_the_exit_code)
{
    struct seat *seat = seat_plugin("segfault", "turn=1");
    assert_replies(seat, "", "DOWN");
    assert_int_equal(play_turn(seat, 1, "", AMPLE_NS), SEAT_CRASHED);
    assert_string_equal(seat_cause(seat), "killed by signal 11 (SIGSEGV, segmentation fault)");
    unseat(seat);

    seat = seat_plugin("exit", "code=42");
    assert_int_equal(play_turn(seat, 0, "", AMPLE_NS), SEAT_CRASHED);
    assert_string_equal(seat_cause(seat), "exited with code 42");
    unseat(seat);
}

TEST(records_a_crash_or_a_hang_while_loading)
{
    struct seat *seat = seat_plugin("abort_in_constructor", "");
    assert_fails(seat, AMPLE_NS, SEAT_CRASHED, "(SIGABRT, aborted) while starting");
    assert_string_equal(unseat(seat), "0\tabout to abort\n");

    struct seat_limits limits = usual_limits();
    limits.startup_ns = 50 * NS_PER_MS;
    seat = seat_launch(plugin_launch("hang_in_constructor", ""), limits);
    assert_fails(seat, AMPLE_NS, SEAT_TIMEOUT, "did not finish starting within 50 ms");
    unseat(seat);
}

TEST(the_longest_reply_passes_and_a_longer_one_is_invalid)
{
    struct seat *seat = seat_plugin("huge_reply", "bytes=65536");
    assert_int_equal(play_turn(seat, 0, "", AMPLE_NS), SEAT_REPLIED);
    assert_int_equal(seat_reply(seat).length, SENSEI_REPLY_MAX);
    unseat(seat);

    seat = seat_plugin("huge_reply", "bytes=65537");
    assert_fails(seat, AMPLE_NS, SEAT_INVALID, "longer than 64 KiB");
    unseat(seat);
}

TEST(keeps_the_head_and_the_tail_of_a_flood)
{
    struct seat *seat = seat_plugin("log_flood", "kb=1024");
    assert_replies(seat, "", "DOWN");
    const char *log = unseat(seat);
    assert_memory_equal(log, "0\tfirst words\n", strlen("0\tfirst words\n"));
    assert_contains(log, "\n0\t[... 1032215 bytes left out ...]\n");
    assert_string_equal(log + strlen(log) - strlen("x\n0\tlast words\n"), "x\n0\tlast words\n");
    assert_in_range(strlen(log), 16384, 17000);

    seat = seat_plugin("log_flood", "kb=-1");
    assert_fails(seat, 30 * NS_PER_MS, SEAT_TIMEOUT, "no reply within 30 ms");
    unseat(seat);
}

TEST(runs_cpp_with_threads_and_exceptions)
{
    struct seat *seat = seat_plugin("cpp_threads", "");
    assert_replies(seat, "", "DOWN");
    assert_contains(unseat(seat), "0\tcaught from a thread\n");
}

TEST(ignores_what_lies_beyond_an_older_struct)
{
    struct seat *seat = seat_plugin("older_struct", "");
    assert_replies(seat, "", "DOWN");
    assert_string_equal(unseat(seat), "");
}

TEST(a_bot_cannot_fake_a_failure_of_the_runner)
{
    struct seat *seat = seat_plugin("scribble", "");
    assert_fails(seat, AMPLE_NS, SEAT_INVALID, "descriptor of the bot host");
    unseat(seat);
}

TEST(a_failure_of_the_runner_is_not_charged_to_the_bot)
{
    struct seat *seat = seat_plugin("not_built", "");
    struct error error;
    assert_true(seat_ask(seat, 0, "", 0, AMPLE_NS, &error));
    assert_false(seat_await(seat, NULL, &error));
    assert_contains(error.text, "not_built.so: No such file");
    unseat(seat);
}

TEST(running_out_of_descriptors_is_an_error_that_leaks_nothing)
{
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &usual), 0);
    struct launch launch = plugin_launch("steady", "");
    struct seat_limits limits = usual_limits();
    struct error error;
    struct seat *seat = NULL;
    rlim_t limit = 4;
    for (; !seat && limit < 64; limit++) {
        assert_int_equal(setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit, usual.rlim_max}), 0);
        seat = seat_start(&launch, &limits, &error);
        assert_int_equal(setrlimit(RLIMIT_NOFILE, &usual), 0);
    }
    assert_non_null(seat);
    assert_contains(error.text, "Too many open files");
    seat_destroy(seat);
    launch_free(&launch);
}

TEST(reports_the_bots_peak_memory_and_not_ours)
{
    enum { OUR_MB = 96 };
    char *volatile ballast = alloc_zeroed(OUR_MB, 1 << 20);
    memset(ballast, 1, OUR_MB << 20);
    struct seat *seat = seat_plugin("memory_hog", "mb=32");
    assert_replies(seat, "", "DOWN");
    seat_finish(seat, true);
    assert_in_range(seat_peak_memory_kb(seat), 32 * 1024, (OUR_MB - 1) * 1024);
    unseat(seat);
    free(ballast);
}

TEST(a_cancelled_wait_leaves_no_process)
{
    struct seat *seat = seat_plugin("sleep", "");
    struct error error;
    _Atomic bool cancelled = true;
    assert_true(seat_ask(seat, 0, "", 0, AMPLE_NS, &error));
    assert_false(seat_await(seat, &cancelled, &error));
    assert_int_equal(error.kind, ERROR_INTERRUPTED);
    unseat(seat);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
    assert_int_equal(errno, ECHILD);
}

TEST(works_from_an_event_loop_that_hands_back_no_descriptors)
{
    struct seat_limits limits = usual_limits();
    limits.by_wall_clock = true;
    struct seat *seat = seat_launch(plugin_launch("sleep", "ms=130"), limits);
    struct error error;
    assert_true(seat_ask(seat, 0, "", 0, AMPLE_NS, &error));
    while (seat_state(seat) == SEAT_THINKING) {
        assert_int_equal(poll(NULL, 0, 1), 0);
        assert_true(seat_collect(seat, NULL, &error));
    }
    assert_string_equal(seat_reply(seat).text, "DOWN");
    /* The clock is read before the pipe, and we may lose the core in between. */
    assert_true(seat_reply(seat).thinking_ns >= 100 * NS_PER_MS);
    unseat(seat);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(passes_input_and_reply_and_strips_one_line_end),
        cmocka_unit_test(takes_an_input_that_is_larger_than_a_pipe),
        cmocka_unit_test(tells_the_start_and_logs_by_turn),
        cmocka_unit_test(an_end_that_hangs_changes_no_outcome),
        cmocka_unit_test(names_the_signal_or_the_exit_code),
        cmocka_unit_test(records_a_crash_or_a_hang_while_loading),
        cmocka_unit_test(the_longest_reply_passes_and_a_longer_one_is_invalid),
        cmocka_unit_test(keeps_the_head_and_the_tail_of_a_flood),
        cmocka_unit_test(runs_cpp_with_threads_and_exceptions),
        cmocka_unit_test(ignores_what_lies_beyond_an_older_struct),
        cmocka_unit_test(a_bot_cannot_fake_a_failure_of_the_runner),
        cmocka_unit_test(a_failure_of_the_runner_is_not_charged_to_the_bot),
        cmocka_unit_test(running_out_of_descriptors_is_an_error_that_leaks_nothing),
        cmocka_unit_test(reports_the_bots_peak_memory_and_not_ours),
        cmocka_unit_test(a_cancelled_wait_leaves_no_process),
        cmocka_unit_test(works_from_an_event_loop_that_hands_back_no_descriptors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
