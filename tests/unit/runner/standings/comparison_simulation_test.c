/* Plays simulated games in a comparison's own lineups, feeds them to its own test, and prints the
 * error rates. An argument multiplies the number of runs. */
#include "base/stats/elo.h"
#include "runner/games/outside_games.h"
#include "runner/standings/comparison.h"
#include "runner/tournament/comparison_plan.h"
#include "tests/support/numbers.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <sys/param.h>

enum { MOST_OPPONENTS = 5, RUNS = 50, COVERAGE_SEEDS = 100 };

static const double MARGIN_ELO = 20;
static const double FIRST_SEAT_ELO = 300;

static int size = 1;

/* What the games of one seed have in common. */
enum luck { OF_GAME, OF_SEAT, OF_VERSION, LUCKS };

struct world {
    const char *name;
    int seats;
    unsigned opponents;
    double opponent_elos[MOST_OPPONENTS];
    bool is_unseeded; /* each game has its own luck; otherwise each seed draws one of the kinds */
};

struct simulation {
    const struct world *world;
    struct tournament tournament;
    struct round_plan plan;
    struct seated_games games;
    double elos[COMPARED_SIDES + MOST_OPPONENTS], first_seat_elo;
    uint64_t dice;
};

static const struct world worlds[] = {
    {"duel, 1 opponent", 2, 1, {0}, false},
    {"duel, 3 opponents", 2, 3, {-200, 0, 150}, false},
    {"duel, 3 opponents, unseeded", 2, 3, {-200, 0, 150}, true},
    {"duel, 5 weak opponents", 2, 5, {-150, -250, -350, -500, -900}, false},
    {"3 seats", 3, 0, {0}, false},
    {"4 seats, unseeded", 4, 0, {0}, true},
    {"8 seats", 8, 0, {0}, false},
    {"4 seats, 2 opponents", 4, 2, {-100, 100}, false},
    {"8 seats, 1 opponent", 8, 1, {-100}, false},
};

static struct tournament describe(int seats, size_t opponents, bool ignores_seed)
{
    struct sequential_settings settings = sequential_defaults(seats > 1);
    if (method_for(seats, opponents) == METHOD_SHARES)
        settings.budget = BUDGET_BY_SHARES;
    struct referee_traits traits = {.hash = "0123456789abcdef0123456789abcdef",
                                    .least_seats = seats,
                                    .most_seats = seats,
                                    .lower_is_better = true,
                                    .ignores_seed = ignores_seed};
    struct tournament tournament = {
        .name = alloc_text("test"),
        .kind = alloc_text("comparison"),
        .game = alloc_text("race"),
        .format = alloc_text(opponents > 0 ? POOL_FORMAT : "round-robin"),
        .seats = seats,
        .options = cJSON_CreateObject(),
        .test = test_settings_to_json(&settings),
    };
    json_set(tournament.options, REFEREE_KEY, referee_traits_to_json(&traits));
    for (size_t i = 0; i < COMPARED_SIDES + opponents; i++)
        tournament_add_entrant(&tournament, (struct entrant){.version_id = (int64_t)i + 1});
    return tournament;
}

/* With this noise, the chance to outrank a rival is that of the two ratings. */
static double draw_luck(uint64_t *dice)
{
    return -ELO_PER_LOG_ODDS * log(-log(draw_uniform(dice)));
}

static void play_game(struct simulation *run, const struct lineup *lineup, enum luck luck,
                      const double *seed_luck, struct seated_game *game)
{
    double form[GAME_MAX_SEATS];
    for (int seat = 0; seat < run->world->seats; seat++) {
        int64_t bot = lineup->version_ids[seat] - 1;
        form[seat] =
            run->elos[bot] + (seat == 0 ? run->first_seat_elo : 0)
            + (luck == OF_GAME ? draw_luck(&run->dice) : seed_luck[luck == OF_SEAT ? seat : bot]);
    }
    for (int seat = 0; seat < run->world->seats; seat++) {
        int rank = 1;
        for (int other = 0; other < run->world->seats; other++)
            rank += form[other] > form[seat];
        game->seats[seat] = (struct seat_result){lineup->version_ids[seat], rank, rank, false};
    }
}

static void play_seed(struct simulation *run, struct comparison *comparison)
{
    enum luck luck = run->world->is_unseeded ? OF_GAME : (int)(LUCKS * draw_uniform(&run->dice));
    double seed_luck[GAME_MAX_SEATS] = {0};
    int lucks = luck == OF_SEAT ? run->world->seats : (int)run->tournament.entrant_count;
    for (int i = 0; luck != OF_GAME && i < lucks; i++)
        seed_luck[i] = draw_luck(&run->dice);
    for (size_t i = 0; i < run->plan.count; i++) {
        run->games.items[i].id = (int64_t)i + 1;
        play_game(run, &run->plan.lineups[i], luck, seed_luck, &run->games.items[i]);
    }
    assert_true(comparison_add_seed(comparison, &run->games));
}

/* A seat's advantage would blunt a gain, so only equal bots get one. */
static struct simulation start(const struct world *world, double gain)
{
    struct simulation run = {
        .world = world,
        .tournament = describe(world->seats, world->opponents, world->is_unseeded),
        .elos = {gain},
        .first_seat_elo = gain == 0 ? FIRST_SEAT_ELO : 0,
        .dice = 1,
    };
    for (size_t i = 0; i < world->opponents; i++)
        run.elos[COMPARED_SIDES + i] = world->opponent_elos[i];
    run.plan = comparison_plan(&run.tournament);
    run.games.count = run.plan.count;
    run.games.items = alloc_zeroed(run.plan.count, sizeof *run.games.items);
    return run;
}

static void finish(struct simulation *run)
{
    tournament_free(&run->tournament);
    free(run->plan.lineups);
    free(run->games.items);
}

/* Returns the share of the runs that ended `better`. */
static double simulate(const struct world *world, double gain, double *mean_seeds)
{
    struct simulation run = start(world, gain);
    double better = 0, seeds = 0;
    for (int i = 0; i < size * RUNS; i++) {
        struct comparison comparison;
        struct error error;
        assert_true(comparison_start(&comparison, &run.tournament, &error));
        while (!comparison_verdict(&comparison))
            play_seed(&run, &comparison);
        better += sequential_status(comparison.test).verdict == TEST_H1;
        seeds += (double)comparison.count;
        comparison_close(&comparison);
    }
    finish(&run);
    *mean_seeds = seeds / (size * RUNS);
    return better / (size * RUNS);
}

/* How far above 5% a rate may be: one point, or three standard errors of a small simulation. */
static double most_errors(size_t runs)
{
    return 0.05 + fmax(0.01, 3 * sqrt(0.05 * 0.95 / (double)runs));
}

TEST(verdicts_keep_their_error_rates)
{
    double false_better = 0, missed = 0;
    for (const struct world *world = worlds; world < worlds + COUNT(worlds); world++) {
        double seeds[2];
        double equal = simulate(world, 0, &seeds[0]),
               ahead = simulate(world, MARGIN_ELO, &seeds[1]);
        print_message("%-28s better in %5.2f%% when equal and %6.2f%% at the margin, of %d runs; "
                      "%.0f and %.0f seeds\n",
                      world->name, 100 * equal, 100 * ahead, size * RUNS, seeds[0], seeds[1]);
        assert_true(fmax(equal, 1 - ahead) <= most_errors(size * RUNS));
        false_better += equal;
        missed += 1 - ahead;
    }
    size_t count = COUNT(worlds);
    assert_true(fmax(false_better, missed) / count <= most_errors(count * size * RUNS));
}

TEST(a_large_gain_is_found_early)
{
    for (const struct world *world = worlds; world < worlds + COUNT(worlds); world++) {
        double seeds, better = simulate(world, 400, &seeds);
        print_message("%-28s +400 Elo takes %.0f seeds\n", world->name, seeds);
        assert_true(better == 1 && seeds < 60);
    }
}

TEST(intervals_hold_the_true_gain)
{
    const double gain = 60;
    for (const struct world *world = worlds; world < worlds + COUNT(worlds); world++) {
        struct simulation run = start(world, gain);
        json_set_number(run.tournament.test, "alpha", 1e-200); /* so that it never stops */
        json_set_number(run.tournament.test, "beta", 1e-200);
        int runs = 2 * size * RUNS, misses = 0;
        for (int i = 0; i < runs; i++) {
            struct comparison comparison;
            struct error error;
            assert_true(comparison_start(&comparison, &run.tournament, &error));
            while (comparison.count < COVERAGE_SEEDS)
                play_seed(&run, &comparison);
            struct estimate elo = sequential_estimate(comparison.test);
            misses += elo.low > gain || elo.high < gain;
            comparison_close(&comparison);
        }
        print_message("%-28s %.1f%% of %d intervals hold it\n", world->name,
                      100 - 100.0 * misses / runs, runs);
        assert_true(misses <= runs * most_errors(runs));
        finish(&run);
    }
}

TEST(hopeless_opponents_end_it_undecided)
{
    struct world world = {"", 2, 2, {-9000, 9000}, false};
    struct simulation run = start(&world, 0);
    struct comparison comparison;
    struct error error;
    assert_true(comparison_start(&comparison, &run.tournament, &error));
    while (!comparison_verdict(&comparison))
        play_seed(&run, &comparison);
    assert_int_equal(sequential_status(comparison.test).verdict, TEST_UNDECIDED_OPPONENTS);
    assert_int_equal(comparison.count, 100);
    comparison_close(&comparison);
    finish(&run);
}

static void check_balance(int seats, size_t opponents)
{
    struct tournament tournament = describe(seats, opponents, false);
    struct round_plan plan = comparison_plan(&tournament);
    assert_int_equal(plan.count, comparison_games_per_seed(&tournament));
    int games[COMPARED_SIDES + MOST_OPPONENTS][GAME_MAX_SEATS] = {{0}};
    for (size_t i = 0; i < plan.count; i++) {
        for (int seat = 0; seat < seats; seat++)
            games[plan.lineups[i].version_ids[seat] - 1][seat]++;
        for (size_t j = 0; j < i; j++)
            assert_memory_not_equal(&plan.lineups[i], &plan.lineups[j], sizeof *plan.lineups);
    }
    for (size_t bot = 0; bot < tournament.entrant_count; bot++)
        for (int seat = 0; seat < seats; seat++)
            assert_int_equal(games[bot][seat], games[bot < COMPARED_SIDES ? 0 : COMPARED_SIDES][0]);
    free(plan.lineups);
    tournament_free(&tournament);
}

TEST(every_bot_has_every_seat_equally_often)
{
    for (int seats = 2; seats <= GAME_MAX_SEATS; seats++)
        for (size_t opponents = 0; opponents <= MOST_OPPONENTS; opponents++)
            check_balance(seats, opponents);
}

/* The lead on one seed of a solo game in which the lowest score is best. */
static double solo_lead(int64_t ours, bool our_fault, int64_t theirs, bool their_fault)
{
    struct tournament tournament = describe(1, 0, false);
    struct seated_game games[] = {{1, {{1, ours, 1, our_fault}}},
                                  {2, {{2, theirs, 1, their_fault}}}};
    struct comparison comparison;
    struct error error;
    assert_true(comparison_start(&comparison, &tournament, &error));
    assert_true(comparison_add_seed(&comparison, &(struct seated_games){games, COUNT(games)}));
    double lead = comparison.seeds[0].result.lead;
    comparison_close(&comparison);
    tournament_free(&tournament);
    return lead;
}

TEST(a_lower_cost_is_a_gain_unless_a_fault_cut_the_game_short)
{
    assert_near(solo_lead(80, false, 100, false), 20, 0);
    assert_near(solo_lead(-80, false, -100, false), -20, 0);
    assert_near(solo_lead(3, true, 100, false), -100, 0);
    assert_near(solo_lead(900, true, 100, false), -800, 0);
    assert_near(solo_lead(0, false, -1, true), 1, 0);
    assert_near(solo_lead(3, true, 100, true), 0, 0);
}

int main(int argc, char **argv)
{
    size = argc > 1 ? MAX(1, (int)strtol(argv[1], NULL, 10)) : 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(verdicts_keep_their_error_rates),
        cmocka_unit_test(a_large_gain_is_found_early),
        cmocka_unit_test(intervals_hold_the_true_gain),
        cmocka_unit_test(hopeless_opponents_end_it_undecided),
        cmocka_unit_test(every_bot_has_every_seat_equally_often),
        cmocka_unit_test(a_lower_cost_is_a_gain_unless_a_fault_cut_the_game_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
