/* Measures how much of the possible gain the search finds in 3,000 games, on seeded objectives of
 * many shapes, beside SPSA. An argument sets the runs for each shape. Those with many parameters
 * get a fifth as many, and so none by default. */
#include "base/alloc.h"
#include "tests/support/numbers.h"
#include "tests/support/objectives.h"
#include "tests/support/unit.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { GAMES = 3000, MOST_QUICK_PARAMETERS = 6 };

static int usual_runs = 2;

/* The least mean gain leaves room for the luck of two runs. */
static const struct simulated {
    struct objective_kind kind;
    double least_gain;
} simulated[] = {
    {{"bowl", SHAPE_BOWL, 6, .noise = 1}, 0.93},
    {{"bowl, noise 3", SHAPE_BOWL, 6, .noise = 3, .scale = 1e6}, 0.7},
    {{"skewed, noise 0.001", SHAPE_SKEWED, 6, .noise = 0.001}, 0.999},
    {{"skewed", SHAPE_SKEWED, 6, .noise = 1}, 0.9},
    {{"correlated", SHAPE_VALLEY, 6, .noise = 1}, 0.9},
    {{"pointed, noise 0.5", SHAPE_CONE, 6, .noise = 0.5}, 0.85},
    {{"plateau, noise 0.5", SHAPE_PLATEAU, 6, .noise = 0.5}, 0.9},
    {{"narrow peak, noise 0.7", SHAPE_PEAK, 6, .noise = 0.7}, 0.85},
    {{"plateau, ranges 5 times too wide", SHAPE_NEEDLE, 6, .noise = 1}, 0.4},
    {{"ranges 100 times too wide", SHAPE_WIDE, 6, .noise = 1}, 0.9},
    {{"best at a bound", SHAPE_AT_BOUND, 6, .noise = 1}, 0.9},
    {{"3 irrelevant", SHAPE_BOWL, 6, .irrelevant_count = 3, .noise = 1}, 0.95},
    {{"4 integers", SHAPE_BOWL, 6, .whole_count = 4, .noise = 1}, 0.9},
    {{"one value crashes", SHAPE_CRASH, 6, .noise = 1}, 0.85},
    {{"two together crash", SHAPE_TIMEOUT, 6, .noise = 1}, 0.8},
    {{"a cliff without a fault", SHAPE_CLIFF, 6, .noise = 1}, 0.6},
    {{"4 parameters, cliffs all round, noise 0.02", SHAPE_MESA, 4, .noise = 0.02}, 0.9},
    {{"wins only, 300 Elo", SHAPE_BOWL, 6, .elo = 300}, 0.9},
    {{"wins only, 100 Elo", SHAPE_BOWL, 6, .elo = 100}, 0.7},
    {{"1 parameter, noise 3", SHAPE_SKEWED, 1, .noise = 3}, 0.95},
    {{"20 parameters, skewed, noise 0.5", SHAPE_SKEWED, 20, .noise = 0.5}, 0.85},
    {{"30 parameters, starting at 96%", SHAPE_BOWL, 30, .noise = 1, .starts_well = true}, 0.8},
    {{"50 parameters, noise 0.5", SHAPE_BOWL, 50, .noise = 0.5}, 0.75},
    {{"50 parameters, 42 irrelevant", SHAPE_BOWL, 50, .irrelevant_count = 42, .noise = 1}, 0.85},
    {{"50 parameters, wins only, 300 Elo", SHAPE_BOWL, 50, .elo = 300}, 0.5},
};

static void find_best(struct objective *objective, size_t games, double *values)
{
    struct search *search = objective_search(objective, games);
    struct search_belief beliefs[SEARCH_MOST_PARAMETERS];
    search_beliefs(search, beliefs);
    for (size_t i = 0; i < objective->kind->count; i++)
        values[i] = beliefs[i].best;
    search_destroy(search);
}

/* `shares` of the ranges, moved by `step` along `signs`. */
static void to_values(const struct objective *objective, const double *shares, const double *signs,
                      double step, double *values)
{
    for (size_t i = 0; i < objective->kind->count; i++) {
        const struct search_range *range = &objective->ranges[i];
        double share = fmin(fmax(shares[i] + step * signs[i], 0), 1);
        double value = range->low + share * (range->high - range->low);
        values[i] = range->is_whole ? round(value) : value;
    }
}

/* With Spall's exponents, steps in units of the noise, and the mean of its second half. */
static void find_best_by_spsa(struct objective *objective, size_t games, double *values)
{
    double shares[SEARCH_MOST_PARAMETERS] = {0}, signs[SEARCH_MOST_PARAMETERS] = {0};
    double means[SEARCH_MOST_PARAMETERS] = {0}, variance = 0, pairs = (double)games / 2;
    size_t count = objective->kind->count;
    for (size_t i = 0; i < count; i++) {
        const struct search_range *range = &objective->ranges[i];
        shares[i] = (range->start - range->low) / (range->high - range->low);
    }
    for (int pair = 1; pair <= pairs; pair++) {
        double luck = draw_normal(&objective->dice), lead = 0;
        for (size_t i = 0; i < count; i++)
            signs[i] = draw_uniform(&objective->dice) < 0.5 ? -1 : 1;
        for (int side = -1; side <= 1; side += 2) {
            to_values(objective, shares, signs, side * 0.15 * pow(pairs / pair, 0.101), values);
            lead += side * objective_play(objective, values, luck).value;
        }
        variance += (lead * lead - variance) / fmin(pair, 100);
        double rate = 0.005 * pow(1.1 * pairs / (pair + 0.1 * pairs), 0.602);
        for (size_t i = 0; i < count; i++) {
            double step = variance > 0 ? rate * signs[i] * lead / sqrt(variance) : 0;
            shares[i] = fmin(fmax(shares[i] + step, 0), 1);
            means[i] += (shares[i] - means[i]) / fmax(pair - pairs / 2, 1);
        }
    }
    to_values(objective, means, signs, 0, values);
}

/* A result that is worse than the start counts as no gain. */
static double mean_gain(const struct objective_kind *kind, int runs,
                        void (*find)(struct objective *, size_t, double *))
{
    double sum = 0, values[SEARCH_MOST_PARAMETERS];
    for (int run = 0; run < runs; run++) {
        struct objective objective = objective_draw(kind, (uint64_t)run);
        find(&objective, GAMES, values);
        sum += fmax(objective_gain(&objective, values), 0);
    }
    return sum / runs;
}

TEST(it_finds_most_of_the_gain)
{
    int shortfalls = 0;
    for (const struct simulated *one = simulated; one < simulated + COUNT(simulated); one++) {
        int runs = one->kind.count > MOST_QUICK_PARAMETERS ? usual_runs / 5 : usual_runs;
        if (runs == 0)
            continue;
        double gain = mean_gain(&one->kind, runs, find_best);
        print_message("%-44s %5.1f%%, SPSA %5.1f%%\n", one->kind.name, 100 * gain,
                      100 * mean_gain(&one->kind, runs, find_best_by_spsa));
        shortfalls += gain < one->least_gain;
    }
    assert_int_equal(shortfalls, 0);
}

TEST(the_unit_of_the_scores_changes_nothing)
{
    double values[2][SEARCH_MOST_PARAMETERS];
    for (int i = 0; i < 2; i++) {
        struct objective_kind kind = {"", SHAPE_CRASH, 3, .noise = 1, .scale = i ? 0x1p20 : 1};
        struct objective objective = objective_draw(&kind, 1);
        find_best(&objective, 300, values[i]);
    }
    assert_memory_equal(values[0], values[1], 3 * sizeof(double));
}

TEST(effects_single_out_the_few_of_many_that_matter)
{
    struct objective_kind kind = {"", SHAPE_BOWL, 50, .irrelevant_count = 48, .noise = 0.3};
    struct objective objective = objective_draw(&kind, 1);
    struct search *search = objective_search(&objective, 400);
    double effects[SEARCH_MOST_PARAMETERS];
    search_effects(search, effects);
    search_destroy(search);
    for (size_t i = 2; i < kind.count; i++)
        assert_true(2 * effects[i] < fmin(effects[0], effects[1]));
}

TEST(it_sets_switches)
{
    enum { SWITCHES = 8 };
    struct search_range ranges[SWITCHES];
    for (int i = 0; i < SWITCHES; i++)
        ranges[i] = (struct search_range){0, 1, i % 2, true};
    struct search *search = search_create(ranges, SWITCHES, 1);
    uint64_t dice = 1;
    for (int trial = 1; trial <= 320; trial++) {
        double values[SWITCHES], result = draw_normal(&dice);
        search_draw(search, values);
        for (int i = 0; i < SWITCHES; i++)
            result += values[i] == (i < SWITCHES / 2) ? 0.7 : 0;
        search_add(search, values, (struct trial_result){.value = result});
        if (trial % 32 == 0)
            search_update(search);
    }
    struct search_belief beliefs[SWITCHES];
    search_beliefs(search, beliefs);
    for (int i = 0; i < SWITCHES; i++)
        assert_near(beliefs[i].best, i < SWITCHES / 2, 0);
    search_destroy(search);
}

static void assert_allowed(const struct search_range *range, double value)
{
    assert_true(range->low <= value && value <= range->high);
    assert_true(!range->is_whole || value == round(value));
}

/* Without noise the search narrows as far as numbers allow, and without a signal it widens. */
TEST(values_stay_allowed_in_extreme_ranges)
{
    static const struct search_range ranges[] = {
        {0, 1, 1, true},         {-1e15, 1e15, 3, true},        {1e-12, 3e-12, 1e-12, false},
        {-1e15, 1e15, 0, false}, {1e6, 1e6 + 0.01, 1e6, false}, {-5, -2, -5, true}};
    for (size_t at = 0; at < 2 * COUNT(ranges); at++) {
        const struct search_range *range = &ranges[at / 2];
        double slope = (double)(at % 2), value;
        struct search *search = search_create(range, 1, at);
        for (int trial = 1; trial <= 1280; trial++) {
            search_draw(search, &value);
            assert_allowed(range, value);
            search_add(search, &value, (struct trial_result){.value = slope * value});
            if (trial % 16 == 0)
                search_update(search);
        }
        struct search_belief belief;
        search_beliefs(search, &belief);
        assert_near(belief.best, slope ? range->high : range->start, 0);
        search_destroy(search);
    }
}

int main(int count, char **arguments)
{
    if (count > 1)
        usual_runs = (int)strtol(arguments[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_most_of_the_gain),
        cmocka_unit_test(the_unit_of_the_scores_changes_nothing),
        cmocka_unit_test(effects_single_out_the_few_of_many_that_matter),
        cmocka_unit_test(it_sets_switches),
        cmocka_unit_test(values_stay_allowed_in_extreme_ranges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
