/* Whether the ratings of a referee's leagues keep their error rates. Invented games go through the
 * real schedule, database and standings. An argument sets the number of leagues of each kind. */
#include "base/stats/elo.h"
#include "base/text.h"
#include "runner/standings/standings.h"
#include "tests/support/invented_games.h"
#include "tests/support/invented_league.h"
#include "tests/support/numbers.h"
#include "tests/support/unit.h"

#include <err.h>

static int64_t runs = 8;

/* What a bot's luck in a game comes from. None changes its chance to finish ahead of another. */
enum luck {
    LUCK_OF_GAME,
    LUCK_OF_SEAT, /* on four seeds in five, each seat has the same luck in all games */
    LUCK_OF_SEED, /* a bot has the same luck in all of a seed's games */
    LUCK_KINDS,
};

struct design {
    const char *format;
    int seats, bots;
    int64_t seeds;
    double elo_gap; /* from one bot to the next */
    bool ignores_seed;
};

struct world {
    struct design design;
    enum luck luck;
    uint64_t dice, salt;
};

struct rates {
    double intervals, covering, neighbours, told_apart;
};

static double true_elo(const struct world *world, int64_t version_id)
{
    return ((double)version_id - (world->design.bots + 1) / 2.0) * world->design.elo_gap;
}

static double fixed_uniform(uint64_t seed, int64_t index)
{
    seed += (uint64_t)index * UINT64_C(0xD1B54A32D192ED03);
    return draw_uniform(&seed);
}

/* With Gumbel noise on the strengths, every two seats follow the Bradley-Terry model exactly. */
static void decide(void *context, struct game_record *record, uint64_t seed)
{
    struct world *world = context;
    seed ^= world->salt;
    for (int seat = 0; seat < record->seats; seat++) {
        struct seat_record *player = &record->players[seat];
        double luck = draw_uniform(&world->dice);
        if (world->luck == LUCK_OF_SEAT && fixed_uniform(seed, -1) < 0.8)
            luck = fixed_uniform(seed, seat);
        if (world->luck == LUCK_OF_SEED)
            luck = fixed_uniform(seed, player->version_id);
        player->score = llround(
            1e9 * (true_elo(world, player->version_id) / ELO_PER_LOG_ODDS - log(-log(luck))));
    }
}

static void play_league(struct world *world, struct rates *rates)
{
    struct design design = world->design;
    struct invented_league league =
        league_invent((struct referee_traits){.ignores_seed = design.ignores_seed}, design.seats,
                      design.format, design.bots, design.seeds);
    league.decide = decide;
    league.context = world;
    world->salt = (uint64_t)(draw_uniform(&world->dice) * 0x1p63);
    league_play(&league);
    struct error error;
    struct standings standings;
    must(standings_load(league.db, &league.tournament, false, &standings, &error), &error);
    for (size_t i = 0; i < standings.count; i++) {
        const struct standing *bot = &standings.bots[i];
        double truth = true_elo(world, bot->version_id);
        assert_false(isnan(bot->rating.low));
        rates->intervals++;
        rates->covering += bot->rating.low < truth && truth < bot->rating.high;
        rates->neighbours += i + 1 < standings.count;
        rates->told_apart += i + 1 < standings.count && !bot->close_to_next;
    }
    standings_free(&standings);
    league_free(&league);
}

static struct rates simulate(struct design design, enum luck luck)
{
    struct world world = {design, luck, .dice = 1};
    struct rates rates = {0};
    for (int64_t run = 0; run < runs; run++)
        play_league(&world, &rates);
    return rates;
}

/* A league's intervals may fail together, so the allowance for chance goes by the leagues. */
static void assert_rare(double errors, double trials, int64_t leagues)
{
    assert_true(errors / trials < 0.05 + 2 * sqrt(0.05 * 0.95 / (double)leagues));
}

TEST(intervals_cover_the_true_ratings)
{
    static const char *const lucks[] = {"game", "seat", "seed"};
    static const struct design designs[] = {
        {"round-robin", 3, 3, 30, 30, false},  {"round-robin", 3, 2, 10, 30, false},
        {"round-robin", 4, 4, 10, 150, false}, {"round-robin", 4, 8, 4, 30, false},
        {"round-robin", 8, 8, 10, 30, false},  {"gauntlet", 4, 5, 10, 30, false},
        {"round-robin", 8, 8, 1, 30, true},    {"round-robin", 4, 8, 2, 30, true},
        {"round-robin", 2, 4, 10, 30, true},
    };
    struct rates all = {0};
    int64_t leagues = 0;
    for (const struct design *design = designs; design < designs + COUNT(designs); design++) {
        for (int luck = 0; luck < (design->ignores_seed ? 1 : LUCK_KINDS); luck++) {
            struct rates rates = simulate(*design, luck);
            print_message("%s, %d seats, %d bots, %d seeds%s, luck of the %s: %.1f%%\n",
                          design->format, design->seats, design->bots, (int)design->seeds,
                          design->ignores_seed ? " ignored" : "", lucks[luck],
                          100 * rates.covering / rates.intervals);
            assert_rare(rates.intervals - rates.covering, rates.intervals, runs);
            all.intervals += rates.intervals;
            all.covering += rates.covering;
            leagues += runs;
        }
    }
    assert_rare(all.intervals - all.covering, all.intervals, leagues);
    assert_true(all.covering / all.intervals < 0.99);
}

/* Of two bots, since among more the neighbours are closer than a pair chosen beforehand. */
TEST(equal_bots_are_rarely_told_apart)
{
    static const struct design designs[] = {{"round-robin", 3, 2, 10, 0, false},
                                            {"round-robin", 8, 2, 10, 0, false},
                                            {"round-robin", 4, 2, 10, 0, true}};
    for (const struct design *design = designs; design < designs + COUNT(designs); design++) {
        struct rates rates = simulate(*design, design->ignores_seed ? LUCK_OF_GAME : LUCK_OF_SEED);
        print_message("%d seats%s: %.1f%%\n", design->seats,
                      design->ignores_seed ? ", seeds ignored" : "",
                      100 * rates.told_apart / rates.neighbours);
        assert_rare(rates.told_apart, rates.neighbours, runs);
    }
}

TEST(unequal_bots_are_told_apart)
{
    struct rates rates =
        simulate((struct design){"round-robin", 3, 3, 30, 150, false}, LUCK_OF_GAME);
    assert_true(rates.told_apart / rates.neighbours > 0.8);
}

int main(int argc, char **argv)
{
    if (argc > 1 && (!text_to_integer(argv[1], &runs) || runs < 1))
        errx(2, "usage: placings_simulation_test [LEAGUES]");
    json_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(intervals_cover_the_true_ratings),
        cmocka_unit_test(equal_bots_are_rarely_told_apart),
        cmocka_unit_test(unequal_bots_are_told_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
