/* Tetris as the runner sees it. */
#include "runner/games/settings.h"
#include "runner/games/tetris/tetris_game.h"
#include "tests/support/tetris_table.h"
#include "tests/support/unit.h"

static struct settings settings;
static int32_t *const options = settings.values;
static char text[GAME_TEXT_BYTES + 1];

static int use_defaults(void **unused)
{
    (void)unused;
    settings = settings_defaults(&tetris_game);
    return 0;
}

static void *start(void)
{
    void *game = alloc_zeroed(1, tetris_game.rules->state_bytes);
    tetris_game.rules->start(game, options, 1);
    return game;
}

static void play(void *game, const char *reply)
{
    assert_true(tetris_game.rules->step(game, &(struct move){MOVE_REPLY, reply, strlen(reply)}));
}

static const char *frame(const void *game)
{
    text[tetris_game.rules->frame(game, text)] = '\0';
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
    void *game = start();
    tetris_game.rules->step(game, &(struct move){MOVE_LATE, "DOWN", 4});
    tetris_game.rules->step(game, &(struct move){MOVE_ABSENT, NULL, 4});
    text[tetris_game.rules->input(game, 0, text)] = '\0';
    assert_contains(text, "{\"x\":8,\"y\":15}");
    assert_contains(text, "\"lastPassed\":0}}\n");
    play(game, "DOWN");
    play(game, "ACT(0,0)");
    struct tally tally;
    tetris_game.rules->tally(game, 0, &tally);
    assert_memory_equal(tally.penalties, ((int64_t[]){1, 0, 1, 1}), 4 * sizeof(int64_t));
    assert_memory_equal(tally.measures, ((int64_t[]){1, 0, 0, 0, 0, 1}), 6 * sizeof(int64_t));
    assert_string_equal(tally.offence, "");
    free(game);
}

TEST(frames_tell_what_happened)
{
    options[TETRIS_OPTION_SIZE] = 4;
    void *game = start();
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_start_level_beyond_the_set_is_refused_with_the_range,
                               use_defaults),
        cmocka_unit_test_setup(late_ticks_are_counted_and_only_replies_are_read, use_defaults),
        cmocka_unit_test_setup(frames_tell_what_happened, use_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
