/* How often a weak spot is reported where there is none, and where there is one, in stored leagues.
 * An argument gives the number of leagues for each case. */
#include "base/text.h"
#include "runner/standings/weak_spots.h"
#include "tests/support/invented_league.h"
#include "tests/support/numbers.h"
#include "tests/support/unit.h"

#include <err.h>
#include <stdio.h>

static int64_t runs = 10;

struct world {
    const char *title;
    int seats, bots, seeds;
    bool prints_its_rank; /* which is a result of losing */
    double handicap;      /* of the first bot where `hp` is under 50, in deviations of the noise */
    uint64_t dice, maps;
};

static double draw_for_map(const struct world *world, uint64_t seed, uint64_t purpose)
{
    uint64_t dice = (seed ^ world->maps) + 1000 * purpose;
    return draw_uniform(&dice);
}

static cJSON *describe_map(const struct world *world, uint64_t seed)
{
    static const char *const kinds[] = {"plain", "forest", "desert", "sea"};
    cJSON *map = cJSON_CreateObject();
    json_set_number(map, "hp", 25 + 5 * floor(16 * draw_for_map(world, seed, 1)));
    json_set_number(map, "gold", floor(6000 * draw_for_map(world, seed, 2)));
    json_set_text(map, "kind", kinds[(int)(4 * draw_for_map(world, seed, 3))]);
    return map;
}

/* Each bot likes some maps for reasons that no attribute shows, and now and then it crashes. */
static void decide(void *context, struct game_record *record, uint64_t seed)
{
    struct world *world = context;
    record->attributes = describe_map(world, seed);
    for (int seat = 0; seat < record->seats; seat++) {
        struct seat_record *player = &record->players[seat];
        bool is_weak = player->version_id == 1 && json_number(record->attributes, "hp") < 50;
        double liking = 2 * draw_for_map(world, seed, 10 + (uint64_t)player->version_id);
        double merit = liking + draw_normal(&world->dice) - world->handicap * is_weak;
        player->score = draw_uniform(&world->dice) < 0.03 ? 0 : llround(1000 * (20 + merit));
        player->printed = cJSON_CreateObject();
        json_set_number(player->printed, "noise", draw_normal(&world->dice));
        json_set_number(player->printed, "seen", floor(3 * draw_for_map(world, seed, 4)));
    }
    game_record_rank(record, false);
    for (int seat = 0; world->prints_its_rank && seat < record->seats; seat++)
        json_set_number(record->players[seat].printed, "rank", record->players[seat].rank);
}

/* The shares of leagues with any finding, with a low `hp` as one, and with a caution on `rank`. */
struct finding_rates {
    double any, planted, cautioned;
};

static struct finding_rates simulate(struct world world)
{
    struct finding_rates rates = {0};
    for (int64_t run = 1; run <= runs; run++) {
        world.maps = world.dice = (uint64_t)run << 32;
        struct invented_league league =
            league_invent((struct referee_traits){0}, world.seats,
                          world.seats == 1 ? "all" : "round-robin", world.bots, world.seeds);
        league.decide = decide;
        league.context = &world;
        league_play(&league);
        cJSON *spot, *spots = weak_spots_of_version(league.db, &league.tournament, 1);
        rates.any += spots->child ? 1 / (double)runs : 0;
        cJSON_ArrayForEach (spot, spots) {
            const char *name = json_text(spot, "attribute");
            if (text_equal(name, "hp") && json_number(spot, "from") < 50
                && json_number(spot, "to") < 70)
                rates.planted += 1 / (double)runs;
            if (text_equal(name, "rank") && *json_text(spot, "caution"))
                rates.cautioned += 1 / (double)runs;
        }
        cJSON_Delete(spots);
        league_free(&league);
    }
    printf("%s: any finding %.1f%%, the planted one %.1f%%\n", world.title, 100 * rates.any,
           100 * rates.planted);
    return rates;
}

/* Three standard errors of a rate near that. */
static double leeway(double rate)
{
    return 3 * sqrt(rate * (1 - rate) / (double)runs);
}

TEST(without_an_effect_it_rarely_speaks)
{
    static const struct world worlds[] = {
        {"solo, 200 seeds", 1, 1, .seeds = 200},
        {"two duellists, 100 seeds", 2, 2, .seeds = 100},
        {"four duellists, 20 seeds", 2, 4, .seeds = 20},
        {"three seats, 30 seeds", 3, 3, .seeds = 30},
    };
    for (size_t i = 0; i < COUNT(worlds); i++)
        assert_true(simulate(worlds[i]).any <= 0.04 + leeway(0.04));
}

TEST(a_planted_weakness_is_found)
{
    static const struct world worlds[] = {
        {"solo, 200 seeds, weak", 1, 1, 200, .handicap = 1},
        {"two duellists, 200 seeds, weak", 2, 2, 200, .handicap = 1.5},
    };
    for (size_t i = 0; i < COUNT(worlds); i++)
        assert_true(simulate(worlds[i]).planted >= 0.9 - leeway(0.9));
}

TEST(a_result_of_losing_gets_a_caution_and_hides_no_weakness)
{
    struct finding_rates rates = simulate((struct world){"weak, and prints its rank", 2, 2, 200,
                                                         .handicap = 1.5, .prints_its_rank = true});
    assert_near(rates.cautioned, 1, 1e-9);
    assert_true(rates.planted >= 0.9 - leeway(0.9));
}

int main(int argc, char **argv)
{
    if (argc > 1 && (!text_to_integer(argv[1], &runs) || runs < 1))
        errx(2, "usage: weak_spots_simulation_test [LEAGUES]");
    json_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_an_effect_it_rarely_speaks),
        cmocka_unit_test(a_planted_weakness_is_found),
        cmocka_unit_test(a_result_of_losing_gets_a_caution_and_hides_no_weakness),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
