#include "runner/seat/bot_log.h"
#include "tests/support/unit.h"

#include <string.h>

enum { LINE_BYTES = 1000 };

static void add_line(struct bot_log *log, int64_t turn)
{
    char line[LINE_BYTES];
    memset(line, 'a' + (int)(turn % 26), sizeof line);
    line[sizeof line - 1] = '\n';
    bot_log_add(log, turn, line, sizeof line);
}

/* Frees both. */
static void assert_same_text(struct bot_log *one, struct bot_log *other,
                             bool (*write)(const struct bot_log *, struct buffer *))
{
    struct buffer first = {0}, second = {0};
    assert_int_equal(write(one, &first), write(other, &second));
    assert_true(first.length > 0 && buffer_equal(&first, &second));
    buffer_free(&first);
    buffer_free(&second);
    bot_log_free(one);
    bot_log_free(other);
}

TEST(a_copy_that_is_made_in_steps_reads_as_the_original)
{
    static const int steps[] = {1, 77, 500, 6000};
    for (size_t i = 0; i < COUNT(steps); i++) {
        struct bot_log log = {0}, copy = {0};
        for (int turn = 1; turn <= 6000; turn++) {
            add_line(&log, turn);
            if (turn % steps[i] == 0 || turn == 6000)
                bot_log_append(&copy, &log, copy.total_bytes);
        }
        assert_same_text(&log, &copy, bot_log_write);
    }
}

TEST(keeping_less_gives_the_same_excerpt)
{
    struct bot_log log = {0}, small = {.keeps_excerpt_only = true};
    for (int line = 0; line < 1000; line++) {
        add_line(&log, line / 300);
        add_line(&small, line / 300);
    }
    assert_true(small.bytes.length < 3 * (size_t)LOG_TAIL_BYTES);
    assert_same_text(&log, &small, bot_log_write_excerpt);
}

TEST(empty_lines_do_not_take_the_text_past_the_limit)
{
    static char line_ends[LOG_HEAD_BYTES];
    struct bot_log log = {0};
    struct buffer text = {0};
    bot_log_add(&log, 123456, memset(line_ends, '\n', sizeof line_ends), sizeof line_ends);
    assert_false(bot_log_write(&log, &text));
    assert_in_range(text.length, LOG_HEAD_BYTES, LOG_HEAD_BYTES + 9 * LOG_TAIL_BYTES);
    buffer_free(&text);
    bot_log_free(&log);
}

TEST(attributes_add_up_over_the_processes_of_a_game)
{
    static const char lines[] = "[PDATA+] turns = 1\n[PDATA] last = 1\n[PDATA+] last = 2\n";
    struct bot_log game = {0}, copy = {0};
    for (int process = 0; process < 2; process++) {
        struct bot_log log = {0};
        for (int turn = 0; turn < 3; turn++) {
            uint64_t copied_bytes = log.total_bytes;
            bot_log_add(&log, turn, lines, strlen(lines));
            bot_log_append(&game, &log, copied_bytes);
        }
        bot_log_free(&log);
    }
    bot_log_append(&copy, &game, 0);
    struct log_attributes found = {0};
    bot_log_copy_attributes(&copy, &found);
    cJSON *own = log_attributes_object(&found, false);
    assert_int_equal(json_integer(own, "turns"), 6);
    assert_int_equal(json_integer(own, "last"), 3);
    cJSON_Delete(own);
    log_attributes_free(&found);
    bot_log_free(&game);
    bot_log_free(&copy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(attributes_add_up_over_the_processes_of_a_game),
        cmocka_unit_test(a_copy_that_is_made_in_steps_reads_as_the_original),
        cmocka_unit_test(keeping_less_gives_the_same_excerpt),
        cmocka_unit_test(empty_lines_do_not_take_the_text_past_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
