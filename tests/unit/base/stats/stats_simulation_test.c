/* Measures both sequential tests' error rates on seeded, simulated comparisons, and prints them.
 * An argument multiplies the number of runs. */
#include "base/alloc.h"
#include "base/format.h"
#include "base/stats/elo.h"
#include "base/stats/sequential.h"
#include "tests/support/numbers.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <sys/param.h>

enum { FORECAST_AT_SEED = 100 };

static int size = 1;

static const double MOST_FALSE_BETTER = 0.06;
static const double LEAST_POWER = 0.94;

static const double DRAW_RATE = 0.02;
static const double SEAT_ADVANTAGE_ELO = 200; /* its standard deviation over seeds */
static const double MEAN_SCORE = 290000;
static const double SEED_LUCK = 40000; /* the standard deviation that both bots' scores share */

struct world {
    uint64_t dice;
    double pair_chances[PAIR_OUTCOMES]; /* a duel's */
    double gain, noise;                 /* of a solo seed's difference */
    double crash_rate, crash_keeps;     /* the share of its score that the candidate keeps then */
    enum test_verdict (*play_seed)(struct world *, struct sequential_test *);
};

struct outcome {
    double h1_rate;
    int most_seeds;
    struct moments seeds, seeds_forecast, seeds_then_needed;
};

/* Averages a pair's outcomes over the seat advantage, for a candidate that is `edge` Elo ahead.
 * Returns the Elo that its share of the points is worth. */
static double set_pair_chances(double *chances, double edge)
{
    const double step = 0.1;
    for (int i = 0; i < PAIR_OUTCOMES; i++)
        chances[i] = 0;
    double score = 0;
    for (int point = -70; point <= 70; point++) {
        double z = point * step, weight = step * exp(-z * z / 2) / sqrt(2 * M_PI);
        double game[2][3];
        for (int seat = 0; seat < 2; seat++) {
            double win = elo_to_score(edge + (seat ? z : -z) * SEAT_ADVANTAGE_ELO);
            game[seat][0] = (1 - DRAW_RATE) * (1 - win);
            game[seat][1] = DRAW_RATE;
            game[seat][2] = (1 - DRAW_RATE) * win;
        }
        for (int first = 0; first < 3; first++)
            for (int second = 0; second < 3; second++)
                chances[first + second] += weight * game[0][first] * game[1][second];
    }
    for (int i = 0; i < PAIR_OUTCOMES; i++)
        score += chances[i] * i / PAIR_POINTS;
    return elo_from_score(score);
}

static enum test_verdict play_pair(struct world *world, struct sequential_test *test)
{
    double roll = draw_uniform(&world->dice);
    int points = 0;
    while (points < PAIR_POINTS && roll >= world->pair_chances[points])
        roll -= world->pair_chances[points++];
    return sequential_add_pair(test, points);
}

/* Seats and draws blunt an edge, so it is raised until the share of points is worth `elo`. */
static struct world duel_world(double elo)
{
    struct world world = {.dice = 1, .play_seed = play_pair};
    double edge = elo;
    for (int i = 0; i < 20; i++)
        edge += elo - set_pair_chances(world.pair_chances, edge);
    assert_near(set_pair_chances(world.pair_chances, edge), elo, 1e-6);
    return world;
}

static enum test_verdict play_normal_seed(struct world *world, struct sequential_test *test)
{
    double baseline = MEAN_SCORE + SEED_LUCK * draw_normal(&world->dice);
    double difference = world->gain + world->noise * draw_normal(&world->dice);
    return sequential_add_scores(test, baseline + difference, baseline);
}

/* Small leads that a collapse on one seed in twenty cancels: what fools a t-test. */
static enum test_verdict play_skewed_seed(struct world *world, struct sequential_test *test)
{
    double swing = draw_uniform(&world->dice) < 1.0 / 20 ? -world->noise : world->noise / 19;
    return sequential_add_scores(test, MEAN_SCORE + world->gain + swing, MEAN_SCORE);
}

/* The candidate's score is the baseline's and a share more, so a crash cancels a known gain. */
static enum test_verdict play_crashing_seed(struct world *world, struct sequential_test *test)
{
    double baseline = MEAN_SCORE + SEED_LUCK * draw_normal(&world->dice);
    double candidate = baseline + world->gain + world->noise * draw_normal(&world->dice);
    if (draw_uniform(&world->dice) < world->crash_rate)
        candidate *= world->crash_keeps;
    return sequential_add_scores(test, candidate, baseline);
}

/* The seeds' scores are exponential, and the gain is a share of each. */
static enum test_verdict play_uneven_seed(struct world *world, struct sequential_test *test)
{
    double luck = -log(1 - draw_uniform(&world->dice));
    bool crashed = draw_uniform(&world->dice) < world->crash_rate;
    return sequential_add_scores(test, crashed ? 0 : luck * (MEAN_SCORE + world->gain),
                                 luck * MEAN_SCORE);
}

/* As from a referee that cannot be seeded. The scores are skewed, and their median is `gain`. */
static enum test_verdict play_unrelated_games(struct world *world, struct sequential_test *test)
{
    double scores[2];
    for (int i = 0; i < 2; i++)
        scores[i] = world->gain + world->noise * expm1(draw_normal(&world->dice));
    return sequential_add_scores(test, scores[0], scores[1]);
}

/* Without its crashes the candidate would gain more than `net_gain`, a share of the mean score. */
static struct world crashing_world(double crash_rate, double crash_keeps, double net_gain)
{
    double kept = 1 - crash_rate * (1 - crash_keeps);
    return (struct world){.dice = 4,
                          .gain = MEAN_SCORE * ((1 + net_gain) / kept - 1),
                          .noise = 3000,
                          .crash_rate = crash_rate,
                          .crash_keeps = crash_keeps,
                          .play_seed = play_crashing_seed};
}

static void run_once(struct world *world, const struct sequential_settings *settings,
                     struct outcome *outcome)
{
    struct error error;
    struct sequential_test *test = sequential_create(settings, &error);
    assert_non_null(test);
    double forecast = NAN;
    int seeds = 1;
    for (; world->play_seed(world, test) == TEST_CONTINUE; seeds++)
        if (seeds == FORECAST_AT_SEED)
            forecast = sequential_seeds_left(test);
    outcome->h1_rate += sequential_status(test).verdict == TEST_H1;
    moments_add(&outcome->seeds, seeds);
    outcome->most_seeds = MAX(outcome->most_seeds, seeds);
    moments_add(&outcome->seeds_forecast, forecast);
    if (seeds > FORECAST_AT_SEED)
        moments_add(&outcome->seeds_then_needed, seeds - FORECAST_AT_SEED);
    sequential_destroy(test);
}

static struct outcome simulate(const char *name, struct world world,
                               struct sequential_settings settings, int runs)
{
    struct outcome outcome = {0};
    runs *= size;
    for (int run = 0; run < runs; run++)
        run_once(&world, &settings, &outcome);
    outcome.h1_rate /= runs;
    print_message("%-28s H1 in %6.2f%% of %d runs, after %4.0f seeds on average, %d at most\n",
                  name, 100 * outcome.h1_rate, runs, outcome.seeds.mean, outcome.most_seeds);
    return outcome;
}

/* It also checks the forecast. */
static double h1_rate(const char *name, struct world world, struct sequential_settings settings,
                      int runs)
{
    struct outcome outcome = simulate(name, world, settings, runs);
    double forecast_ratio = outcome.seeds_forecast.mean / outcome.seeds_then_needed.mean;
    print_message("%-28s the forecast at seed %d was %.2f times the wait\n", "", FORECAST_AT_SEED,
                  forecast_ratio);
    assert_true(forecast_ratio > 0.5 && forecast_ratio < 2);
    return outcome.h1_rate;
}

TEST(duel_test_keeps_its_error_rates)
{
    const int runs = 4000; /* a rate near 5% then has a standard error of 0.35 points */
    struct sequential_settings settings = sequential_defaults(true);
    assert_true(h1_rate("duel, equal", duel_world(0), settings, runs) <= MOST_FALSE_BETTER);
    assert_true(h1_rate("duel, +20 Elo", duel_world(20), settings, runs) >= LEAST_POWER);
}

TEST(solo_test_keeps_its_error_rates)
{
    const int runs = 2000;
    struct sequential_settings settings = sequential_defaults(false);
    struct world world = {.dice = 2, .noise = 9000, .play_seed = play_normal_seed};
    assert_true(h1_rate("solo, equal", world, settings, runs) <= MOST_FALSE_BETTER);
    world.gain = MEAN_SCORE / 100;
    assert_true(h1_rate("solo, +1%", world, settings, runs) >= LEAST_POWER);
}

TEST(solo_test_keeps_its_error_rates_on_skewed_scores)
{
    const int runs = 2000;
    struct sequential_settings settings = sequential_defaults(false);
    settings.cap = 50000;
    struct world world = {.dice = 3, .noise = settings.cap, .play_seed = play_skewed_seed};
    assert_true(h1_rate("solo, skewed, equal", world, settings, runs) <= MOST_FALSE_BETTER);
    world.gain = MEAN_SCORE / 100;
    assert_true(h1_rate("solo, skewed, +1%", world, settings, runs) >= LEAST_POWER);
}

/* A small simulation stops early, since most false verdicts come soon. */
static double false_better_rate(const char *name, struct world world)
{
    struct sequential_settings settings = sequential_defaults(false);
    if (size == 1)
        settings.budget = 600;
    return simulate(name, world, settings, 400).h1_rate;
}

TEST(equal_bots_are_not_better_whatever_the_sign_of_their_scores)
{
    for (int sign = -1; sign <= 1; sign++) {
        struct world world = {
            .dice = 6, .gain = sign * 1000, .noise = 100, .play_seed = play_unrelated_games};
        assert_true(false_better_rate(format_short("unseeded, near %g", world.gain).text, world)
                    <= MOST_FALSE_BETTER);
    }
}

TEST(noisy_scores_show_the_margin_within_the_budget)
{
    struct world world = {
        .dice = 7, .gain = MEAN_SCORE / 100, .noise = 30000, .play_seed = play_normal_seed};
    assert_true(simulate("solo, noisy, +1%", world, sequential_defaults(false), 100).h1_rate
                >= LEAST_POWER);
}

TEST(crashes_that_cancel_a_gain_are_not_better)
{
    static const double rates[] = {0.005, 0.01, 0.02, 0.05, 0.1, 0.2}, keeps[] = {0, 0.5};
    for (size_t i = 0; i < COUNT(rates); i++)
        for (size_t j = 0; j < COUNT(keeps); j++) {
            struct short_text name =
                format_short("%g%% crash, keeping %g", 100 * rates[i], keeps[j]);
            struct world world = crashing_world(rates[i], keeps[j], 0);
            assert_true(false_better_rate(name.text, world) <= MOST_FALSE_BETTER);
        }
}

TEST(crashes_count_in_full_where_seeds_differ_in_score)
{
    struct world world = crashing_world(0.02, 0, 0);
    world.play_seed = play_uneven_seed;
    assert_true(false_better_rate("2% crash, uneven seeds", world) <= MOST_FALSE_BETTER);
}

TEST(a_gain_that_outweighs_its_crashes_is_better)
{
    struct world world = crashing_world(0.01, 0, 0.01);
    struct outcome outcome = simulate("1% crash, +1% net", world, sequential_defaults(false), 200);
    assert_true(outcome.h1_rate >= LEAST_POWER);
}

TEST(crashes_that_cost_the_margin_are_a_regression)
{
    struct sequential_settings settings = sequential_defaults(false);
    settings.no_regression = true;
    struct world world = crashing_world(0.01, 0, -0.01);
    assert_true(simulate("no regression, 1% crash", world, settings, 400).h1_rate
                <= MOST_FALSE_BETTER);
}

/* The gain and the spread are those of the tutorial's comparison. */
TEST(a_large_gain_needs_few_seeds)
{
    struct world world = {
        .dice = 5, .gain = 0.22 * MEAN_SCORE, .noise = 19000, .play_seed = play_normal_seed};
    struct outcome outcome = simulate("solo, +22%", world, sequential_defaults(false), 1000);
    assert_true(outcome.h1_rate == 1 && outcome.most_seeds <= 60);
}

int main(int argc, char **argv)
{
    size = argc > 1 ? MAX(1, (int)strtol(argv[1], NULL, 10)) : 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(duel_test_keeps_its_error_rates),
        cmocka_unit_test(solo_test_keeps_its_error_rates),
        cmocka_unit_test(solo_test_keeps_its_error_rates_on_skewed_scores),
        cmocka_unit_test(equal_bots_are_not_better_whatever_the_sign_of_their_scores),
        cmocka_unit_test(noisy_scores_show_the_margin_within_the_budget),
        cmocka_unit_test(crashes_that_cancel_a_gain_are_not_better),
        cmocka_unit_test(crashes_count_in_full_where_seeds_differ_in_score),
        cmocka_unit_test(a_gain_that_outweighs_its_crashes_is_better),
        cmocka_unit_test(crashes_that_cost_the_margin_are_a_regression),
        cmocka_unit_test(a_large_gain_needs_few_seeds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
