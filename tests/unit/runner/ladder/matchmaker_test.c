#include "runner/ladder/matchmaker.h"

#include "tests/support/numbers.h"
#include "tests/support/simulated_ladder.h"
#include "tests/support/unit.h"

static bool seats(const struct round_plan *batch, int64_t version_id)
{
    return lineup_has(&batch->lineups[0], version_id);
}

static void play_games(struct simulated_ladder *ladder, size_t games)
{
    for (size_t end = ladder->played.count + games; ladder->played.count < end;)
        assert_true(simulated_ladder_step(ladder, false));
}

TEST(too_few_versions_get_no_game)
{
    for (int size = 1; size <= 3; size++) {
        struct simulated_ladder ladder = simulated_ladder_create(size, 1);
        assert_false(simulated_ladder_step(&ladder, true));
        simulated_ladder_enter(&ladder, 0, 1);
        assert_int_equal(simulated_ladder_step(&ladder, true), size == 1);
        simulated_ladder_free(&ladder);
    }
}

TEST(a_batch_gives_each_bot_each_seat_equally_often)
{
    for (int size = 2; size <= GAME_MAX_SEATS; size++) {
        for (size_t bots = 2; bots <= 10; bots++) {
            struct simulated_ladder ladder = simulated_ladder_create(size, bots);
            simulated_ladder_enter_field(&ladder, bots, 100);
            struct round_plan batch = {0};
            assert_true(matchmaker_next(ladder.matchmaker, false, &batch));
            size_t seated = 0;
            for (int64_t id = 1; id <= (int64_t)bots; id++) {
                int times[GAME_MAX_SEATS] = {0};
                for (size_t i = 0; i < batch.count; i++)
                    for (int seat = 0; seat < size; seat++)
                        times[seat] += batch.lineups[i].version_ids[seat] == id;
                for (int seat = 1; seat < size; seat++)
                    assert_int_equal(times[seat], times[0]);
                seated += times[0] > 0;
            }
            assert_int_equal(seated, bots < (size_t)size ? bots : (size_t)size);
            plan_clear(&batch);
            simulated_ladder_free(&ladder);
        }
    }
}

TEST(a_newcomer_is_placed_first_and_a_retired_version_plays_no_more)
{
    for (int size = 1; size <= 4; size++) {
        struct simulated_ladder ladder = simulated_ladder_create(size, 2);
        simulated_ladder_enter_field(&ladder, 20, 200);
        play_games(&ladder, 1000);
        matchmaker_retire(ladder.matchmaker, 3);
        simulated_ladder_enter(&ladder, 0, 3);
        struct round_plan batch = {0};
        for (size_t games = 0; games < 400; games += batch.count) {
            assert_true(matchmaker_next(ladder.matchmaker, true, &batch));
            assert_true(games >= SIMULATED_PLACEMENT_GAMES || seats(&batch, 21));
            assert_false(seats(&batch, 3));
        }
        plan_clear(&batch);
        simulated_ladder_free(&ladder);
    }
}

TEST(abandoned_games_are_given_again)
{
    struct simulated_ladder ladder = simulated_ladder_create(1, 3);
    simulated_ladder_enter(&ladder, 0, 1);
    struct round_plan batch = {0};
    while (matchmaker_next(ladder.matchmaker, false, &batch))
        continue;
    matchmaker_drop_all(ladder.matchmaker);
    play_games(&ladder, SIMULATED_PLACEMENT_GAMES);
    plan_clear(&batch);
    simulated_ladder_free(&ladder);
}

TEST(placement_homes_in_without_a_fit)
{
    struct simulated_ladder ladder = simulated_ladder_create(2, 4);
    for (int i = 0; i < 21; i++)
        simulated_ladder_enter(&ladder, 100 * (i - 10), i + 1);
    simulated_ladder_settle(&ladder);
    double opponents = 0, count = 0;
    for (int64_t owner = 100; owner < 110; owner++) {
        size_t newcomer = simulated_ladder_enter(&ladder, 800, owner);
        play_games(&ladder, SIMULATED_PLACEMENT_GAMES / 2);
        size_t start = ladder.played.count;
        play_games(&ladder, SIMULATED_PLACEMENT_GAMES / 4);
        for (size_t i = start; i < ladder.played.count; i += 2, count++)
            opponents += ladder.bots[ladder.played.items[i].placings[1].bot].strength;
        matchmaker_retire(ladder.matchmaker, (int64_t)newcomer + 1);
    }
    assert_true(opponents / count > 400);
    simulated_ladder_free(&ladder);
}

TEST(the_top_gets_more_games_than_the_bottom)
{
    for (int size = 1; size <= 3; size++) {
        struct simulated_ladder ladder = simulated_ladder_create(size, 5);
        for (int i = 0; i < 20; i++)
            simulated_ladder_enter(&ladder, (size == 1 ? 0.15 : 60) * i, i + 1);
        simulated_ladder_settle(&ladder);
        assert_true(ladder.bots[19].games + ladder.bots[18].games
                    > 2 * (ladder.bots[0].games + ladder.bots[1].games));
        simulated_ladder_free(&ladder);
    }
}

TEST(the_lowest_score_leads_if_the_game_says_so)
{
    struct simulated_ladder ladder = simulated_ladder_create(1, 6);
    matchmaker_destroy(ladder.matchmaker);
    ladder.matchmaker = matchmaker_create((struct matchmaker_setup){1, true, 10, 6});
    for (int i = 0; i < 9; i++)
        simulated_ladder_enter(&ladder, 10 * i, i + 1);
    simulated_ladder_settle(&ladder);
    assert_true(ladder.bots[0].games > 2 * ladder.bots[8].games);
    simulated_ladder_free(&ladder);
}

/* Identical bots, and bots of which the stronger always wins. */
TEST(every_field_comes_to_rest_with_all_linked)
{
    static const int sizes[] = {1, 2, 3, 8};
    for (size_t i = 0; i < 2 * COUNT(sizes); i++) {
        struct simulated_ladder ladder = simulated_ladder_create(sizes[i / 2], i);
        ladder.luck = (double)(i % 2);
        simulated_ladder_enter_field(&ladder, 6, ladder.luck > 0 ? 0 : 300);
        simulated_ladder_settle(&ladder);
        assert_in_range(ladder.played.count, 200, 12000);
        for (size_t bot = 0; bot < ladder.count; bot++) {
            assert_true(ladder.bots[bot].games >= SIMULATED_PLACEMENT_GAMES);
            assert_int_equal(ladder.bots[bot].fitted.group, ladder.seats > 1);
        }
        assert_true(simulated_ladder_step(&ladder, true));
        simulated_ladder_free(&ladder);
    }
}

TEST(settled_groups_that_never_met_are_linked)
{
    struct matchmaker *matchmaker = matchmaker_create((struct matchmaker_setup){2, false, 40, 7});
    for (int64_t id = 1; id <= 4; id++) {
        struct estimate rating = estimate_around(id <= 2 ? -5000 : 5000, 1);
        matchmaker_enter(matchmaker, (struct fitted_version){id, 9000, rating, id <= 2 ? 1 : 2},
                         id);
    }
    struct round_plan batch = {0};
    assert_true(matchmaker_next(matchmaker, false, &batch));
    assert_true(seats(&batch, 1) != seats(&batch, 2));
    assert_false(matchmaker_next(matchmaker, false, &batch));
    plan_clear(&batch);
    matchmaker_destroy(matchmaker);
}

TEST(a_new_entry_wakes_only_its_part_of_the_field)
{
    for (int size = 1; size <= 2; size++) {
        struct simulated_ladder ladder = simulated_ladder_create(size, 8);
        simulated_ladder_enter_field(&ladder, 30, size == 1 ? 1 : 300);
        simulated_ladder_settle(&ladder);
        size_t before = ladder.played.count;
        simulated_ladder_enter(&ladder, 0, 0);
        simulated_ladder_settle(&ladder);
        assert_in_range(ladder.played.count - before, SIMULATED_PLACEMENT_GAMES, before / 6);
        simulated_ladder_free(&ladder);
    }
}

/* In a solo game, where each second belongs to one bot. */
TEST(a_stream_of_slow_winning_uploads_leaves_the_others_their_time)
{
    struct simulated_ladder ladder = simulated_ladder_create(1, 9);
    simulated_ladder_enter_field(&ladder, 10, 0);
    double others_s = 0;
    for (int upload = 0; upload < 12; upload++) {
        size_t bot = simulated_ladder_enter(&ladder, 5, 0);
        ladder.bots[bot].seconds = 0.01;
        while (ladder.bots[bot].games < SIMULATED_PLACEMENT_GAMES)
            assert_true(simulated_ladder_step(&ladder, false));
        matchmaker_retire(ladder.matchmaker, (int64_t)bot + 1);
    }
    for (size_t bot = 0; bot < 10; bot++) {
        others_s += (double)ladder.bots[bot].games * ladder.bots[bot].seconds;
        assert_true(ladder.bots[bot].games > 2 * SIMULATED_PLACEMENT_GAMES);
    }
    assert_true(others_s > 0.3 * ladder.seconds);
    simulated_ladder_free(&ladder);
}

TEST(a_slow_bot_plays_less_but_does_not_starve)
{
    struct simulated_ladder ladder = simulated_ladder_create(2, 10);
    simulated_ladder_enter_field(&ladder, 10, 0);
    ladder.bots[0].seconds = 0.1;
    play_games(&ladder, 3000);
    assert_in_range(ladder.bots[0].games, SIMULATED_PLACEMENT_GAMES + 20, ladder.bots[1].games / 2);
    simulated_ladder_free(&ladder);
}

/* `./dev bench matchmaking` measures this closely. */
TEST(a_new_best_version_needs_half_the_games_of_even_pairing)
{
    enum { LADDERS = 12 };
    int64_t matched = 0, even = 0, narrow = 0, covered = 0;
    for (uint64_t seed = 0; seed < LADDERS; seed++) {
        struct newcomer_trial trial = simulate_newcomer(PAIR_BY_MATCHMAKER, seed);
        matched += trial.games;
        narrow += trial.is_narrow;
        covered += trial.is_covered;
        even += simulate_newcomer(PAIR_NEWCOMER_EVENLY, seed).games;
    }
    assert_true(2 * matched <= even);
    assert_true(narrow >= LADDERS - 1 && covered >= LADDERS - 2);
}

TEST(intervals_at_rest_cover_the_true_strengths)
{
    enum { LADDERS = 8, BOTS = 25 };
    for (int size = 1; size <= 4; size *= 2) {
        int covered = 0;
        for (uint64_t seed = 0; seed < LADDERS; seed++) {
            struct simulated_ladder ladder = simulated_ladder_create(size, seed);
            simulated_ladder_enter_field(&ladder, BOTS, size == 1 ? 1 : 300);
            simulated_ladder_settle(&ladder);
            for (size_t bot = 0; bot < BOTS; bot++)
                covered += simulated_ladder_covers(&ladder, bot);
            simulated_ladder_free(&ladder);
        }
        assert_true(covered >= 0.9 * LADDERS * BOTS);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(too_few_versions_get_no_game),
        cmocka_unit_test(a_batch_gives_each_bot_each_seat_equally_often),
        cmocka_unit_test(a_newcomer_is_placed_first_and_a_retired_version_plays_no_more),
        cmocka_unit_test(abandoned_games_are_given_again),
        cmocka_unit_test(placement_homes_in_without_a_fit),
        cmocka_unit_test(the_top_gets_more_games_than_the_bottom),
        cmocka_unit_test(the_lowest_score_leads_if_the_game_says_so),
        cmocka_unit_test(every_field_comes_to_rest_with_all_linked),
        cmocka_unit_test(settled_groups_that_never_met_are_linked),
        cmocka_unit_test(a_new_entry_wakes_only_its_part_of_the_field),
        cmocka_unit_test(a_stream_of_slow_winning_uploads_leaves_the_others_their_time),
        cmocka_unit_test(a_slow_bot_plays_less_but_does_not_starve),
        cmocka_unit_test(a_new_best_version_needs_half_the_games_of_even_pairing),
        cmocka_unit_test(intervals_at_rest_cover_the_true_strengths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
