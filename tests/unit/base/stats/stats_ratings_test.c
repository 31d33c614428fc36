#include "base/alloc.h"
#include "base/stats/bradley_terry.h"
#include "base/stats/distributions.h"
#include "base/stats/elo.h"
#include "base/stats/pentanomial.h"
#include "tests/support/numbers.h"
#include "tests/support/unit.h"

#include <stdlib.h>

/* At the maximum, the prior's pull on each bot balances the points it took beyond expectation. */
static void assert_converges(const double *points, size_t count)
{
    struct bradley_terry fit = fit_table(points, NULL, count);
    for (size_t i = 0; i < count; i++) {
        struct estimate elo = fit.bots[i].elo;
        double surplus = 0, information = 1;
        for (size_t j = 0; j < count; j++) {
            double games = points[i * count + j] + points[j * count + i];
            double share = elo_to_score(elo.value - fit.bots[j].elo.value);
            surplus += points[i * count + j] - games * share;
            information += games * share * (1 - share);
        }
        assert_near(surplus, elo.value * ELO_PER_LOG_ODDS / (600 * 600), 1e-7 * information);
        assert_true(elo.low < elo.value && elo.value < elo.high);
    }
    bradley_terry_free(&fit);
}

TEST(bots_without_games_are_unrated)
{
    struct bradley_terry fit = fit_table(NULL, NULL, 0);
    assert_int_equal(fit.groups, 0);
    bradley_terry_free(&fit);

    fit = fit_table((double[]){3, 0, 0, 0}, NULL, 2);
    assert_int_equal(fit.groups, 0);
    assert_int_equal(fit.bots[0].group, NO_GROUP);
    assert_true(isnan(fit.bots[0].elo.value));
    assert_true(isnan(bradley_terry_difference(&fit, 0, 1).value));
    bradley_terry_free(&fit);
}

TEST(only_bots_of_one_group_are_told_apart)
{
    const double points[4][4] = {{0, 0, 90, 0}, {0, 0, 0, 6}, {10, 0, 0, 0}, {0, 4, 0, 0}};
    struct bradley_terry fit = fit_table((const double *)points, NULL, 4);
    assert_int_equal(fit.groups, 2);
    assert_true(bradley_terry_told_apart(&fit, 0, 2) && bradley_terry_told_apart(&fit, 2, 0));
    assert_false(bradley_terry_told_apart(&fit, 1, 3));
    assert_false(bradley_terry_told_apart(&fit, 0, 3));
    assert_false(bradley_terry_told_apart(&fit, 0, 0));
    bradley_terry_free(&fit);
}

TEST(bots_with_the_same_results_have_the_same_rating)
{
    const double points[3][3] = {{0, 7, 5}, {3, 0, 3}, {5, 7, 0}};
    struct bradley_terry fit = fit_table((const double *)points, NULL, 3);
    assert_near(fit.bots[0].elo.value, fit.bots[2].elo.value, 0);
    bradley_terry_free(&fit);
}

TEST(a_billion_games_keep_their_precision)
{
    struct bradley_terry fit = fit_table((double[]){0, 6e8, 4e8, 0}, NULL, 2);
    double half_width = INTERVAL_Z * ELO_PER_LOG_ODDS / sqrt(1e9 * 0.6 * 0.4) / 2;
    assert_near(fit.bots[0].elo.value, elo_from_score(0.6) / 2, 1e-6);
    assert_near(fit.bots[0].elo.high - fit.bots[0].elo.value, half_width, 1e-9);
    bradley_terry_free(&fit);
}

TEST(a_ladder_of_unbeaten_bots_converges_and_is_prior_bound)
{
    const size_t count = 100;
    double *points = alloc_zeroed(count * count, sizeof *points);
    for (size_t i = 0; i + 1 < count; i++)
        points[i * count + i + 1] = 1e6;
    assert_converges(points, count);
    struct bradley_terry fit = fit_table(points, NULL, count);
    for (size_t i = 0; i < count; i++)
        assert_true(fit.bots[i].prior_bound);
    bradley_terry_free(&fit);
    free(points);
}

TEST(lopsided_fields_converge)
{
    enum { BOTS = 7 };
    uint64_t dice = 1;
    for (int run = 0; run < 1000; run++) {
        double points[BOTS * BOTS] = {0};
        for (size_t i = 0; i < BOTS; i++)
            for (size_t j = 0; j < BOTS; j++)
                if (j == i + 1 || (j != i && draw_uniform(&dice) < 0.2))
                    points[i * BOTS + j] = floor(pow(1e7, draw_uniform(&dice)));
        assert_converges(points, BOTS);
    }
}

TEST(intervals_cover_the_true_ratings)
{
    enum { RUNS = 500 };
    const double elos[] = {-175, -125, -75, -25, 25, 75, 125, 175};
    uint64_t dice = 2;
    double covered = 0;
    for (int run = 0; run < RUNS; run++) {
        double *points = draw_points(&dice, elos, COUNT(elos), 1000);
        struct bradley_terry fit = fit_table(points, NULL, COUNT(elos));
        for (size_t i = 0; i < fit.count; i++)
            covered += fit.bots[i].elo.low < elos[i] && elos[i] < fit.bots[i].elo.high;
        bradley_terry_free(&fit);
        free(points);
    }
    size_t intervals = RUNS * COUNT(elos);
    assert_near(covered / intervals, 0.95, 0.01);
}

TEST(twins_get_the_interval_of_a_comparison)
{
    struct bradley_terry fit = fit_table((double[]){0, 30, 30, 0}, (double[4]){0}, 2);
    struct estimate compared = pentanomial_estimate(&(struct pentanomial){{0, 0, 30, 0, 0}}).elo;
    assert_near(bradley_terry_difference(&fit, 0, 1).high, compared.high, 2);
    assert_near(fit.bots[0].elo.high, compared.high / 2, 1);
    bradley_terry_free(&fit);
}

enum { FIELD_BOTS = 8, FIELD_RUNS = 600 };

/* On a `seat` share of the seeds the seat decides, as far as the strengths allow, and on a `repeat`
 * share both games have one winner. Neither changes a bot's chance in a game. */
struct paired_field {
    double seat, repeat, elo_gap;
    int seeds;
    bool gauntlet;
};

/* Games won less games lost. */
static int draw_pair(uint64_t *dice, const struct paired_field *field, double chance)
{
    double kind = draw_uniform(dice), first = draw_uniform(dice);
    double second = kind < field->seat                   ? 1 - first
                    : kind < field->seat + field->repeat ? first
                                                         : draw_uniform(dice);
    return 2 * ((first < chance) + (second < chance) - 1);
}

static double field_elo(const struct paired_field *field, size_t bot)
{
    return ((double)bot - (FIELD_BOTS - 1) / 2.0) * field->elo_gap;
}

static struct bradley_terry fit_field(uint64_t *dice, const struct paired_field *field, bool paired)
{
    double points[FIELD_BOTS][FIELD_BOTS] = {0}, squares[FIELD_BOTS][FIELD_BOTS] = {0};
    for (size_t i = 0; i < (field->gauntlet ? 1 : FIELD_BOTS); i++) {
        for (size_t j = i + 1; j < FIELD_BOTS; j++) {
            double chance = elo_to_score(field_elo(field, i) - field_elo(field, j));
            for (int seed = 0; seed < field->seeds; seed++) {
                int lead = draw_pair(dice, field, chance);
                points[i][j] += 1 + lead / 2.0;
                points[j][i] += 1 - lead / 2.0;
                squares[j][i] = squares[i][j] += lead * lead;
            }
        }
    }
    return fit_table((double *)points, paired ? (double *)squares : NULL, FIELD_BOTS);
}

static double coverage_of(const struct paired_field *field, bool paired)
{
    uint64_t dice = 3;
    double covered = 0;
    for (int run = 0; run < FIELD_RUNS; run++) {
        struct bradley_terry fit = fit_field(&dice, field, paired);
        for (size_t i = 0; i < FIELD_BOTS; i++)
            covered += fit.bots[i].elo.low < field_elo(field, i)
                       && field_elo(field, i) < fit.bots[i].elo.high;
        bradley_terry_free(&fit);
    }
    return covered / FIELD_RUNS / FIELD_BOTS;
}

static double print_coverage(const struct paired_field *field)
{
    double coverage = coverage_of(field, true);
    print_message("%s, %d seeds, gap %.0f, seat %.1f, repeat %.1f: %.1f%%; unpaired %.1f%%\n",
                  field->gauntlet ? "gauntlet" : "round robin", field->seeds, field->elo_gap,
                  field->seat, field->repeat, 100 * coverage, 100 * coverage_of(field, false));
    return coverage;
}

TEST(intervals_cover_the_true_ratings_whatever_links_a_pair)
{
    const struct paired_field links[] = {{.seat = 0}, {.seat = 0.8}, {.repeat = 1}};
    for (size_t i = 0; i < COUNT(links); i++) {
        for (int gauntlet = 0; gauntlet < 2; gauntlet++) {
            struct paired_field field = {links[i].seat, links[i].repeat, 30, 100, gauntlet};
            assert_near(print_coverage(&field), 0.95, 0.015);
            /* With little to go on, an interval may be too wide but not too narrow. */
            for (field.seeds = 1; field.seeds <= 10; field.seeds += 9)
                for (int gap = 30; gap <= 150; gap += 120) {
                    field.elo_gap = gap;
                    assert_true(print_coverage(&field) > 0.93);
                }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bots_without_games_are_unrated),
        cmocka_unit_test(only_bots_of_one_group_are_told_apart),
        cmocka_unit_test(bots_with_the_same_results_have_the_same_rating),
        cmocka_unit_test(a_billion_games_keep_their_precision),
        cmocka_unit_test(a_ladder_of_unbeaten_bots_converges_and_is_prior_bound),
        cmocka_unit_test(lopsided_fields_converge),
        cmocka_unit_test(intervals_cover_the_true_ratings),
        cmocka_unit_test(twins_get_the_interval_of_a_comparison),
        cmocka_unit_test(intervals_cover_the_true_ratings_whatever_links_a_pair),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
