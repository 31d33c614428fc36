/* The bundled bots play whole games in this process. Games are deterministic, so the bounds are no
 * matter of luck; they leave room for retuning. */
#include "base/alloc.h"
#include "tests/support/loaded_bot.h"
#include "tests/support/tetris_table.h"
#include "tests/support/unit.h"

#define BOT(name) "lib/sensei/bots/tetris/" name ".so"

static struct tetris_state state;

/* With `late_every`, a tick passes before one reply in that many is played. */
static int64_t play(const char *path, struct tetris_rules rules, int ticks, int late_every)
{
    struct loaded_bot bot = loaded_bot_open(path);
    tetris_state_start(&state, &rules, 11);
    for (int tick = 1; tick <= ticks; tick++) {
        const char *reply = loaded_bot_reply(&bot, table_board(&state));
        if (late_every && tick % late_every == 0) {
            table_tick(&state, "");
            tick++;
        }
        table_tick(&state, reply);
    }
    loaded_bot_close(&bot);
    return state.score;
}

static struct tetris_rules default_rules(void)
{
    return table_rules("probability-without-overflow", 18, 1);
}

TEST(random_drops_a_piece_a_tick_and_overflows)
{
    play(BOT("random"), default_rules(), 500, 0);
    assert_true(state.counts.overflows > 0);
    assert_in_range(state.counts.pieces + state.counts.overflows, 490, 500);
}

TEST(greedy_reaches_the_last_level)
{
    assert_in_range(play(BOT("greedy"), default_rules(), 3600, 0), 100000, 160000);
    assert_int_equal(state.level, 19);
}

TEST(beam_comes_near_the_ceiling)
{
    assert_in_range(play(BOT("beam"), default_rules(), 3600, 0), 285000, 306000);
    assert_int_equal(state.counts.overflows, 0);
}

TEST(beam_beats_greedy_on_other_sizes_and_level_sets)
{
    static const struct {
        const char *levels;
        int size, start_level;
    } cases[] = {
        {"probability-without-overflow", 4, 1},
        {"probability-without-overflow", 6, 1},
        {"probability-without-overflow", 9, 2},
        {"probability", 12, 1},
        {"easy", 10, 1},
        {"easy", 18, 8},
        {"hard", 18, 2},
        {"all-figures", 64, 1},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct tetris_rules rules =
            table_rules(cases[i].levels, cases[i].size, cases[i].start_level);
        int64_t beam = play(BOT("beam"), rules, 800, 0),
                greedy = play(BOT("greedy"), rules, 800, 0);
        if (beam <= greedy)
            fail_msg("%s, size %d: %ld against %ld", cases[i].levels, cases[i].size, beam, greedy);
    }
}

TEST(beam_gets_past_the_levels_of_only_s_and_z)
{
    static const int sizes[] = {4, 5, 7, 9, 18};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        play(BOT("beam"), table_rules("easy", sizes[i], 8), 2000, 0);
        if (state.level <= 10)
            fail_msg("size %d: still on level %d", sizes[i], state.level);
    }
}

TEST(beam_keeps_count_of_lines_through_late_replies)
{
    /* Ten levels take 910 ticks at best, and the late ticks add a tenth. */
    play(BOT("beam"), default_rules(), 1060, 10);
    assert_int_equal(state.level, 11);
    assert_int_equal(state.counts.overflows, 0);
}

static int64_t score_when_told(const char *ticks_option, int ticks, uint64_t seed)
{
    const struct sensei_setting options[] = {{"ticks", ticks_option}, {0}};
    struct loaded_bot bot = loaded_bot_open_with(BOT("beam"), options);
    struct tetris_rules rules = table_rules("probability-without-overflow", 18, 19);
    tetris_state_start(&state, &rules, seed);
    for (int tick = 0; tick < ticks; tick++)
        table_tick(&state, loaded_bot_reply(&bot, table_board(&state)));
    loaded_bot_close(&bot);
    return state.score;
}

TEST(beam_cashes_in_its_stack_at_the_end_and_plays_on_if_there_is_none)
{
    int64_t gain = 0;
    for (uint64_t seed = 0; seed < 10; seed++)
        gain += score_when_told("50", 50, seed) - score_when_told("3600", 50, seed);
    assert_true(gain > 1000);
    assert_true(score_when_told("50", 300, 1) > 25000);
}

TEST(beam_takes_over_in_the_middle_of_a_fall)
{
    uint64_t dice = 6;
    struct tetris_rules rules = table_rules("probability-without-overflow", 18, 17);
    tetris_state_start(&state, &rules, dice);
    for (int tick = 0; tick < 12; tick++)
        table_tick(&state, table_random_reply(&dice));
    table_tick(&state, "ACT,LEFT");
    struct loaded_bot bot = loaded_bot_open(BOT("beam"));
    for (int tick = 0; tick < 300; tick++)
        table_tick(&state, loaded_bot_reply(&bot, table_board(&state)));
    loaded_bot_close(&bot);
    assert_int_equal(state.level, 19);
    assert_int_equal(state.counts.overflows, 0);
}

TEST(the_sdk_works_from_cpp)
{
    play("tests/plugins/tetris_lowest.so", default_rules(), 90, 0);
    assert_int_equal(state.lines, 20);
}

TEST(bots_answer_boards_that_lack_parts)
{
    static const char *const paths[] = {BOT("greedy"), BOT("beam")};
    for (size_t i = 0; i < COUNT(paths); i++) {
        struct loaded_bot bot = loaded_bot_open(paths[i]);
        assert_string_equal(loaded_bot_reply(&bot, "no board"), "");
        assert_string_equal(loaded_bot_reply(&bot, "{'layers':['................']}"), "");
        assert_string_equal(
            loaded_bot_reply(&bot, "{'currentFigureType':'O','layers':['.OO..OO.OO..OO..'],"
                                   "'currentFigurePoint':{'x':1,'y':3}}"),
            "RIGHT,DOWN");
        loaded_bot_close(&bot);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_drops_a_piece_a_tick_and_overflows),
        cmocka_unit_test(greedy_reaches_the_last_level),
        cmocka_unit_test(beam_comes_near_the_ceiling),
        cmocka_unit_test(beam_beats_greedy_on_other_sizes_and_level_sets),
        cmocka_unit_test(beam_gets_past_the_levels_of_only_s_and_z),
        cmocka_unit_test(beam_keeps_count_of_lines_through_late_replies),
        cmocka_unit_test(beam_cashes_in_its_stack_at_the_end_and_plays_on_if_there_is_none),
        cmocka_unit_test(beam_takes_over_in_the_middle_of_a_fall),
        cmocka_unit_test(the_sdk_works_from_cpp),
        cmocka_unit_test(bots_answer_boards_that_lack_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
