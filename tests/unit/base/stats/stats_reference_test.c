/* Runs each case in data/statistics.json as a test of its own. */
#include "base/files.h"
#include "base/json.h"
#include "base/stats/betting.h"
#include "base/stats/bradley_terry.h"
#include "base/stats/distributions.h"
#include "base/stats/sequential.h"
#include "base/stats/solo_leaderboard.h"
#include "tests/support/numbers.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_BYTES = 1 << 20, MAX_CASES = 64, MAX_VALUES = 1000, MAX_BOTS = 8 };

static const char *const verdict_names[] = {
    [TEST_CONTINUE] = "continue", [TEST_H1] = "H1", [TEST_H0] = "H0"};

static cJSON *reference;

static double tolerance(const char *kind)
{
    return json_number(json_get(reference, "tolerance"), kind);
}

static double number_at(const cJSON *array, int index)
{
    return cJSON_GetNumberValue(cJSON_GetArrayItem(array, index));
}

/* A null reads as NAN. */
static size_t read_numbers(const cJSON *array, double *values)
{
    int count = cJSON_GetArraySize(array);
    for (int i = 0; i < count; i++)
        values[i] = number_at(array, i);
    return count;
}

static void expect(const cJSON *expected, const char *key, double actual, const char *kind)
{
    assert_non_null(json_get(expected, key));
    check_near(key, actual, cJSON_GetNumberValue(json_get(expected, key)), tolerance(kind));
}

/* The verdict of the bounds that the product would use, on the counts as a whole. */
static enum test_verdict duel_verdict(double llr)
{
    struct error error;
    struct sequential_settings settings = sequential_defaults(true);
    struct sequential_test *test = sequential_create(&settings, &error);
    struct sequential_status status = sequential_status(test);
    sequential_destroy(test);
    return llr >= status.h1_bound ? TEST_H1 : llr <= status.h0_bound ? TEST_H0 : TEST_CONTINUE;
}

static void pentanomial_case(void **state)
{
    const cJSON *given = *state, *expected = json_get(given, "expected");
    struct pentanomial counts;
    for (int i = 0; i < PAIR_OUTCOMES; i++)
        counts.pairs[i] = number_at(json_get(given, "counts"), i);

    struct duel_estimate estimate = pentanomial_estimate(&counts);
    assert_int_equal(estimate.sparse, json_flag(expected, "sparse"));
    expect(expected, "elo", estimate.elo.value, "elo");
    expect(expected, "elo_low", estimate.elo.low, "elo");
    expect(expected, "elo_high", estimate.elo.high, "elo");
    expect(expected, "los", estimate.superiority, "los");

    bool logistic = strcmp(json_text(given, "model"), "logistic") == 0;
    double llr = pentanomial_llr(&counts, logistic ? ELO_LOGISTIC : ELO_NORMALIZED,
                                 json_number(given, "elo0"), json_number(given, "elo1"));
    expect(expected, "llr", llr, "llr");
    assert_string_equal(verdict_names[duel_verdict(llr)], json_text(expected, "verdict"));
}

static void expect_betting(const cJSON *expected, const struct betting *test,
                           const double *differences)
{
    const char *kind = "paired_score";
    struct estimate mean = moments_estimate(test->differences);
    struct estimate anytime = betting_anytime(differences, test->differences.count, test->cap);
    expect(expected, "n", test->differences.count, kind);
    expect(expected, "mean", mean.value, kind);
    expect(expected, "sd", moments_deviation(test->differences), kind);
    expect(expected, "t_low", mean.low, kind);
    expect(expected, "t_high", mean.high, kind);
    expect(expected, "clipped", test->clipped_seeds, kind);
    expect(expected, "log_up", wealth_log(&test->up), kind);
    expect(expected, "log_down", wealth_log(&test->down), kind);
    expect(expected, "anytime_low", anytime.low, kind);
    expect(expected, "anytime_high", anytime.high, kind);
    assert_int_equal(betting_tail_dependent(test), json_flag(expected, "tail_flag"));
    assert_string_equal(verdict_names[test->verdict], json_text(expected, "verdict"));
}

static struct sequential_status run_sequential(const struct betting *like, double error_rate,
                                               const double *differences)
{
    struct error error;
    struct sequential_settings settings = sequential_defaults(false);
    settings.lower = like->hypotheses.lower;
    settings.upper = like->hypotheses.upper;
    settings.cap = like->cap;
    settings.alpha = settings.beta = error_rate;
    struct sequential_test *test = sequential_create(&settings, &error);
    for (int64_t i = 0; i < like->differences.count; i++)
        sequential_add_scores(test, differences[i], 0);
    struct sequential_status status = sequential_status(test);
    sequential_destroy(test);
    return status;
}

static void paired_score_case(void **state)
{
    const cJSON *given = *state, *expected = json_get(given, "expected");
    double differences[MAX_VALUES] = {0};
    size_t count = 0;
    for (int64_t i = 0; i < json_integer(given, "repeat"); i++)
        count += read_numbers(json_get(given, "differences"), &differences[count]);
    struct betting test = {
        .hypotheses = {json_number(given, "delta0"), json_number(given, "delta1"), 0.05, 0.05},
        .cap = json_number(given, "cap"),
    };
    for (size_t i = 0; i < count; i++)
        betting_add(&test, differences[i]);
    expect_betting(expected, &test, differences);

    struct sequential_status stopped = run_sequential(&test, 0.05, differences);
    assert_int_equal(stopped.verdict, test.verdict);
    assert_int_equal(stopped.seeds,
                     test.verdict ? (size_t)json_integer(expected, "stopped_at") : count);

    struct sequential_status whole = run_sequential(&test, 1e-100, differences);
    const cJSON *tally = json_get(expected, "wins_ties_losses");
    assert_int_equal(whole.won, number_at(tally, 0));
    assert_int_equal(whole.tied, number_at(tally, 1));
    assert_int_equal(whole.lost, number_at(tally, 2));
}

static size_t bot_at(const cJSON *result, int index)
{
    return cJSON_GetArrayItem(result, index)->valuestring[0] - 'A';
}

static double standard_error(struct estimate estimate)
{
    return (estimate.high - estimate.value) / INTERVAL_Z;
}

static void bradley_terry_case(void **state)
{
    const char *kind = "bradley_terry";
    const cJSON *given = *state, *result;
    size_t count = cJSON_GetArraySize(json_get(given, "bots"));
    double points[MAX_BOTS * MAX_BOTS] = {0};
    cJSON_ArrayForEach (result, json_get(given, "results")) {
        size_t bot = bot_at(result, 0), opponent = bot_at(result, 1);
        points[bot * count + opponent] += number_at(result, 2) + number_at(result, 3) / 2;
        points[opponent * count + bot] += number_at(result, 4) + number_at(result, 3) / 2;
    }
    struct bradley_terry fit = fit_table(points, NULL, count);
    for (size_t i = 0; i < count; i++) {
        const cJSON *expected = cJSON_GetArrayItem(json_get(given, "expected"), i);
        struct bot_rating rating = fit.bots[i];
        expect(expected, "rating", rating.elo.value, kind);
        expect(expected, "se", standard_error(rating.elo), kind);
        expect(expected, "low", rating.elo.low, kind);
        expect(expected, "high", rating.elo.high, kind);
        expect(expected, "group", rating.group == NO_GROUP ? NAN : (double)rating.group, kind);
        assert_int_equal(rating.prior_bound, json_flag(expected, "prior_bound"));
    }
    struct estimate difference = bradley_terry_difference(&fit, 0, 1);
    expect(json_get(given, "first_minus_second"), "elo", difference.value, kind);
    expect(json_get(given, "first_minus_second"), "se", standard_error(difference), kind);
    bradley_terry_free(&fit);
}

static void expect_solo_bot(const cJSON *expected, const double *scores, const double *field,
                            size_t seeds)
{
    const char *kind = "solo_board";
    struct estimate mean = mean_estimate(scores, seeds);
    if (json_flag(expected, "provisional")) {
        struct provisional_mean provisional = solo_provisional(scores, field, seeds);
        mean = provisional.mean;
        double t = student_quantile(moments_of(scores, seeds).count - 2);
        expect(expected, "plain_mean", provisional.plain_mean, kind);
        expect(expected, "slope", provisional.slope, kind);
        expect(expected, "se", (mean.high - mean.value) / t, kind);
    }
    expect(expected, "mean", mean.value, kind);
    expect(expected, "low", mean.low, kind);
    expect(expected, "high", mean.high, kind);
}

static void solo_board_case(void **state)
{
    const cJSON *given = *state, *expected = json_get(given, "expected"), *bot;
    double scores[MAX_VALUES], field[MAX_VALUES] = {0};
    int ranked = 0;
    cJSON_ArrayForEach (bot, json_get(given, "scores")) {
        if (json_flag(json_get(expected, bot->string), "provisional"))
            continue;
        ranked++;
        for (size_t i = 0, seeds = read_numbers(bot, scores); i < seeds; i++)
            field[i] += (scores[i] - field[i]) / ranked;
    }
    cJSON_ArrayForEach (bot, json_get(given, "scores"))
        expect_solo_bot(json_get(expected, bot->string), scores, field, read_numbers(bot, scores));
}

static const struct {
    const char *key;
    CMUnitTestFunction run;
} sections[] = {
    {"pentanomial", pentanomial_case},
    {"paired_score", paired_score_case},
    {"bradley_terry", bradley_terry_case},
    {"solo_board", solo_board_case},
};

static int run_section(const char *key, CMUnitTestFunction run)
{
    struct CMUnitTest tests[MAX_CASES];
    int count = cJSON_GetArraySize(json_get(reference, key));
    assert_in_range(count, 1, MAX_CASES);
    for (int i = 0; i < count; i++) {
        cJSON *given = cJSON_GetArrayItem(json_get(reference, key), i);
        tests[i] = (struct CMUnitTest){
            .name = json_text(given, "name"), .test_func = run, .initial_state = given};
    }
    return _cmocka_run_group_tests(key, tests, count, NULL, NULL);
}

int main(void)
{
    struct error error;
    struct buffer file = {0};
    if (!file_read(TESTS_DIR "/fixtures/statistics.json", MAX_FILE_BYTES, &file, &error))
        fail_msg("%s", error.text);
    reference = json_parse(buffer_text(&file));
    int failures = 0;
    for (size_t i = 0; i < COUNT(sections); i++)
        failures += run_section(sections[i].key, sections[i].run);
    cJSON_Delete(reference);
    buffer_free(&file);
    return failures;
}
