/* Thinking time. Every upper bound here must hold however loaded the machine is: that is the
 * promise. The test and its bots keep to one core, as a worker's do. */
#include "tests/support/seated.h"
#include "tests/support/unit.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

enum { LOAD_THREADS = 4 };

static pthread_t load_threads[LOAD_THREADS];
static _Atomic bool load_is_over;

static void *spin(void *unused)
{
    while (!load_is_over)
        continue;
    return unused;
}

static void start_load(void)
{
    load_is_over = false;
    for (size_t i = 0; i < LOAD_THREADS; i++)
        assert_int_equal(pthread_create(&load_threads[i], NULL, spin, NULL), 0);
}

static void stop_load(void)
{
    load_is_over = true;
    for (size_t i = 0; i < LOAD_THREADS; i++)
        assert_int_equal(pthread_join(load_threads[i], NULL), 0);
}

static int keep_to_one_core(void **state)
{
    (void)state;
    cpu_set_t core;
    CPU_ZERO(&core);
    CPU_SET(sched_getcpu(), &core);
    return sched_setaffinity(0, sizeof core, &core);
}

TEST(computing_and_sleeping_both_count)
{
    struct seat *seat = seat_plugin("busy", "ms=30");
    assert_replies(seat, "", "DOWN");
    assert_true(seat_reply(seat).thinking_ns >= 28 * NS_PER_MS);
    unseat(seat);

    /* Our own waits for the core are excused too, where its sleep starts and ends. */
    seat = seat_plugin("sleep", "ms=300");
    assert_replies(seat, "", "DOWN");
    assert_true(seat_reply(seat).thinking_ns >= 100 * NS_PER_MS);
    unseat(seat);
}

TEST(kills_a_bot_that_computes_or_sleeps_for_ever)
{
    struct seat *seat = seat_plugin("endless_loop", "");
    assert_int_equal(play_turn(seat, 0, "", 50 * NS_PER_MS), SEAT_TIMEOUT);
    assert_string_equal(seat_cause(seat), "no reply within 50 ms");
    assert_true(seat_reply(seat).thinking_ns >= 50 * NS_PER_MS);
    unseat(seat);

    seat = seat_plugin("sleep", "");
    assert_fails(seat, 50 * NS_PER_MS, SEAT_TIMEOUT, "asleep or blocked");
    unseat(seat);
}

TEST(threads_that_end_do_not_hide_sleep)
{
    /* It would answer after 3 s of sleep and some 10 ms of CPU. */
    struct seat *seat = seat_plugin("busy", "ms=0,threads=1,sleep-ms=15,rounds=200");
    assert_fails(seat, 100 * NS_PER_MS, SEAT_TIMEOUT, "no reply within 100 ms");
    unseat(seat);
}

/* Each turn is 20 ms of CPU, and takes twice its limit by the wall clock, or more. */
static void assert_on_time_under_load(struct launch launch)
{
    struct seat *seat = seat_launch(launch, usual_limits());
    assert_int_equal(play_turn(seat, 0, "\n", AMPLE_NS), SEAT_REPLIED);
    start_load();
    for (int turn = 1; turn <= 4 && seat_state(seat) == SEAT_REPLIED; turn++)
        play_turn(seat, turn, "\n", 50 * NS_PER_MS);
    stop_load();
    assert_string_equal(seat_cause(seat), "");
    assert_true(seat_reply(seat).thinking_ns >= 18 * NS_PER_MS);
    unseat(seat);
}

TEST(load_makes_no_bot_late)
{
    assert_on_time_under_load(plugin_launch("busy", "turn=-1,ms=20"));
    assert_on_time_under_load(command_launch("/usr/bin/python3", "-c",
                                             "import time\n"
                                             "while input() == '':\n"
                                             "    end = time.process_time() + 0.02\n"
                                             "    while time.process_time() < end: pass\n"
                                             "    print(flush=True)",
                                             NULL));
}

TEST(waiting_is_measured_also_in_a_turn_that_times_out)
{
    struct seat *seat = seat_plugin("busy", "turn=-1,ms=40");
    start_load();
    play_turn(seat, 0, "", AMPLE_NS);
    struct reply in_time = seat_reply(seat);
    enum seat_state state = play_turn(seat, 1, "", 30 * NS_PER_MS);
    stop_load();
    assert_int_equal(state, SEAT_TIMEOUT);
    assert_true(in_time.waiting_ns >= 10 * NS_PER_MS);
    assert_true(seat_reply(seat).waiting_ns >= 5 * NS_PER_MS);
    unseat(seat);
}

TEST(load_hides_no_sleep)
{
    /* While a command starts, we wake every 2 ms, and so wait for the core most of the time. */
    struct seat_limits limits = usual_limits();
    limits.startup_ns = 1200 * NS_PER_MS;
    start_load();
    struct seat *seat = seat_launch(
        command_launch("/usr/bin/python3", "-Sc", "import time; time.sleep(2); print()", NULL),
        limits);
    enum seat_state state = play_turn(seat, 0, "\n", AMPLE_NS);
    stop_load();
    assert_int_equal(state, SEAT_TIMEOUT);
    unseat(seat);
}

TEST(load_makes_no_bot_late_whose_threads_come_and_go)
{
    assert_on_time_under_load(plugin_launch("busy", "turn=-1,ms=20,threads=1"));
    assert_on_time_under_load(plugin_launch("busy", "turn=-1,ms=4,threads=2,rounds=5"));
}

/* To the seat, a stalled machine is time in which it neither ran nor waited for the core. */
static enum seat_state play_turn_with_stall(struct seat *seat)
{
    struct error error;
    assert_true(seat_ask(seat, 1, "", 0, 50 * NS_PER_MS, &error));
    assert_int_equal(nanosleep(&(struct timespec){.tv_nsec = 200 * NS_PER_MS}, NULL), 0);
    assert_true(seat_await(seat, NULL, &error));
    return seat_state(seat);
}

TEST(a_stalled_machine_makes_no_bot_late_and_excuses_no_computing_or_sleep)
{
    static const struct {
        const char *plugin, *parameters;
        enum seat_state outcome;
    } cases[] = {{"busy", "turn=1,ms=20", SEAT_REPLIED},
                 {"busy", "turn=1,ms=60", SEAT_TIMEOUT},
                 {"sleep", "turn=1", SEAT_TIMEOUT}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct seat *seat = seat_plugin(cases[i].plugin, cases[i].parameters);
        assert_int_equal(play_turn(seat, 0, "", AMPLE_NS), SEAT_REPLIED);
        assert_int_equal(play_turn_with_stall(seat), cases[i].outcome);
        unseat(seat);
    }
}

TEST(by_the_wall_clock_load_is_no_excuse)
{
    struct seat_limits limits = usual_limits();
    limits.by_wall_clock = true;
    struct seat *seat = seat_launch(plugin_launch("busy", "ms=270"), limits);
    start_load();
    enum seat_state state = play_turn(seat, 0, "", 300 * NS_PER_MS);
    stop_load();
    assert_int_equal(state, SEAT_TIMEOUT);
    unseat(seat);
}

static long logged_cpu_ms(const char *log, const char *turn_label)
{
    const char *line = strstr(log, turn_label);
    assert_non_null(line);
    return strtol(line + strlen(turn_label), NULL, 10);
}

TEST(a_bot_that_thinks_out_of_turn_is_stopped_between_turns)
{
    struct seat_limits limits = usual_limits();
    limits.has_rival = true;
    struct seat *ponderer = seat_launch(plugin_launch("ponder", ""), limits);
    struct seat *rival = seat_launch(plugin_launch("busy", "turn=-1,ms=100"), limits);
    for (int turn = 0; turn <= 4; turn++) {
        assert_int_equal(play_turn(rival, turn, "", AMPLE_NS), SEAT_REPLIED);
        assert_int_equal(play_turn(ponderer, turn, "", AMPLE_NS), SEAT_REPLIED);
    }
    unseat(rival);
    const char *log = unseat(ponderer);
    /* Left alone, it would have had as much as its rival: 100 ms and 300 ms. */
    assert_in_range(logged_cpu_ms(log, "0\t"), 0, 50);
    assert_in_range(logged_cpu_ms(log, "\n4\t") - logged_cpu_ms(log, "\n1\t"), 0, 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(computing_and_sleeping_both_count),
        cmocka_unit_test(kills_a_bot_that_computes_or_sleeps_for_ever),
        cmocka_unit_test(threads_that_end_do_not_hide_sleep),
        cmocka_unit_test(load_makes_no_bot_late),
        cmocka_unit_test(waiting_is_measured_also_in_a_turn_that_times_out),
        cmocka_unit_test(load_hides_no_sleep),
        cmocka_unit_test(load_makes_no_bot_late_whose_threads_come_and_go),
        cmocka_unit_test(a_stalled_machine_makes_no_bot_late_and_excuses_no_computing_or_sleep),
        cmocka_unit_test(by_the_wall_clock_load_is_no_excuse),
        cmocka_unit_test(a_bot_that_thinks_out_of_turn_is_stopped_between_turns),
    };
    return cmocka_run_group_tests(tests, keep_to_one_core, NULL);
}
