#include "tests/support/royale_traces.h"
#include "tests/support/unit.h"

static char text[GAME_TEXT_BYTES + 1];

static void assert_inputs(const struct royale_match *match, const struct royale_trace *trace,
                          int turn)
{
    for (int seat = 0; seat < 2; seat++) {
        text[royale_game.rules->input(match, seat, text)] = '\0';
        if (strcmp(text, royale_trace_input(trace, turn, seat)) != 0)
            fail_msg("%s, turn %d, seat %d:\n%s\nexpected:\n%s", trace->name, turn, seat, text,
                     royale_trace_input(trace, turn, seat));
    }
}

static void assert_trace_line(const struct royale_match *match, const cJSON *line, const char *key)
{
    struct buffer expected = {0};
    buffer_printf(&expected, "\"%s\":", key);
    json_write(&expected, json_get(line, key));
    text[royale_game.rules->trace(match, text)] = '\0';
    assert_string_equal(text, buffer_text(&expected));
    buffer_free(&expected);
}

static void replay(const struct royale_trace *trace)
{
    static struct royale_match match;
    royale_match_start_under(&match, trace->rules, trace->league, trace->seed);
    for (int turn = 0; turn < trace->turns; turn++) {
        assert_inputs(&match, trace, turn);
        assert_trace_line(&match, trace->lines[turn], "input");
        assert_int_equal(royale_game.rules->step(&match, trace->moves[turn]),
                         turn + 1 < trace->turns);
    }
    assert_trace_line(&match, trace->lines[trace->turns], "scores");
}

TEST(every_trace_is_matched_byte_for_byte)
{
    struct royale_traces traces = royale_traces_load();
    assert_true(traces.count >= 35);
    for (size_t i = 0; i < traces.count; i++)
        replay(&traces.items[i]);
    royale_traces_free(&traces);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_trace_is_matched_byte_for_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
