#include "runner/seat/probe.h"
#include "tests/support/seated.h"
#include "tests/support/unit.h"

#include <sensei/bot.h>

static char *folder;

static int make_folder(void **state)
{
    (void)state;
    folder = scratch_create();
    return 0;
}

static int remove_folder(void **state)
{
    (void)state;
    scratch_remove(folder);
    return 0;
}

static struct probe probe_launch(struct launch launch, bool trusted)
{
    struct probe probe;
    struct error error;
    if (!probe_plugin(&launch, trusted, &probe, &error))
        fail_msg("%s", error.text);
    launch_free(&launch);
    return probe;
}

static void assert_outcome(struct launch launch, enum probe_outcome outcome, const char *cause)
{
    struct probe probe = probe_launch(launch, false);
    assert_int_equal(probe.outcome, outcome);
    assert_contains(probe.cause, cause);
    probe_free(&probe);
}

/* The script runs in the scratch folder and makes bot.so. $1 is tests/, and $2 is the build. */
static struct launch made_by(const char *script)
{
    char *command = alloc_format("cd '%s' && rm -f bot.so && %s", folder, script);
    assert_int_equal(run_program("sh", "-c", command, "sh", TESTS_DIR, BUILD_DIR, NULL), 0);
    free(command);
    return (struct launch){.folder = alloc_text(folder),
                           .plugin = alloc_format("%s/bot.so", folder)};
}

#define COMPILE "gcc -shared -fPIC -I\"$2/include\" -o bot.so "

TEST(describes_a_plugin)
{
    struct probe probe = probe_launch(plugin_launch("printf", ""), false);
    assert_int_equal(probe.outcome, PROBE_DESCRIBED);
    assert_string_equal(probe.game, "tetris");
    assert_int_equal(probe.parameter_count, 3);
    assert_int_equal(probe.parameters[0].kind, SENSEI_TEXT);
    const struct probed_parameter *weight = &probe.parameters[2];
    assert_string_equal(weight->name, "weight");
    assert_int_equal(weight->kind, SENSEI_NUMBER);
    assert_string_equal(weight->fallback, "0.5");
    assert_true(weight->least == -0.25 && weight->most == 1.5);
    assert_string_equal(weight->help, "a number that it only prints");
    probe_free(&probe);

    probe = probe_launch(plugin_launch("ponder", ""), true);
    assert_string_equal(probe.game, "royale");
    assert_int_equal(probe.parameter_count, 0);
    probe_free(&probe);
}

TEST(refuses_a_library_that_is_no_plugin)
{
    static const char *const cases[][2] = {
        {"no_symbol", "no symbol sensei_plugin"},
        {"wrong_abi", "built for plugin ABI 2, and this sensei has ABI 1"},
        {"no_turn", "no turn function"},
        {"missing_symbol", "needs the symbol defined_nowhere"},
        {"twin_parameters", "declares the parameter 'turn' twice"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_outcome(plugin_launch(cases[i][0], ""), PROBE_REFUSED, cases[i][1]);
}

TEST(refuses_a_file_that_cannot_be_loaded)
{
    static const char *const cases[][2] = {
        {": >bot.so", "it is not a shared library"},
        {"cp \"$1/bots/plugins/echo.c\" bot.so", "it is not a shared library"},
        {"cp \"$2/tests/commands/echo\" bot.so", "it is not a shared library"},
        {"head -c 5000 \"$2/tests/plugins/echo.so\" >bot.so", "cut short"},
        {"gcc -shared -o libgone.so \"$1/bots/plugins/no_symbol.c\" && " COMPILE
         "\"$1/bots/plugins/echo.c\" -Wl,--no-as-needed -L. -lgone",
         "needs the library libgone.so"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_outcome(made_by(cases[i][0]), PROBE_REFUSED, cases[i][1]);
}

TEST(admits_a_plugin_that_crashes)
{
    assert_outcome(plugin_launch("abort_in_constructor", ""), PROBE_CRASHED, "SIGABRT");
}

TEST(a_sanitized_plugin_needs_trust_and_then_finds_its_bug)
{
    struct launch launch =
        made_by("echo '#include <sensei/bot.h>\n"
                "static size_t turn(void *s, const char *in, size_t n, char *out, size_t room)"
                "{ char *copy = malloc(2); strcpy(copy, in); free(copy); return 0; }"
                "SENSEI_BOT = {SENSEI_BOT_HEAD, \"tetris\", 0, 0, turn, 0};' | " COMPILE
                "-fsanitize=address -x c -");
    struct probe probe;
    struct error error;
    assert_true(probe_plugin(&launch, false, &probe, &error));
    assert_int_equal(probe.outcome, PROBE_REFUSED);
    assert_contains(probe.cause, "--trusted");
    probe_free(&probe);

    struct seat_limits limits = usual_limits();
    limits.trusted = true;
    struct seat *seat = seat_launch(launch, limits);
    assert_replies(seat, "a", "");
    assert_int_equal(play_turn(seat, 1, "too long", AMPLE_NS), SEAT_CRASHED);
    assert_contains(unseat(seat), "heap-buffer-overflow");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(describes_a_plugin),
        cmocka_unit_test(refuses_a_library_that_is_no_plugin),
        cmocka_unit_test(refuses_a_file_that_cannot_be_loaded),
        cmocka_unit_test(admits_a_plugin_that_crashes),
        cmocka_unit_test(a_sanitized_plugin_needs_trust_and_then_finds_its_bug),
    };
    return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
