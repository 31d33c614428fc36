/* The time to rate a field from its table of points, as a leaderboard does on each request. */
#include "alloc.h"
#include "bradley_terry.h"
#include "monotonic.h"
#include "numbers.h"

#include <stdio.h>
#include <stdlib.h>

enum { GAMES = 1000000, REPEATS = 10 };

static const struct field_shape {
    const char *key;
    size_t bots;
    double elo_deviation;
} shapes[] = {
    {"ratings_100_bots_ms", 100, 200},
    {"ratings_200_bots_ms", 200, 200},
    /* The stronger bot wins every game, which takes the solver longest. */
    {"ratings_200_bots_no_upsets_ms", 200, 1e9},
};

static double best_fit_ms(const double *points, size_t bots)
{
    double best_ms = INFINITY;
    for (int i = 0; i < REPEATS; i++) {
        int64_t start_ns = monotonic_ns();
        struct bradley_terry fit = bradley_terry_fit(points, bots);
        bradley_terry_free(&fit);
        best_ms = fmin(best_ms, (double)(monotonic_ns() - start_ns) / NS_PER_MS);
    }
    return best_ms;
}

static void measure(const struct field_shape *shape)
{
    uint64_t dice = 1;
    double *elos = alloc_zeroed(shape->bots, sizeof *elos);
    for (size_t i = 0; i < shape->bots; i++)
        elos[i] = shape->elo_deviation * draw_normal(&dice);
    double *points = draw_points(&dice, elos, shape->bots, GAMES);
    printf("%s\t%.2f\n", shape->key, best_fit_ms(points, shape->bots));
    free(points);
    free(elos);
}

int main(void)
{
    for (size_t i = 0; i < COUNT(shapes); i++)
        measure(&shapes[i]);
    return 0;
}
