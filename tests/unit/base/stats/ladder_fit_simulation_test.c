/* How often a ladder's intervals hold the true ratings. An argument sets the number of ladders of
 * each kind. */
#include "base/alloc.h"
#include "base/stats/elo.h"
#include "base/stats/strengths.h"
#include "base/text.h"
#include "tests/support/numbers.h"
#include "tests/support/unit.h"

#include <err.h>
#include <stdlib.h>

enum { PLAYING = 12, VERSIONS = 60, SEATS_AN_ENTRY = 60, LATEST_SHARE = 20 };

static int64_t ladders = 8;

struct played_ladder {
    double elos[VERSIONS];
    enum bot_role roles[VERSIONS];
    struct rivalries rivalries;
    struct placed_games games;
};

/* Gumbel's noise gives any two seats the odds of the Elo scale. */
static void draw_ranks(uint64_t *dice, const double *elos, struct placed_game *game)
{
    double scores[PLACINGS_MAX_SEATS];
    for (int i = 0; i < game->seats; i++)
        scores[i] = elos[game->placings[i].bot] - ELO_PER_LOG_ODDS * log(-log(draw_uniform(dice)));
    for (int i = 0; i < game->seats; i++) {
        game->placings[i].rank = 1;
        for (int j = 0; j < game->seats; j++)
            game->placings[i].rank += scores[j] > scores[i];
    }
}

/* It seats a random choice of `playing`, which it shuffles. */
static void play_batch(struct played_ladder *ladder, uint64_t *dice, uint32_t *playing, int seats,
                       bool luck_lasts)
{
    struct placed_games *games = &ladder->games;
    struct placed_game game = {.batch = (int64_t)games->count, .seats = seats};
    for (int i = 0; i < seats; i++) {
        int chosen = i + (int)(draw_uniform(dice) * (PLAYING - i));
        game.placings[i].bot = playing[chosen];
        playing[chosen] = playing[i];
        playing[i] = game.placings[i].bot;
    }
    int lead = 0;
    for (int rotation = 0; rotation < seats; rotation++) {
        if (rotation == 0 || !luck_lasts)
            draw_ranks(dice, ladder->elos, &game);
        lead += game.placings[1].rank - game.placings[0].rank;
        games->items = alloc_grow(games->items, games->count, sizeof game);
        games->items[games->count++] = game;
    }
    if (seats == 2)
        rivalries_add(&ladder->rivalries, playing[0], playing[1], 0, 0, lead * lead);
}

/* Each new version replaces a random one, and is a little better on average. */
static struct played_ladder play_ladder(uint64_t *dice, int seats, bool luck_lasts)
{
    struct played_ladder ladder = {.rivalries.bots = VERSIONS};
    uint32_t playing[PLAYING];
    for (uint32_t bot = 0; bot < PLAYING; bot++) {
        playing[bot] = bot;
        ladder.elos[bot] = 150 * draw_normal(dice);
    }
    for (uint32_t next = PLAYING; next <= VERSIONS; next++) {
        for (int i = 0; i < SEATS_AN_ENTRY * (next < VERSIONS ? 1 : 4) / seats; i++)
            play_batch(&ladder, dice, playing, seats, luck_lasts);
        if (next == VERSIONS)
            break;
        ladder.elos[next] = ladder.elos[playing[0]] + 15 + 50 * draw_normal(dice);
        ladder.roles[playing[0]] = ROLE_RETIRED;
        playing[0] = next;
    }
    tally_placings(ladder.games, &ladder.rivalries);
    return ladder;
}

/* With more than two seats, the spread is measured on the latest twentieth of the games. */
static struct bradley_terry fit_ladder(struct played_ladder *ladder)
{
    size_t seats = (size_t)ladder->games.items->seats, count = ladder->games.count;
    if (seats == 2)
        return bradley_terry_fit(&ladder->rivalries, true, ladder->roles);
    size_t latest = count / seats / LATEST_SHARE * seats;
    return placings_fit((struct placed_games){ladder->games.items + count - latest, latest},
                        &ladder->rivalries, ladder->roles);
}

static void ladder_free(struct played_ladder *ladder)
{
    rivalries_free(&ladder->rivalries);
    free(ladder->games.items);
}

/* `covered` has the playing versions and then the retired. */
static void count_covered(struct played_ladder *ladder, struct moments covered[2])
{
    struct bradley_terry fit = fit_ladder(ladder);
    struct moments average = {0};
    for (size_t i = 0; i < VERSIONS; i++)
        if (fit.bots[i].in_average)
            moments_add(&average, ladder->elos[i]);
    for (size_t i = 0; i < VERSIONS; i++) {
        double truth = ladder->elos[i] - average.mean;
        moments_add(&covered[ladder->roles[i] == ROLE_RETIRED],
                    fit.bots[i].elo.low < truth && truth < fit.bots[i].elo.high);
    }
    bradley_terry_free(&fit);
}

TEST(intervals_cover_the_true_ratings)
{
    uint64_t dice = 1;
    struct moments all[2] = {0};
    for (int seats = 2; seats <= PLACINGS_MAX_SEATS; seats *= 2) {
        for (int luck_lasts = 0; luck_lasts < 2; luck_lasts++) {
            struct moments covered[2] = {0};
            for (int64_t run = 0; run < ladders; run++) {
                struct played_ladder ladder = play_ladder(&dice, seats, luck_lasts);
                count_covered(&ladder, covered);
                ladder_free(&ladder);
            }
            print_message("%d seats, luck of the %s: playing %.1f%%, retired %.1f%%\n", seats,
                          luck_lasts ? "seed" : "game", 100 * covered[0].mean,
                          100 * covered[1].mean);
            for (int i = 0; i < 2; i++) {
                assert_true(covered[i].mean > 0.95 - 0.2 / sqrt((double)ladders));
                moments_add(&all[i], covered[i].mean);
            }
        }
    }
    assert_near(all[0].mean, 0.96, 0.025);
    assert_near(all[1].mean, 0.96, 0.025);
}

/* A provisional version is outside the average too, but gets the exact interval. */
TEST(a_retired_version_gets_nearly_its_exact_interval)
{
    uint64_t dice = 2;
    for (int seats = 2; seats <= 4; seats += 2) {
        struct played_ladder ladder = play_ladder(&dice, seats, true);
        struct bradley_terry cheap = fit_ladder(&ladder);
        for (size_t i = 0; i < VERSIONS; i++)
            if (ladder.roles[i] == ROLE_RETIRED)
                ladder.roles[i] = ROLE_PROVISIONAL;
        struct bradley_terry exact = fit_ladder(&ladder);
        assert_int_equal(cheap.columns, PLAYING);
        for (size_t i = 0; i < VERSIONS; i++) {
            struct estimate got = cheap.bots[i].elo, wanted = exact.bots[i].elo;
            assert_near(got.value, wanted.value, 0);
            assert_near((got.high - got.low) / (wanted.high - wanted.low), 1,
                        cheap.bots[i].column == SIZE_MAX ? 0.15 : 1e-9);
        }
        bradley_terry_free(&cheap);
        bradley_terry_free(&exact);
        ladder_free(&ladder);
    }
}

TEST(the_only_version_that_plays_has_an_interval)
{
    struct rivalries rivalries = {.bots = 3};
    rivalries_add(&rivalries, 0, 1, 30, 20, 40);
    rivalries_add(&rivalries, 2, 1, 10, 20, 40);
    struct bradley_terry tournament = bradley_terry_fit(&rivalries, true, NULL);
    struct bradley_terry ladder = bradley_terry_fit(
        &rivalries, true, (enum bot_role[]){ROLE_RETIRED, ROLE_RETIRED, ROLE_PLACED});
    assert_near(ladder.bots[2].elo.high, tournament.bots[2].elo.high, 1e-9);
    assert_false(bradley_terry_told_apart(&ladder, 0, 2));
    bradley_terry_free(&tournament);
    bradley_terry_free(&ladder);
    rivalries_free(&rivalries);
}

TEST(the_factor_grows_with_the_versions_that_play_at_once)
{
    uint64_t dice = 3;
    struct played_ladder ladder = play_ladder(&dice, 2, false);
    struct strengths strengths = strengths_fit(&ladder.rivalries);
    assert_in_range(strengths.curvature.cell_count, VERSIONS, VERSIONS * (PLAYING + 2));
    strengths_free(&strengths);
    ladder_free(&ladder);
}

int main(int argc, char **argv)
{
    if (argc > 1 && (!text_to_integer(argv[1], &ladders) || ladders < 1))
        errx(2, "usage: ladder_fit_simulation_test [LADDERS]");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(intervals_cover_the_true_ratings),
        cmocka_unit_test(a_retired_version_gets_nearly_its_exact_interval),
        cmocka_unit_test(the_only_version_that_plays_has_an_interval),
        cmocka_unit_test(the_factor_grows_with_the_versions_that_play_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
