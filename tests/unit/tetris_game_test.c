/* Tetris as the runner sees it. */
#include "unit.h"

#include "json.h"
#include "tetris/tetris_game.h"
#include "tetris_table.h"

static int32_t options[TETRIS_OPTION_COUNT];
static char text[GAME_TEXT_BYTES + 1];

static int use_defaults(void **unused)
{
    (void)unused;
    for (int i = 0; i < TETRIS_OPTION_COUNT; i++)
        options[i] = tetris_game.options[i].fallback;
    return 0;
}

static void *start(uint64_t seed, int rubbish)
{
    void *game = memset(alloc_zeroed(1, tetris_game.state_bytes), rubbish, tetris_game.state_bytes);
    tetris_game.start(game, options, seed);
    return game;
}

static void play(void *game, const char *reply)
{
    assert_true(tetris_game.step(game, &(struct move){MOVE_REPLY, reply, strlen(reply)}));
}

static const char *frame(const void *game)
{
    text[tetris_game.frame(game, text)] = '\0';
    return text;
}

TEST(a_start_level_beyond_the_set_is_refused_with_the_range)
{
    options[TETRIS_OPTION_LEVELS] = table_rules("easy", 18, 1).level_set;
    options[TETRIS_OPTION_START_LEVEL] = 13;
    assert_null(tetris_game.check_options(options, text));
    options[TETRIS_OPTION_START_LEVEL] = 14;
    assert_contains(tetris_game.check_options(options, text), "from 1 to 13 with levels=easy");
}

TEST(late_ticks_are_counted_and_only_replies_are_read)
{
    void *game = start(1, 0);
    tetris_game.step(game, &(struct move){MOVE_LATE, "DOWN", 4});
    tetris_game.step(game, &(struct move){MOVE_ABSENT, NULL, 4});
    text[tetris_game.input(game, 0, text)] = '\0';
    assert_contains(text, "{\"x\":8,\"y\":15}");
    assert_contains(text, "\"lastPassed\":0}}\n");
    play(game, "DOWN");
    play(game, "ACT(0,0)");
    struct tally tally;
    tetris_game.tally(game, 0, &tally);
    assert_memory_equal(tally.penalties, ((int64_t[]){1, 0, 1, 1}), 4 * sizeof(int64_t));
    assert_memory_equal(tally.measures, ((int64_t[]){1, 0, 0, 0, 0, 1}), 6 * sizeof(int64_t));
    assert_string_equal(tally.offence, "");
    free(game);
}

TEST(frames_tell_what_happened)
{
    options[TETRIS_OPTION_SIZE] = 4;
    void *game = start(1, 0);
    play(game, "LEFT,DOWN");
    play(game, "RIGHT,DOWN");
    assert_string_equal(frame(game),
                        "{\"size\":4,\"glass\":\".OO..OO.........\",\"figure\":\"O\","
                        "\"falling\":[1,2,5,6],\"next\":\"OOOO\",\"score\":32,\"level\":1,"
                        "\"lines\":2,\"goal\":20,"
                        "\"landed\":{\"figure\":\"O\",\"cells\":[10,11,14,15]},\"cleared\":[0,1]}");
    play(game, "DOWN");
    play(game, "DOWN");
    assert_contains(frame(game), "\"blocked\":true}");
    play(game, "");
    assert_contains(frame(game), "\"lines\":0,\"goal\":20,\"overflow\":true}");
    for (int piece = 0; piece < 20; piece++)
        play(game, piece % 2 ? "LEFT,DOWN" : "RIGHT,DOWN");
    play(game, "ACT(0,0)");
    assert_contains(frame(game), "\"reset\":true,\"levelUp\":true}");
    free(game);
}

static void choose_options_at_random(uint64_t *dice)
{
    do {
        for (int i = 0; i < TETRIS_OPTION_COUNT; i++) {
            const struct game_option *option = &tetris_game.options[i];
            int64_t span = (int64_t)option->most - option->least + 1;
            options[i] = option->least + (int32_t)(sensei_roll(dice) % (uint64_t)span);
        }
    } while (tetris_game.check_options(options, text));
}

static void add_junk(struct buffer *reply, uint64_t *dice)
{
    static const char *const parts[] = {"act(", "message('", "')", ")", ",", " ", "-", "7", "\r"};
    for (uint64_t left = sensei_roll(dice) % 8; left > 0; left--) {
        uint64_t roll = sensei_roll(dice);
        if (roll % 4 == 0)
            buffer_add_byte(reply, (char)(roll >> 8));
        else
            buffer_add_text(reply, parts[(roll >> 8) % COUNT(parts)]);
    }
}

/* Whatever was in its memory before, and wherever the state is moved on the way. */
TEST(any_replies_under_any_options_replay_to_the_same_game)
{
    uint64_t dice = 4;
    for (int round = 0; round < 60; round++) {
        choose_options_at_random(&dice);
        void *first = start(dice, 0), *second = start(dice, UINT8_MAX);
        for (int tick = 0; tick < 200; tick++) {
            struct buffer reply = {0};
            add_junk(&reply, &dice);
            buffer_add_text(&reply, table_random_reply(&dice));
            struct move move = {MOVE_REPLY, reply.bytes, reply.length};
            tetris_game.step(first, &move);
            tetris_game.step(second, &move);
            buffer_free(&reply);
            void *moved = memcpy(start(0, 0), second, tetris_game.state_bytes);
            free(second);
            second = moved;
            char *expected = alloc_text(frame(first));
            assert_string_equal(frame(second), expected);
            cJSON *parsed = json_parse(expected);
            assert_true(parsed && json_integer(parsed, "score") >= 0);
            cJSON_Delete(parsed);
            free(expected);
        }
        free(first);
        free(second);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_start_level_beyond_the_set_is_refused_with_the_range,
                               use_defaults),
        cmocka_unit_test_setup(late_ticks_are_counted_and_only_replies_are_read, use_defaults),
        cmocka_unit_test_setup(frames_tell_what_happened, use_defaults),
        cmocka_unit_test(any_replies_under_any_options_replay_to_the_same_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
