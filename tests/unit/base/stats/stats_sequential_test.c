#include "base/alloc.h"
#include "base/stats/betting.h"
#include "base/stats/sequential.h"
#include "tests/support/numbers.h"
#include "tests/support/unit.h"

static struct sequential_test *create(struct sequential_settings settings)
{
    struct error error;
    struct sequential_test *test = sequential_create(&settings, &error);
    if (!test)
        fail_msg("%s", error.text);
    return test;
}

static struct sequential_status finish(struct sequential_test *test)
{
    struct sequential_status status = sequential_status(test);
    sequential_destroy(test);
    return status;
}

static void add_pairs(struct sequential_test *test, int count, int points)
{
    for (int i = 0; i < count; i++)
        sequential_add_pair(test, points);
}

static void add_scores(struct sequential_test *test, int count, double candidate, double baseline)
{
    for (int i = 0; i < count; i++)
        sequential_add_scores(test, candidate, baseline);
}

static struct sequential_status after_scores(struct sequential_settings settings, int count,
                                             double candidate, double baseline)
{
    struct sequential_test *test = create(settings);
    add_scores(test, count, candidate, baseline);
    return finish(test);
}

TEST(no_games_give_no_estimate_and_no_evidence)
{
    for (int duel = 0; duel < 2; duel++) {
        struct sequential_test *test = create(sequential_defaults(duel));
        assert_true(isnan(sequential_estimate(test).value));
        assert_true(isnan(sequential_live_estimate(test).value));
        assert_true(isnan(sequential_seeds_left(test)));
        struct sequential_status status = finish(test);
        assert_int_equal(status.verdict, TEST_CONTINUE);
        assert_near(status.evidence, 0, 0);
        assert_near(status.progress, 0, 0);
    }
}

TEST(identical_duellists_are_not_better_after_50_pairs)
{
    struct sequential_test *test = create(sequential_defaults(true));
    add_pairs(test, 49, 2);
    assert_near(sequential_seeds_left(test), 1, 0);
    add_pairs(test, 100, 2);
    assert_near(sequential_estimate(test).value, 0, 0);
    struct sequential_status status = finish(test);
    assert_int_equal(status.verdict, TEST_H0);
    assert_int_equal(status.seeds, 50);
    assert_int_equal(status.tied, 50);
    assert_near(status.progress, 1, 0);
    assert_near(pentanomial_estimate(&status.counts).superiority, 0.5, 0);
}

TEST(winning_every_game_is_better_after_53_pairs_and_for_good)
{
    struct sequential_test *test = create(sequential_defaults(true));
    add_pairs(test, 100, 4);
    add_pairs(test, 1000, 0);
    struct estimate elo = sequential_estimate(test);
    assert_true(elo.low > 0 && isfinite(elo.value) && isnan(elo.high));
    assert_near(sequential_seeds_left(test), 0, 0);
    struct sequential_status status = finish(test);
    assert_int_equal(status.verdict, TEST_H1);
    assert_int_equal(status.seeds, 53);
    assert_int_equal(status.won, 53);
}

TEST(a_duel_follows_its_settings)
{
    struct sequential_settings settings = sequential_defaults(true);
    settings.no_regression = true;
    settings.margin = 40;
    settings.alpha = 0.01;
    settings.beta = 0.2;
    struct sequential_test *test = create(settings);
    add_pairs(test, 1000, 2);
    struct sequential_status status = finish(test);
    assert_int_equal(status.verdict, TEST_H1);
    assert_true(status.lower == -40 && status.upper == 0);
    assert_near(status.h1_bound, log(0.8 / 0.01), 1e-12);
    assert_near(status.h0_bound, log(0.2 / 0.99), 1e-12);

    settings = sequential_defaults(true);
    settings.model = ELO_NORMALIZED;
    test = create(settings);
    add_pairs(test, 50, 2);
    assert_near(finish(test).evidence, -0.324314465777, 1e-5);
}

/* Every mix of empty, small and huge cells. */
TEST(the_llr_is_finite_up_to_each_models_limit)
{
    const int64_t sizes[] = {0, 1, 30, SEQUENTIAL_MAX_BUDGET};
    for (int mix = 0; mix < 1 << 2 * PAIR_OUTCOMES; mix++) {
        struct pentanomial counts, mirror;
        for (int i = 0; i < PAIR_OUTCOMES; i++)
            counts.pairs[i] = mirror.pairs[PAIR_POINTS - i] = sizes[mix >> 2 * i & 3];
        for (enum elo_model model = ELO_LOGISTIC; model <= ELO_NORMALIZED; model++) {
            double limit = model == ELO_LOGISTIC ? LOGISTIC_ELO_LIMIT : NORMALIZED_ELO_LIMIT;
            for (int part = 1; part <= 100; part *= 10) {
                double llr = pentanomial_llr(&counts, model, 0, limit / part);
                assert_true(isfinite(llr));
                assert_near(-pentanomial_llr(&mirror, model, -limit / part, 0), llr,
                            1e-5 * (1 + fabs(llr)));
            }
        }
    }
}

TEST(an_exhausted_budget_is_undecided_unless_its_last_seed_decides)
{
    struct sequential_settings settings = sequential_defaults(true);
    for (settings.budget = 52; settings.budget <= 53; settings.budget++) {
        struct sequential_test *test = create(settings);
        add_pairs(test, 100, 4);
        assert_int_equal(finish(test).verdict,
                         settings.budget == 53 ? TEST_H1 : TEST_UNDECIDED_BUDGET);
    }
    settings = sequential_defaults(false);
    settings.budget = 5;
    struct sequential_status status = after_scores(settings, 100, 1000, 1000);
    assert_int_equal(status.verdict, TEST_UNDECIDED_BUDGET);
    assert_int_equal(status.seeds, 5);
    assert_int_equal(status.pilot_seeds, PILOT_SEEDS);
}

TEST(identical_solo_bots_are_not_better_66_seeds_after_the_pilot)
{
    struct sequential_test *test = create(sequential_defaults(false));
    add_scores(test, PILOT_SEEDS + 30, 5000, 5000);
    assert_near(sequential_seeds_left(test), 36, 0);
    add_scores(test, 100, 5000, 5000);
    struct estimate plain = sequential_estimate(test), anytime = sequential_live_estimate(test);
    assert_true(plain.value == 0 && isnan(plain.low) && isnan(plain.high));
    assert_true(anytime.low < 0 && anytime.high > 0);
    struct sequential_status status = finish(test);
    assert_int_equal(status.verdict, TEST_H0);
    assert_int_equal(status.seeds, 66);
    assert_int_equal(status.tied, 66);
    assert_near(status.evidence, status.h0_bound, 0);
}

TEST(a_seed_that_one_bot_lacks_is_left_out)
{
    assert_int_equal(after_scores(sequential_defaults(false), 30, NAN, 1).pilot_seeds, 0);
}

TEST(the_pilot_supplies_what_is_not_given)
{
    const struct {
        double margin, cap, candidate, baseline, expected_margin, expected_cap;
    } cases[] = {
        {NAN, NAN, 1200, 1000, 10, 600},   {NAN, NAN, -1001, -1000, 10, 100},
        {NAN, NAN, 0, 0, 1.0 / 40, 1},     {NAN, NAN, 40, 0, 3, 120},
        {70, NAN, 1200, 1000, 70, 700},    {NAN, 50, 1200, 1000, 10, 50},
        {NAN, 8, 1200, 1000, 8.0 / 40, 8},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct sequential_settings settings = sequential_defaults(false);
        settings.margin = cases[i].margin;
        settings.cap = cases[i].cap;
        assert_true(isnan(after_scores(settings, PILOT_SEEDS - 1, 1, 1).upper));
        struct sequential_status status =
            after_scores(settings, PILOT_SEEDS, cases[i].candidate, cases[i].baseline);
        assert_int_equal(status.seeds, 0);
        assert_near(status.upper, cases[i].expected_margin, 1e-12);
        assert_near(status.cap, cases[i].expected_cap, 1e-12);
    }
}

static struct sequential_settings with_fixed_guard(void)
{
    struct sequential_settings settings = sequential_defaults(false);
    settings.fixed_guard = true;
    return settings;
}

/* A gain of a share g is cancelled by a crash rate of g / (1 + g). */
TEST(h1_waits_until_a_crash_rate_that_would_cancel_the_gain_is_ruled_out)
{
    const double gains[] = {0.01, 0.05, 0.22}, baselines[] = {1000, -1000};
    for (size_t i = 0; i < COUNT(gains); i++)
        for (size_t j = 0; j < COUNT(baselines); j++) {
            struct sequential_status status = after_scores(
                sequential_defaults(false), 1000, baselines[j] + 1000 * gains[i], baselines[j]);
            assert_int_equal(status.verdict, TEST_H1);
            double chance_of_no_crash = pow(1 + gains[i], -(double)status.seeds);
            assert_true(chance_of_no_crash < 0.05 && chance_of_no_crash > 0.02);
        }
}

TEST(a_baseline_of_zero_leaves_the_stakes_to_the_cap)
{
    struct sequential_status status = after_scores(sequential_defaults(false), 1000, 40, 0);
    assert_int_equal(status.verdict, TEST_H1);
    assert_in_range(status.seeds, 10, 20);
}

TEST(a_loss_beyond_the_cap_counts_in_full)
{
    for (int gain = 10; gain <= 30; gain += 20) {
        struct sequential_test *test = create(sequential_defaults(false));
        for (int i = 0; i < 100; i++) {
            add_scores(test, 59, 1000 + gain, 1000);
            add_scores(test, 1, 0, 1000);
        }
        struct sequential_status status = finish(test);
        assert_int_equal(status.verdict, gain == 10 ? TEST_H0 : TEST_H1);
        assert_true(status.clipped_seeds > 0 && !status.tail_dependent);
    }
}

TEST(differences_that_no_stake_can_bear_leave_it_undecided)
{
    struct sequential_test *test = create(sequential_defaults(false));
    add_scores(test, PILOT_SEEDS, 0, 0);
    add_scores(test, 1, 0, 1e6);
    assert_true(isfinite(sequential_status(test).evidence));
    add_scores(test, 1, 1e6, 0);
    struct sequential_status status = finish(test);
    assert_int_equal(status.verdict, TEST_UNDECIDED_TAIL);
    assert_true(status.tail_dependent);
}

TEST(only_a_cap_from_the_pilot_has_the_fixed_wait)
{
    struct sequential_settings settings = with_fixed_guard();
    struct sequential_status status = after_scores(settings, PILOT_SEEDS + 70, 1100, 1000);
    assert_int_equal(status.verdict, TEST_CONTINUE);
    assert_near(status.progress, 0.5, 1e-12);
    status = after_scores(settings, 1000, 1100, 1000);
    assert_int_equal(status.verdict, TEST_H1);
    assert_int_equal(status.seeds, FIXED_GUARD_SEEDS);

    settings.cap = 300;
    status = after_scores(settings, 1000, 1100, 1000);
    assert_int_equal(status.verdict, TEST_H1);
    assert_in_range(status.seeds, 1, 30);
}

TEST(with_the_fixed_guard_a_crash_that_the_pilot_missed_leaves_it_undecided)
{
    struct sequential_test *test = create(with_fixed_guard());
    add_scores(test, PILOT_SEEDS + 5, 1010, 1000);
    add_scores(test, 1, 0, 1000);
    add_scores(test, 1000, 1010, 1000);
    struct sequential_status status = finish(test);
    assert_int_equal(status.verdict, TEST_UNDECIDED_TAIL);
    assert_int_equal(status.clipped_seeds, 1);
    assert_true(status.tail_dependent);
}

TEST(the_solo_path_reaches_a_bound_just_when_the_test_ends)
{
    uint64_t dice = 1;
    struct sequential_settings settings = sequential_defaults(false);
    settings.beta = 0.2;
    for (int run = 0; run < 100; run++) {
        struct sequential_test *test = create(settings);
        for (enum test_verdict verdict = TEST_CONTINUE; verdict == TEST_CONTINUE;) {
            verdict = sequential_add_scores(test, 1005 + 20 * draw_normal(&dice), 1000);
            struct sequential_status status = sequential_status(test);
            assert_int_equal(status.evidence >= status.h1_bound, verdict == TEST_H1);
            assert_int_equal(status.evidence <= status.h0_bound, verdict == TEST_H0);
            assert_int_equal(status.progress >= 1, verdict != TEST_CONTINUE);
        }
        sequential_destroy(test);
    }
}

/* Applies `changes`, which are assignments to members of `s`, to the defaults. */
#define assert_refused(duel, changes, reason)                                                      \
    do {                                                                                           \
        struct sequential_settings s = sequential_defaults(duel);                                  \
        (changes);                                                                                 \
        check_refused(&s, reason);                                                                 \
    } while (false)

static void check_refused(const struct sequential_settings *settings, const char *reason)
{
    struct error error;
    assert_null(sequential_create(settings, &error));
    assert_int_equal(error.kind, ERROR_USAGE);
    assert_contains(error.text, reason);
}

TEST(impossible_settings_are_refused)
{
    for (int duel = 0; duel < 2; duel++) {
        assert_refused(duel, s.alpha = 0, "alpha must lie between 0 and 1");
        assert_refused(duel, s.alpha = NAN, "alpha must lie between 0 and 1");
        assert_refused(duel, s.beta = 1, "beta must lie between 0 and 1");
        assert_refused(duel, s.alpha = s.beta = 0.5, "add up to less than 1");
        assert_refused(duel, s.budget = 0, "budget");
        assert_refused(duel, s.budget = SEQUENTIAL_MAX_BUDGET + 1, "budget");
        assert_refused(duel, s.margin = 0, "margin must be more than 0");
        assert_refused(duel, s.margin = INFINITY, "margin must be from");
        assert_refused(duel, s.lower = 1, "both the lower and the upper");
        assert_refused(duel, s.lower = s.upper = 5, "less than the upper bound");
        assert_refused(duel, (s.lower = -INFINITY, s.upper = 5), "gap between the bounds");
        assert_refused(duel, (s.lower = 0, s.upper = s.margin = 5), "not both");
        assert_refused(duel, (s.lower = 0, s.upper = 5, s.no_regression = true), "its own bounds");
    }
    assert_refused(true, s.cap = 100, "this is a duel");
    assert_refused(true, s.margin = 1001, "within 1000 Elo");
    assert_refused(true, (s.margin = 201, s.model = ELO_NORMALIZED), "within 200 Elo");
    assert_refused(false, s.model = ELO_NORMALIZED, "this is a solo game");
    assert_refused(false, s.cap = -1, "cap must be more than 0");
    assert_refused(false, (s.lower = -9, s.upper = 1, s.cap = 9), "more than the margin or bounds");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_games_give_no_estimate_and_no_evidence),
        cmocka_unit_test(identical_duellists_are_not_better_after_50_pairs),
        cmocka_unit_test(winning_every_game_is_better_after_53_pairs_and_for_good),
        cmocka_unit_test(a_duel_follows_its_settings),
        cmocka_unit_test(the_llr_is_finite_up_to_each_models_limit),
        cmocka_unit_test(an_exhausted_budget_is_undecided_unless_its_last_seed_decides),
        cmocka_unit_test(identical_solo_bots_are_not_better_66_seeds_after_the_pilot),
        cmocka_unit_test(a_seed_that_one_bot_lacks_is_left_out),
        cmocka_unit_test(the_pilot_supplies_what_is_not_given),
        cmocka_unit_test(h1_waits_until_a_crash_rate_that_would_cancel_the_gain_is_ruled_out),
        cmocka_unit_test(a_baseline_of_zero_leaves_the_stakes_to_the_cap),
        cmocka_unit_test(a_loss_beyond_the_cap_counts_in_full),
        cmocka_unit_test(differences_that_no_stake_can_bear_leave_it_undecided),
        cmocka_unit_test(only_a_cap_from_the_pilot_has_the_fixed_wait),
        cmocka_unit_test(with_the_fixed_guard_a_crash_that_the_pilot_missed_leaves_it_undecided),
        cmocka_unit_test(the_solo_path_reaches_a_bound_just_when_the_test_ends),
        cmocka_unit_test(impossible_settings_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
