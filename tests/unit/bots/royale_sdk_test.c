#include "runner/games/royale/royale_views.h"
#include "tests/support/royale_random.h"
#include "tests/support/royale_traces.h"
#include "tests/support/unit.h"

#include <stdlib.h>

static struct royale_traces traces;
static struct royale_view view;
static char text[GAME_TEXT_BYTES];

static void read_turn(const struct royale_trace *trace, int turn, int seat)
{
    const char *input = royale_trace_input(trace, turn, seat);
    if (turn == 0)
        royale_view_start(&view, trace->league);
    assert_true(royale_read(&view, input, strlen(input)));
}

TEST(a_view_holds_all_that_the_input_says)
{
    for (struct royale_trace *trace = traces.items; trace < traces.items + traces.count; trace++) {
        for (int seat = 0; seat < 2; seat++) {
            read_turn(trace, 0, seat);
            for (int turn = 1; turn < trace->turns; turn++) {
                read_turn(trace, turn, seat);
                assert_int_equal(view.seat, seat);
                assert_int_equal(view.state.turn, turn);
                text[royale_write_input(&view.state, seat, text)] = '\0';
                assert_string_equal(text, royale_trace_input(trace, turn, seat));
            }
        }
    }
}

/* Plays a random game from seat 1's view, and calls `check` with the truth before each turn. */
static void watch_game(enum royale_rule_set rules, int league, uint64_t seed,
                       void (*check)(const struct royale_state *))
{
    static struct royale_match match;
    struct random_player players[2] = {{.dice = seed}, {.dice = ~seed}};
    char replies[2][RANDOM_REPLY_BYTES];
    royale_match_start_under(&match, rules, league, (int64_t)seed);
    royale_view_start(&view, league);
    view.state.rules = rules;
    do {
        assert_true(royale_read(&view, text, royale_game.rules->input(&match, 1, text)));
        check(&match.state);
        for (int seat = 0; seat < 2; seat++)
            random_reply(&players[seat], &match.state, seat, replies[seat]);
    } while (royale_game.rules->step(
        &match, (struct move[]){royale_move_of(replies[0]), royale_move_of(replies[1])}));
}

static void assert_same_future(const struct royale_state *truth)
{
    static struct royale_state expected, predicted;
    const struct royale_command commands[2] = {royale_move(royale_point_at(900, 500)),
                                               royale_build(0, ROYALE_BUILD_KNIGHTS)};
    if (truth->turn == 0)
        return;
    expected = *truth;
    royale_copy(&predicted, &view.state);
    assert_int_equal(royale_step(&predicted, commands), royale_step(&expected, commands));
    assert_int_equal(royale_creep_count(&predicted), royale_creep_count(&expected));
    for (int i = 0; i < royale_creep_count(&expected); i++) {
        assert_true(royale_distance(predicted.creeps[i].at, expected.creeps[i].at) == 0);
        assert_int_equal(predicted.creeps[i].hp, expected.creeps[i].hp);
    }
    for (int seat = 0; seat < 2; seat++)
        assert_int_equal(royale_score(&predicted, seat), royale_score(&expected, seat));
}

TEST(stepping_a_view_predicts_the_units_exactly)
{
    for (uint64_t seed = 0; seed < 12; seed++)
        watch_game(seed < 8 ? ROYALE_PUBLISHED : ROYALE_ARENA, 1 + (int)(seed % ROYALE_LEAGUES),
                   seed, assert_same_future);
}

/* A batch that is ordered and razed in one turn never shows, so only then may the error change. */
static void assert_gold_is_followed(const struct royale_state *truth)
{
    static uint32_t last_barracks;
    static int last_error;
    uint32_t barracks = royale_sites_with(truth, 0, ROYALE_BARRACKS);
    int error = view.state.players[0].gold - truth->players[0].gold;
    if (truth->turn == 0)
        assert_int_equal(error, 0);
    else if (!(last_barracks & royale_free_sites(truth)))
        assert_int_equal(error, last_error);
    last_barracks = barracks;
    last_error = error;
}

TEST(without_mines_the_enemy_gold_is_known)
{
    for (uint64_t seed = 0; seed < 4; seed++)
        watch_game(ROYALE_PUBLISHED, 2, seed, assert_gold_is_followed);
}

static struct {
    int turns, gold_error, hidden_mines, right_rates;
} guesses;

static void score_guesses(const struct royale_state *truth)
{
    guesses.turns++;
    guesses.gold_error += abs(view.state.players[0].gold - truth->players[0].gold);
    for (int id = 0; id < truth->site_count; id++) {
        const struct royale_site *site = &truth->sites[id], *guess = &view.state.sites[id];
        if (view.seen_sites & (royale_site_bit(id) | royale_site_bit(id ^ 1)))
            assert_int_equal(guess->max_rate, site->max_rate);
        if (site->structure == ROYALE_MINE && !royale_sees(truth, 1, site)) {
            guesses.hidden_mines++;
            guesses.right_rates += guess->rate == site->rate;
        }
    }
}

TEST(hidden_values_are_guessed_well)
{
    for (uint64_t seed = 0; seed < 20; seed++)
        watch_game(ROYALE_PUBLISHED, 3, seed, score_guesses);
    assert_true(guesses.hidden_mines > 500);
    assert_true(guesses.right_rates > 0.8 * guesses.hidden_mines);
    assert_true(guesses.gold_error < 15 * guesses.turns);
}

/* Returns whether it was accepted. The exact size lets ASan see a read past the end. */
static bool read_damaged(const char *input, uint64_t *dice)
{
    static struct royale_view copy;
    static const char bytes[] = "0123456789- \n\xff";
    size_t length = strlen(input);
    length = random_below(dice, 8) ? length : 1 + (size_t)random_below(dice, (int)length);
    char *damaged = memcpy(alloc_zeroed(length, 1), input, length);
    damaged[random_below(dice, (int)length)] = bytes[random_below(dice, sizeof bytes)];
    memcpy(&copy, &view, sizeof copy);
    bool accepted = royale_read(&copy, damaged, length);
    if (accepted)
        royale_step(&copy.state, (struct royale_command[2]){royale_wait(), royale_wait()});
    else
        assert_memory_equal(&copy, &view, sizeof copy);
    free(damaged);
    return accepted;
}

TEST(damaged_input_is_refused_or_safe_to_step)
{
    int accepted = 0, tried = 0;
    uint64_t dice = 0;
    for (struct royale_trace *trace = traces.items; trace < traces.items + traces.count; trace++) {
        royale_view_start(&view, trace->league);
        for (int turn = 0; turn < trace->turns; turn++) {
            for (int i = 0; i < (turn ? 2 : 100); i++, tried++)
                accepted += read_damaged(royale_trace_input(trace, turn, 0), &dice);
            read_turn(trace, turn, 0);
        }
    }
    assert_in_range(accepted, tried / 20, tried / 2);
    assert_false(royale_read(&view, NULL, 0));
}

static void assert_written(struct royale_command command, uint32_t train, const char *expected)
{
    command.train = train;
    assert_int_equal(royale_write(&command, text, sizeof text), strlen(expected));
    assert_string_equal(text, expected);
}

TEST(commands_are_written_as_the_referee_reads_them)
{
    assert_written(royale_wait(), 0, "WAIT\nTRAIN");
    assert_written(royale_move(royale_point_at(2.5, -2.5)), 9, "MOVE 3 -2\nTRAIN 0 3");
    assert_written(royale_move(royale_point_at(NAN, -1e30)), 0,
                   "MOVE 1000000000 -1000000000\nTRAIN");
    assert_written(royale_build(23, ROYALE_BUILD_GIANTS), 0, "BUILD 23 BARRACKS-GIANT\nTRAIN");

    struct royale_command longest = royale_build(INT32_MIN, ROYALE_BUILD_KNIGHTS);
    longest.train = UINT32_MAX;
    assert_int_equal(royale_write(&longest, text, 6), 125);
    assert_string_equal(text, "BUILD");
    assert_int_equal(royale_write(&longest, NULL, 0), 125);
}

TEST(a_command_off_the_map_disqualifies)
{
    const struct royale_command wrong[] = {
        royale_build(-1, ROYALE_BUILD_MINE),
        royale_build(ROYALE_MAX_SITES, ROYALE_BUILD_MINE),
        {.train = royale_site_bit(ROYALE_MAX_SITES)},
    };
    for (size_t i = 0; i < COUNT(wrong); i++) {
        royale_start(&view.state, 4, 7);
        assert_false(royale_step(&view.state, (struct royale_command[]){royale_wait(), wrong[i]}));
        assert_int_equal(royale_score(&view.state, 1), -1);
    }
}

TEST(training_goes_to_the_idle_barracks_nearest_the_enemy)
{
    struct royale_state *state = &view.state;
    royale_start(state, 4, 7);
    for (int id = 0; id < 4; id++) {
        state->sites[id] = (struct royale_site){
            {400 + 300 * id, 500}, 60, .structure = ROYALE_BARRACKS, .turns_left = id == 3};
    }
    state->players[0].gold = 239;
    assert_int_equal(royale_trainable(state, 0, UINT32_MAX), 0x6);
    assert_int_equal(royale_trainable(state, 0, 0x9), 0x1);
    assert_int_equal(royale_trainable(state, 1, UINT32_MAX), 0);
}

TEST(a_line_has_a_length_inside_a_circle)
{
    const struct royale_point left = {0, 0}, right = {100, 0};
    assert_float_equal(royale_length_inside(left, right, royale_point_at(50, 3), 5), 8, 1e-6);
    assert_float_equal(royale_length_inside(left, right, right, 5), 5, 1e-6);
    assert_float_equal(royale_length_inside(left, right, left, 500), 100, 1e-6);
    assert_true(royale_length_inside(left, right, royale_point_at(50, 6), 5) == 0);
    assert_true(royale_length_inside(left, right, royale_point_at(110, 0), 5) == 0);
    assert_true(royale_length_inside(left, left, left, 5) == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_view_holds_all_that_the_input_says),
        cmocka_unit_test(stepping_a_view_predicts_the_units_exactly),
        cmocka_unit_test(without_mines_the_enemy_gold_is_known),
        cmocka_unit_test(hidden_values_are_guessed_well),
        cmocka_unit_test(damaged_input_is_refused_or_safe_to_step),
        cmocka_unit_test(commands_are_written_as_the_referee_reads_them),
        cmocka_unit_test(a_command_off_the_map_disqualifies),
        cmocka_unit_test(training_goes_to_the_idle_barracks_nearest_the_enemy),
        cmocka_unit_test(a_line_has_a_length_inside_a_circle),
    };
    traces = royale_traces_load();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    royale_traces_free(&traces);
    return failures;
}
