/* The client's parts that need no socket. */
#include "base/files.h"
#include "base/monotonic.h"
#include "runner/codenjoy/client/bot_urls.h"
#include "runner/codenjoy/client/score_matcher.h"
#include "runner/codenjoy/client/server_messages.h"
#include "runner/codenjoy/client/tick_estimate.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

#define URL "http://127.0.0.1:8080/codenjoy-contest/board/player/ann?code=007"
#define OTHER_URL "ws://127.0.0.1:8080/codenjoy-contest/ws?user=bob&code=008"

TEST(every_form_of_address_gives_the_control_path)
{
    static const struct {
        const char *url, *host, *path;
        int port;
    } cases[] = {
        {URL, "127.0.0.1", "/codenjoy-contest/ws?user=ann&code=007", 8080},
        {"HTTPS://localhost/a/b/board/player/a-1/?gameName=tetris&code=1#top", "localhost",
         "/a/b/ws?user=a-1&code=1", 443},
        {"ws://[::1]:81/ws/?code=2&user=a%2Bb%40example.com", "::1",
         "/ws?user=a%2Bb@example.com&code=2", 81},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct board_url board_url;
        struct error error;
        assert_true(board_url_parse(cases[i].url, &board_url, &error));
        char *path = board_url_control_path(&board_url);
        assert_string_equal(path, cases[i].path);
        assert_string_equal(board_url.host, cases[i].host);
        assert_int_equal(board_url.port, cases[i].port);
        free(path);
        board_url_free(&board_url);
    }
}

TEST(a_bad_address_is_refused_without_quoting_it)
{
    static const char *const cases[][2] = {
        {"localhost/ws?user=a&code=4242", "must start with"},
        {"ws://localhost:99999/ws?user=a&code=4242", "port"},
        {"ws:///ws?user=a&code=4242", "host name"},
        {"ws://localhost/rules?user=a&code=4242", "neither"},
        {"ws://localhost/ws?code=4242", "id"},
        {"ws://localhost/ws?user=a", "in quotes"},
        {"ws://localhost/ws?user=a&code=4242%0d%0aHost:", "no digit"},
        {"ws://localhost/a b/ws?user=a&code=4242", "space"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct board_url board_url;
        struct error error;
        assert_false(board_url_parse(cases[i][0], &board_url, &error));
        assert_contains(error.text, cases[i][1]);
        assert_null(strstr(error.text, "4242"));
        board_url_free(&board_url);
    }
}

static bool read_pairs(const char *text, struct bot_urls *pairs, struct error *error)
{
    char *folder = scratch_create(), *path = alloc_format("%s/pairs.txt", folder);
    assert_true(file_create(path, text, strlen(text), 0600, error));
    *pairs = (struct bot_urls){0};
    bool ok = bot_urls_add_file(pairs, path, error);
    free(path);
    scratch_remove(folder);
    return ok;
}

TEST(a_file_of_pairs_reads_the_same_however_it_was_saved)
{
    static const char *const files[] = {
        "my:a=1,b=2 " URL "\ncmd:run 'it' " OTHER_URL,
        "\xEF\xBB\xBF# Friday\r\n\r\n  my:a=1,b=2\t" URL " # mine\r\ncmd:run 'it'   " OTHER_URL
        " \r\n",
        "\"my:a=1,b=2\",\"" URL "\",\r,,\r\"cmd:run 'it'\";'" OTHER_URL "';\r",
        "“my:a=1,b=2”\xC2\xA0<" URL ">\ncmd:run 'it', “" OTHER_URL "”\n",
    };
    for (size_t i = 0; i < COUNT(files); i++) {
        struct bot_urls pairs;
        struct error error;
        if (!read_pairs(files[i], &pairs, &error))
            fail_msg("%s", error.text);
        assert_int_equal(pairs.bots.count, 2);
        assert_string_equal(pairs.bots.items[0], "my:a=1,b=2");
        assert_string_equal(pairs.bots.items[1], "cmd:run 'it'");
        assert_string_equal(pairs.board_urls[0].code, "007");
        assert_string_equal(pairs.board_urls[1].code, "008");
        bot_urls_free(&pairs);
    }
}

TEST(a_spreadsheets_doubled_quotes_are_single_ones)
{
    struct bot_urls pairs;
    struct error error;
    assert_true(
        read_pairs("\"cmd:run \"\"my bot\"\"\"," URL "\ncmd:run \"\" " OTHER_URL, &pairs, &error));
    assert_string_equal(pairs.bots.items[0], "cmd:run \"my bot\"");
    assert_string_equal(pairs.bots.items[1], "cmd:run \"\"");
    bot_urls_free(&pairs);
}

TEST(a_bad_line_is_refused_with_its_number_and_the_cause)
{
    static const char *const cases[][2] = {
        {"bot,url\nmy," URL, "line 1: it has no URL"},
        {"\n" URL " my", "line 2: it starts with a URL"},
        {"my " URL " other " OTHER_URL, "line 1: it has several URLs"},
        {"my \"" URL, "line 1: a URL must start with"},
        {"my " URL " Ann's", "line 1: something follows the URL"},
        {"my," URL ",Ann", "line 1: something follows the URL"},
        {"\"my\";\"" URL "\";\"Ann\"", "line 1: something follows the URL"},
        {"my " URL "\n\nother " URL, "line 3: 'my' has that player already"},
        {"# nobody yet\n", "it has no line BOT URL"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct bot_urls pairs;
        struct error error;
        assert_false(read_pairs(cases[i][0], &pairs, &error));
        assert_contains(error.text, cases[i][1]);
        bot_urls_free(&pairs);
    }
}

static int64_t late_ticks(const struct tick_estimate *estimate, int interval_ms, int delay_ms)
{
    return tick_estimate_late_ticks(estimate, interval_ms * NS_PER_MS, delay_ms * NS_PER_MS);
}

TEST(the_clock_tells_lateness_from_a_pause)
{
    struct tick_estimate estimate = {.nominal_ns = NS_PER_S};
    assert_int_equal(late_ticks(&estimate, 2000, 1300), 1);
    for (int i = 0; i < 4; i++) {
        tick_estimate_add_screens(&estimate, (i == 1 ? 9000 : 50) * NS_PER_MS);
        tick_estimate_add_boards(&estimate, 150 * NS_PER_MS, 1);
    }
    assert_int_equal(late_ticks(&estimate, 152, 120), 2);
    assert_int_equal(late_ticks(&estimate, 51, 48), 0);
    assert_int_equal(late_ticks(&estimate, 9000, 2), 0);
    estimate.is_stated = true;
    assert_int_equal(late_ticks(&estimate, 152, 120), 0);
}

static void add_screen(struct score_matcher *matcher, int64_t score, uint64_t fingerprint,
                       int64_t at_ns)
{
    score_matcher_add(matcher, (struct screen_score){score, fingerprint, .at_ns = at_ns});
}

/* The score, or -1. */
static int64_t claim(struct score_matcher *matcher, uint64_t fingerprint, int64_t at_ns,
                     int64_t next_at_ns)
{
    struct screen_score screen;
    return score_matcher_claim(matcher, fingerprint, at_ns, next_at_ns, &screen) ? screen.score
                                                                                 : -1;
}

TEST(a_score_goes_by_its_fingerprint_or_else_by_its_time)
{
    struct score_matcher matcher = {0};
    add_screen(&matcher, 10, 1, 100);
    add_screen(&matcher, 20, 2, 200);
    assert_int_equal(claim(&matcher, 9, 110, 0), 10);
    add_screen(&matcher, 30, 3, 300);
    assert_int_equal(claim(&matcher, 3, 210, 0), 30);
    add_screen(&matcher, 40, 4, 400);
    assert_int_equal(claim(&matcher, 5, 400, 0), -1);
    matcher.may_disagree = true;
    assert_int_equal(claim(&matcher, 5, 400, 0), 40);
}

TEST(a_board_whose_screen_was_lost_does_not_take_the_next_ones)
{
    struct score_matcher matcher = {0};
    add_screen(&matcher, 20, 2, 199);
    assert_int_equal(claim(&matcher, 8, 100, 200), -1);
    assert_int_equal(claim(&matcher, 9, 200, 300), 20);
}

TEST(a_board_and_its_recoded_screen_have_one_fingerprint)
{
    static const char *const cases[][3] = {
        {"board=☼☼☺ 💣☼", "\"AAB CA\"", "\"AB CAA\""},
        {"board={\"layers\":[\"☼☼☺\"]}", "{\"layers\":[\"AAB\"]}", "{\"layers\":[\"ABB\"]}"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct remote_board board;
        assert_int_equal(board_read(&plain_tracker, cases[i][0], &board), BOARD_PLAYABLE);
        cJSON *same = json_parse(cases[i][1]), *other = json_parse(cases[i][2]);
        assert_true(plain_tracker.fingerprint(same) == board.fingerprint);
        assert_true(plain_tracker.fingerprint(other) != board.fingerprint);
        cJSON_Delete(same);
        cJSON_Delete(other);
        remote_board_free(&board);
    }
}

#define BOARD_WITH(members)                                                                        \
    "board={" members "\"currentFigureType\":\"O\",\"futureFigures\":[\"I\"],"                     \
    "\"layers\":[\".OO..OO.....III.\"],\"currentFigurePoint\":{\"x\":1,\"y\":3}}"

TEST(a_board_that_could_be_read_in_two_ways_is_refused)
{
    struct remote_board board;
    assert_int_equal(board_read(&tetris_tracker, BOARD_WITH(""), &board), BOARD_PLAYABLE);
    remote_board_free(&board);
    assert_int_equal(board_read(&tetris_tracker, BOARD_WITH("\"layers\":[\".\"],"), &board),
                     BOARD_FOREIGN);
    assert_int_equal(board_read(&tetris_tracker, BOARD_WITH("\"l\\u0061yers\":[\"\"],"), &board),
                     BOARD_FOREIGN);
    assert_int_equal(
        board_read(&tetris_tracker, BOARD_WITH("\"currentFigureType\":\"I\","), &board),
        BOARD_FOREIGN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_of_address_gives_the_control_path),
        cmocka_unit_test(a_bad_address_is_refused_without_quoting_it),
        cmocka_unit_test(a_file_of_pairs_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_spreadsheets_doubled_quotes_are_single_ones),
        cmocka_unit_test(a_bad_line_is_refused_with_its_number_and_the_cause),
        cmocka_unit_test(the_clock_tells_lateness_from_a_pause),
        cmocka_unit_test(a_score_goes_by_its_fingerprint_or_else_by_its_time),
        cmocka_unit_test(a_board_whose_screen_was_lost_does_not_take_the_next_ones),
        cmocka_unit_test(a_board_and_its_recoded_screen_have_one_fingerprint),
        cmocka_unit_test(a_board_that_could_be_read_in_two_ways_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
