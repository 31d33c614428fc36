/* The inference sees only the boards of an emulated game, and must come to the emulator's counts.
 */
#include "runner/codenjoy/client/server_messages.h"
#include "runner/games/settings.h"
#include "runner/games/tetris/tetris_game.h"
#include "runner/games/tetris/tetris_infer.h"
#include "runner/games/tetris/tetris_json.h"
#include "tests/support/unit.h"

#include <stdio.h>
#include <stdlib.h>

enum { GAMES = 40, BOARDS = 1000, REPLY_BYTES = 512 };

struct habits {
    bool has_clock;  /* the guess of late ticks is right, and not always 0 */
    bool is_old;     /* its boards name no level */
    bool hides_move; /* the inference is told another reply than the one played */
    bool breaks;     /* ticks pass after the reply, which may be lost */
    int most_late_ticks;
};

struct trial {
    struct habits habits;
    uint64_t dice;
    struct tetris_state real, inferred;
    struct remote_board board;
    int64_t real_late, inferred_late, unexplained, level_ups;
};

static int roll(struct trial *trial, int sides)
{
    return (int)(sensei_roll(&trial->dice) % (uint64_t)sides);
}

static void look(struct trial *trial)
{
    char message[GAME_TEXT_BYTES] = "board=";
    *tetris_put_board(message + strlen(message), &trial->real) = '\0';
    if (trial->habits.is_old)
        memcpy(strstr(message, ",\"levelProgress\""), "}", sizeof "}");
    remote_board_free(&trial->board);
    assert_int_equal(board_read(&tetris_tracker, message, &trial->board), BOARD_PLAYABLE);
}

static struct tetris_piece tidiest_placement(const struct tetris_board *board)
{
    struct tetris_piece placements[TETRIS_MAX_PLACEMENTS], best = board->piece;
    int count = tetris_placements(&board->glass, board->piece, placements), least = INT32_MAX;
    for (int i = 0; i < count; i++) {
        struct tetris_glass after;
        tetris_try(&board->glass, placements[i], &after);
        int cost = 8 * after.holes + tetris_bumpiness(&after) + 2 * placements[i].y;
        if (cost < least) {
            least = cost;
            best = placements[i];
        }
    }
    return best;
}

/* Spells of good play, which pass levels, alternate with spells that overflow the glass. */
static size_t choose_reply(struct trial *trial, int turn, char *reply)
{
    static const char *const careless[] = {"DOWN", "DOWN", "DOWN",           "DOWN",
                                           "",     "LEFT", "ACT,RIGHT,DOWN", "ACT(2),LEFT"};
    const struct tetris_observation *seen = trial->board.reading;
    const struct tetris_board *board = &seen->board;
    if (turn % 250 < 200 || trial->habits.hides_move)
        return tetris_commands(board, tidiest_placement(board), reply, REPLY_BYTES);
    bool resets = roll(trial, 40) == 0 && board->glass.height > 0;
    return (size_t)snprintf(reply, REPLY_BYTES, "%s",
                            resets ? "ACT(0,0),DOWN" : careless[roll(trial, COUNT(careless))]);
}

static void pass_ticks(struct trial *trial, int count)
{
    for (int i = 0; i < count; i++)
        tetris_state_tick(&trial->real, "", 0);
}

static struct tetris_gap play_gap(struct trial *trial, const char *reply, size_t length)
{
    const struct habits *habits = &trial->habits;
    int late = roll(trial, 20) == 0 ? roll(trial, habits->most_late_ticks + 1) : 0;
    /* Near the rim a piece may land in every tick, and those beyond the previews are never seen. */
    if (trial->real.glass.height > trial->real.glass.size / 2 && late > TETRIS_PREVIEWS)
        late = TETRIS_PREVIEWS;
    struct tetris_gap gap = {reply, length, .late_ticks = habits->has_clock ? late : 0};
    gap.is_broken = habits->breaks && roll(trial, 60) == 0;
    int after = gap.is_broken ? roll(trial, 15) : 0;
    bool is_lost = gap.is_broken && roll(trial, 2) == 0 && !strstr(reply, "(0,0)");
    gap.ticks = late + 1 + after;
    pass_ticks(trial, late);
    tetris_state_tick(&trial->real, reply, is_lost ? 0 : length);
    pass_ticks(trial, after);
    trial->real_late += late;
    if (habits->hides_move)
        gap.length = 0;
    return gap;
}

static void pursue(struct trial *trial, struct habits habits, uint64_t seed)
{
    static const int sizes[] = {18, 14, 20};
    struct tetris_rules assumed = tetris_rules_of(settings_defaults(&tetris_game).values);
    struct tetris_rules rules = assumed;
    rules.size = sizes[seed % COUNT(sizes)];
    rules.start_level = habits.is_old ? 1 : 1 + (int)(seed % TETRIS_MAX_LEVELS);
    *trial = (struct trial){.habits = habits, .dice = seed};
    tetris_state_start(&trial->real, &rules, seed);
    look(trial);
    tetris_infer_start(&trial->inferred, &assumed, trial->board.reading);
    for (int turn = 0; turn < BOARDS; turn++) {
        char reply[REPLY_BYTES];
        struct tetris_gap gap = play_gap(trial, reply, choose_reply(trial, turn, reply));
        look(trial);
        struct tetris_inference inference =
            tetris_infer(&trial->inferred, &gap, trial->board.reading);
        trial->unexplained += inference.kind == TETRIS_UNEXPLAINED;
        trial->inferred_late += inference.reply_tick > 0 ? inference.reply_tick : 0;
        while (tetris_inference_step(&inference, &trial->inferred))
            trial->level_ups += trial->inferred.events.levelled_up;
    }
    remote_board_free(&trial->board);
}

static void assert_agreement(struct habits habits)
{
    int64_t overflows = 0, resets = 0, level_ups = 0, lines = 0;
    for (uint64_t seed = 0; seed < GAMES; seed++) {
        struct trial trial;
        pursue(&trial, habits, seed);
        assert_int_equal(trial.unexplained, 0);
        assert_int_equal(trial.inferred.level, trial.real.level);
        assert_int_equal(trial.inferred.score, trial.real.score);
        assert_memory_equal(&trial.inferred.counts, &trial.real.counts, sizeof trial.real.counts);
        if (habits.has_clock && !habits.breaks)
            assert_int_equal(trial.inferred_late, trial.real_late);
        overflows += trial.real.counts.overflows;
        resets += trial.real.counts.resets;
        lines += trial.real.counts.clears[0];
        level_ups += trial.level_ups;
    }
    assert_true(level_ups > GAMES && lines > GAMES);
    assert_true(habits.hides_move || (overflows > GAMES && resets > GAMES / 2));
}

TEST(a_punctual_game_is_followed_exactly)
{
    assert_agreement((struct habits){.has_clock = true});
}

TEST(so_is_one_with_late_ticks)
{
    assert_agreement((struct habits){.has_clock = true, .most_late_ticks = 10});
}

TEST(so_is_one_whose_boards_name_no_level)
{
    assert_agreement((struct habits){.has_clock = true, .is_old = true, .most_late_ticks = 3});
}

TEST(so_is_one_with_broken_connections)
{
    assert_agreement((struct habits){.has_clock = true, .breaks = true});
}

TEST(the_score_is_right_even_if_the_clock_misses_late_ticks)
{
    assert_agreement((struct habits){.most_late_ticks = 3});
}

TEST(a_glass_that_somebody_else_steers_is_followed)
{
    assert_agreement((struct habits){.hides_move = true});
}

static struct tetris_inference infer_after(int idle_ticks, const char *reply, int64_t guess,
                                           uint64_t real_seed, struct trial *trial)
{
    const struct tetris_rules rules = {
        .level_set = TETRIS_LEVEL_SETS - 1, .size = 18, .start_level = 1};
    *trial = (struct trial){0};
    tetris_state_start(&trial->real, &rules, 1);
    look(trial);
    tetris_infer_start(&trial->inferred, &rules, trial->board.reading);
    tetris_state_start(&trial->real, &rules, real_seed);
    pass_ticks(trial, idle_ticks);
    tetris_state_tick(&trial->real, reply, strlen(reply));
    look(trial);
    const struct tetris_gap gap = {reply, strlen(reply), .late_ticks = guess};
    return tetris_infer(&trial->inferred, &gap, trial->board.reading);
}

static int64_t reply_tick_after(int idle_ticks, const char *reply, int64_t guess)
{
    struct trial trial;
    int64_t tick = infer_after(idle_ticks, reply, guess, 1, &trial).reply_tick;
    remote_board_free(&trial.board);
    return tick;
}

TEST(the_boards_overrule_the_clock_where_they_can)
{
    assert_int_equal(reply_tick_after(4, "LEFT", 0), 4);
    assert_int_equal(reply_tick_after(0, "LEFT", 7), 0);
    assert_int_equal(reply_tick_after(4, "LEFT,DOWN", 3), 3);
}

TEST(another_game_is_taken_as_it_is_and_counts_nothing)
{
    struct trial trial;
    struct tetris_inference inference = infer_after(40, "DOWN", 0, 2, &trial);
    assert_int_equal(inference.kind, TETRIS_UNEXPLAINED);
    assert_true(tetris_inference_step(&inference, &trial.inferred));
    assert_false(tetris_inference_step(&inference, &trial.inferred));
    assert_int_equal(trial.inferred.counts.pieces, 0);
    assert_memory_equal(trial.inferred.letters, trial.real.letters, (size_t)18 * 18);
    remote_board_free(&trial.board);
}

TEST(a_new_round_is_no_overflow_and_an_outage_invents_no_ticks)
{
    const struct tetris_rules rules = {.size = 18, .start_level = 1};
    struct trial trial = {0};
    tetris_state_start(&trial.real, &rules, 1);
    for (int i = 0; i < 5; i++)
        tetris_state_tick(&trial.real, "DOWN", strlen("DOWN"));
    look(&trial);
    tetris_infer_start(&trial.inferred, &rules, trial.board.reading);
    tetris_state_start(&trial.real, &rules, 2);
    look(&trial);
    const struct tetris_gap gaps[] = {{.reply = ""}, {.reply = "", .is_broken = true, .ticks = 9}};
    for (size_t i = 0; i < COUNT(gaps); i++) {
        struct tetris_inference inference =
            tetris_infer(&trial.inferred, &gaps[i], trial.board.reading);
        assert_int_equal(inference.kind, TETRIS_UNEXPLAINED);
        assert_int_equal(inference.ticks, 1);
    }
    remote_board_free(&trial.board);
}

int main(void)
{
    json_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_punctual_game_is_followed_exactly),
        cmocka_unit_test(so_is_one_with_late_ticks),
        cmocka_unit_test(so_is_one_whose_boards_name_no_level),
        cmocka_unit_test(so_is_one_with_broken_connections),
        cmocka_unit_test(the_score_is_right_even_if_the_clock_misses_late_ticks),
        cmocka_unit_test(a_glass_that_somebody_else_steers_is_followed),
        cmocka_unit_test(the_boards_overrule_the_clock_where_they_can),
        cmocka_unit_test(another_game_is_taken_as_it_is_and_counts_nothing),
        cmocka_unit_test(a_new_round_is_no_overflow_and_an_outage_invents_no_ticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
