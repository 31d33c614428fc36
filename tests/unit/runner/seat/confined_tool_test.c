#include "base/files.h"
#include "base/temp_folder.h"
#include "base/text.h"
#include "runner/seat/confined_tool.h"
#include "tests/support/unit.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

enum { PATIENCE_S = 180 };

static struct temp_folder scratch, elsewhere;
static struct buffer output;
static struct error error;

static int make_folders(void **state)
{
    (void)state;
    return !temp_folder_create(&scratch, &error) || !temp_folder_create(&elsewhere, &error);
}

static int remove_folders(void **state)
{
    (void)state;
    temp_folder_remove(&scratch);
    temp_folder_remove(&elsewhere);
    buffer_free(&output);
    return 0;
}

/* The script has the other folder as $0. */
static bool run_script(const char *script, int timeout_s)
{
    struct launch launch = {.folder = alloc_text(scratch.path)};
    text_split("/bin/sh -c", ' ', &launch.command);
    strings_add(&launch.command, script);
    strings_add(&launch.command, elsewhere.path);
    struct tool_limits limits = {timeout_s, .database = elsewhere.path};
    bool ok = confined_tool_run(&launch, &limits, &output, &error);
    launch_free(&launch);
    return ok;
}

TEST(it_writes_plain_files_in_its_own_folder_alone)
{
    assert_true(run_script("mkdir a && echo made >a/b && cat a/b", PATIENCE_S));
    assert_string_equal(buffer_text(&output), "made\n");
    assert_false(run_script("echo made >\"$0/b\"", PATIENCE_S));
    assert_false(run_script("ln -s \"$0\" link", PATIENCE_S));
    assert_int_equal(error.kind, ERROR_USAGE);
}

TEST(it_moves_and_removes_within_its_own_folder_alone)
{
    assert_true(run_script("mkdir a b && echo >a/c && mv a/c a/d && rmdir b", PATIENCE_S));
    assert_false(run_script("mv a/d \"$0/d\"", PATIENCE_S));
    assert_false(run_script("mv \"$0\" taken", PATIENCE_S));
    assert_false(run_script("rmdir \"$0\"", PATIENCE_S));
}

TEST(it_is_stopped_when_its_time_is_up)
{
    assert_false(run_script("sleep 1000", 0));
    assert_string_equal(error.text, "sh took more than 0 s");
}

/* The files are holes, so that the test fills no disk. */
TEST(it_is_stopped_when_its_files_together_are_too_large)
{
    assert_true(run_script("mkdir a && truncate -s 30M $(seq -f a/%g 17)", PATIENCE_S));
    assert_false(run_script("truncate -s 30M b && sleep 1000", PATIENCE_S));
    assert_string_equal(error.text, "sh reached the limit of 512 MiB on all its files");
    assert_int_equal(error.kind, ERROR_USAGE);
}

TEST(empty_files_count_towards_that_limit)
{
    assert_true(run_script("truncate -s 30M $(seq 17)", PATIENCE_S));
    assert_false(run_script("truncate -s 0 $(seq 100 700)", PATIENCE_S));
    assert_non_null(strstr(error.text, "on all its files"));
}

static bool is_running(const char *stat_path)
{
    struct buffer stat = {0};
    bool found = file_read(stat_path, 4096, &stat, &error) && !strstr(buffer_text(&stat), ") Z ");
    buffer_free(&stat);
    return found;
}

TEST(what_it_has_started_ends_with_it)
{
    assert_true(run_script("sleep 1000 & printf /proc/$!/stat", PATIENCE_S));
    assert_true(text_starts_with(buffer_text(&output), "/proc/"));
    for (int looks = 0; is_running(buffer_text(&output)); looks++) {
        assert_true(looks < PATIENCE_S * 100);
        usleep(10000);
    }
}

int main(void)
{
    signal(SIGPIPE, SIG_IGN);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(it_writes_plain_files_in_its_own_folder_alone, make_folders,
                                        remove_folders),
        cmocka_unit_test_setup_teardown(it_moves_and_removes_within_its_own_folder_alone,
                                        make_folders, remove_folders),
        cmocka_unit_test_setup_teardown(it_is_stopped_when_its_time_is_up, make_folders,
                                        remove_folders),
        cmocka_unit_test_setup_teardown(it_is_stopped_when_its_files_together_are_too_large,
                                        make_folders, remove_folders),
        cmocka_unit_test_setup_teardown(empty_files_count_towards_that_limit, make_folders,
                                        remove_folders),
        cmocka_unit_test_setup_teardown(what_it_has_started_ends_with_it, make_folders,
                                        remove_folders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
