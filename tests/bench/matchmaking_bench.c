/* How few games the ladder's matchmaker needs, whether the intervals still hold, and what choosing
 * costs. An argument sets another number of simulated ladders. */
#include "base/monotonic.h"
#include "base/text.h"
#include "tests/support/simulated_ladder.h"

#include <err.h>
#include <stdio.h>

enum { LADDERS = 1000, PLAYING = 200, TIMED_GAMES = 200000 };

/* The games are compared in the fields where the matchmaker reached the width before it rested. */
static void measure_newcomer(int64_t ladders)
{
    static const char *const names[PAIRING_RULES] = {"matched", "even", "all_even"};
    double games[PAIRING_RULES] = {0}, narrow = 0, covered = 0;
    for (uint64_t seed = 0; seed < (uint64_t)ladders; seed++) {
        struct newcomer_trial trial = simulate_newcomer(PAIR_BY_MATCHMAKER, seed);
        covered += trial.is_covered;
        if (!trial.is_narrow)
            continue;
        narrow++;
        games[PAIR_BY_MATCHMAKER] += (double)trial.games;
        for (enum pairing_rule rule = PAIR_NEWCOMER_EVENLY; rule < PAIRING_RULES; rule++)
            games[rule] += (double)simulate_newcomer(rule, seed).games;
    }
    for (enum pairing_rule rule = 0; rule < PAIRING_RULES; rule++)
        printf("newcomer_%s_games\t%.0f\n", names[rule], games[rule] / narrow);
    printf("newcomer_narrow_percent\t%.1f\n", 100 * narrow / (double)ladders);
    printf("newcomer_covered_percent\t%.1f\n", 100 * covered / (double)ladders);
}

static double covered_percent(const struct simulated_ladder *ladder)
{
    double covered = 0;
    for (size_t bot = 0; bot < ladder->count; bot++)
        covered += simulated_ladder_covers(ladder, bot);
    return 100 * covered / (double)ladder->count;
}

static void measure_rest(int seats, int64_t ladders)
{
    enum { BOTS = 30 };
    double games = 0, covered = 0;
    for (int64_t seed = 0; seed < ladders; seed++) {
        struct simulated_ladder ladder = simulated_ladder_create(seats, (uint64_t)seed);
        simulated_ladder_enter_field(&ladder, BOTS, seats == 1 ? 1 : 300);
        simulated_ladder_settle(&ladder);
        games += (double)ladder.played.count / (double)ladders;
        covered += covered_percent(&ladder) / (double)ladders;
        simulated_ladder_free(&ladder);
    }
    printf("rest_%d_seats_games\t%.0f\nrest_%d_seats_covered_percent\t%.1f\n", seats, games, seats,
           covered);
}

/* The slope of the ratings over the true strengths: above 1 if the gaps are overstated. */
static double stretch(const struct simulated_ladder *ladder)
{
    struct moments strengths = {0};
    for (size_t bot = 0; bot < ladder->count; bot++)
        moments_add(&strengths, ladder->bots[bot].strength);
    double products = 0, squares = 0;
    for (size_t bot = 0; bot < ladder->count; bot++) {
        double truth = ladder->bots[bot].strength - strengths.mean;
        products += truth * ladder->bots[bot].fitted.rating.value;
        squares += truth * truth;
    }
    return products / squares;
}

/* Duellists that all entered at once, when they have played about 100 games each. */
static void measure_young_field(size_t bots, int64_t ladders)
{
    struct moments covered = {0}, stretched = {0};
    for (int64_t seed = 0; seed < ladders; seed++) {
        struct simulated_ladder ladder = simulated_ladder_create(2, (uint64_t)seed);
        simulated_ladder_enter_field(&ladder, bots, 300);
        simulated_ladder_play(&ladder, bots * 100 / 2);
        moments_add(&covered, covered_percent(&ladder));
        moments_add(&stretched, stretch(&ladder));
        simulated_ladder_free(&ladder);
    }
    printf("young_%zu_covered_percent\t%.1f\nyoung_%zu_stretch\t%.3f\n", bots, covered.mean, bots,
           stretched.mean);
}

/* The time includes inventing the results. */
static double choosing_us_per_game(int seats)
{
    struct simulated_ladder ladder = simulated_ladder_create(seats, 1);
    simulated_ladder_enter_field(&ladder, PLAYING, seats == 1 ? 1 : 300);
    int64_t start_ns = thread_cpu_ns();
    while (ladder.played.count < TIMED_GAMES)
        simulated_ladder_step(&ladder, true);
    double game_us = (double)(thread_cpu_ns() - start_ns) / 1e3 / (double)ladder.played.count;
    simulated_ladder_free(&ladder);
    return game_us;
}

int main(int argc, char **argv)
{
    int64_t ladders = LADDERS;
    if (argc > 1 && (!text_to_integer(argv[1], &ladders) || ladders < 1))
        errx(2, "usage: matchmaking_bench [LADDERS]");
    measure_newcomer(ladders);
    measure_young_field(30, 1 + ladders / 5);
    measure_young_field(PLAYING, 1 + ladders / 25);
    measure_young_field(1000, 1 + ladders / 200);
    double worst_us = 0;
    for (int seats = 1; seats <= GAME_MAX_SEATS; seats *= 2) {
        measure_rest(seats, 1 + ladders / 10);
        worst_us = fmax(worst_us, choosing_us_per_game(seats));
    }
    printf("choosing_of_1ms_game_percent\t%.2f\n", 100 * worst_us / 1000);
    return 0;
}
