#include "tests/support/numbers.h"

#include "base/alloc.h"
#include "base/stats/elo.h"
#include "tests/support/unit.h"

#include <sensei/bot.h>

void check_near(const char *name, double actual, double expected, double tolerance)
{
    if (isnan(expected) ? !isnan(actual) : !(fabs(actual - expected) <= tolerance))
        fail_msg("%s is %.12g, not %.12g within %g", name, actual, expected, tolerance);
}

double draw_uniform(uint64_t *dice)
{
    return ((sensei_roll(dice) >> 12) + 0.5) * 0x1p-52;
}

double draw_normal(uint64_t *dice)
{
    double radius = sqrt(-2 * log(draw_uniform(dice)));
    return radius * cos(2 * M_PI * draw_uniform(dice));
}

double *draw_points(uint64_t *dice, const double *elos, size_t bots, long games)
{
    double *points = alloc_zeroed(bots * bots, sizeof *points);
    for (long game = 0; game < games; game++) {
        size_t first = sensei_roll(dice) % bots;
        size_t second = (first + 1 + sensei_roll(dice) % (bots - 1)) % bots;
        bool first_wins = draw_uniform(dice) < elo_to_score(elos[first] - elos[second]);
        points[first_wins ? first * bots + second : second * bots + first]++;
    }
    return points;
}

struct bradley_terry fit_table(const double *points, const double *lead_squares, size_t count)
{
    struct rivalries rivalries = {.bots = count};
    for (size_t i = 0; i < count; i++)
        for (size_t j = i + 1; j < count; j++)
            if (points[i * count + j] + points[j * count + i] > 0)
                rivalries_add(&rivalries, i, j, points[i * count + j], points[j * count + i],
                              lead_squares ? lead_squares[i * count + j] : 0);
    struct bradley_terry fit = bradley_terry_fit(&rivalries, lead_squares, NULL);
    rivalries_free(&rivalries);
    return fit;
}

void tally_placings(struct placed_games games, struct rivalries *rivalries)
{
    for (size_t at = 0; at < games.count; at++) {
        const struct placing *seats = games.items[at].placings;
        const struct placing *end = seats + games.items[at].seats;
        for (const struct placing *own = seats; own < end; own++)
            for (const struct placing *other = seats; other < end; other++) {
                double taken = (own->rank < other->rank) + (own->rank == other->rank) / 2.0;
                if (own->bot < other->bot)
                    rivalries_add(rivalries, own->bot, other->bot, taken, 1 - taken, 0);
            }
    }
}
