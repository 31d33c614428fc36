#include "base/subprocess.h"
#include "base/text.h"
#include "tests/support/unit.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static bool run_script(const char *script, int timeout_s, struct buffer *output,
                       struct error *error)
{
    struct strings words = {0};
    strings_add(&words, "sh");
    strings_add(&words, "-c");
    strings_add(&words, script);
    bool ok = subprocess_run(&(struct subprocess){&words, .timeout_s = timeout_s}, output, error);
    strings_free(&words);
    return ok;
}

TEST(a_program_that_hangs_is_killed_with_its_children)
{
    /* The kernel lists a child under the thread that started it. */
    static const char from_a_thread[] =
        "exec /usr/bin/python3 -Sc 'import os, threading\n"
        "threading.Thread(target=os.system, args=[\"sleep 100\"]).start()'";
    const char *const scripts[] = {"sleep 1000; true", "exec >&- 2>&-; sleep 1000; true",
                                   from_a_thread};
    for (size_t i = 0; i < COUNT(scripts); i++) {
        int inherited[2];
        assert_int_equal(pipe(inherited), 0);
        struct buffer output = {0};
        struct error error;
        assert_false(run_script(scripts[i], 1, &output, &error));
        assert_string_equal(error.text, "sh took more than 1 s");
        close(inherited[1]);
        assert_int_equal(poll(&(struct pollfd){.fd = inherited[0]}, 1, 60000), 1);
        close(inherited[0]);
        buffer_free(&output);
    }
}

TEST(a_process_that_a_program_leaves_behind_is_not_waited_for)
{
    struct buffer output = {0};
    struct error error;
    assert_true(run_script("sleep 1000 & echo $!", 0, &output, &error));
    pid_t left = (pid_t)strtol(buffer_text(&output), NULL, 10);
    assert_true(left > 0);
    assert_int_equal(kill(left, SIGKILL), 0);
    buffer_free(&output);
}

TEST(a_program_that_reports_a_failure_gets_only_its_grace)
{
    struct strings words = {0};
    text_split("sh,-c,echo it broke; sleep 1000", ',', &words);
    struct subprocess hanging = {&words, .timeout_s = 1000, .failure_text = "broke", .grace_s = 0};
    struct buffer output = {0};
    struct error error;
    assert_false(subprocess_run(&hanging, &output, &error));
    assert_string_equal(error.text, "sh reported a failure and did not exit");
    buffer_free(&output);
    strings_free(&words);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_program_that_hangs_is_killed_with_its_children),
        cmocka_unit_test(a_process_that_a_program_leaves_behind_is_not_waited_for),
        cmocka_unit_test(a_program_that_reports_a_failure_gets_only_its_grace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
