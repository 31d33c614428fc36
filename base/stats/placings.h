/* Ratings in Elo from games of more than two seats. Every two seats of different bots count as a
 * duel, which the better rank wins. */
#ifndef BASE_STATS_PLACINGS_H
#define BASE_STATS_PLACINGS_H

#include "base/stats/bradley_terry.h"

enum { PLACINGS_MAX_SEATS = 8 };

struct placed_game {
    /* Games with one number may depend on each other in any way, and must be listed together. */
    int64_t batch;
    int seats;
    struct placing {
        uint16_t bot, rank;
    } placings[PLACINGS_MAX_SEATS];
};

struct placed_games {
    struct placed_game *items;
    size_t count;
};

/* Adds to two tables of `bots` by `bots`: to `points` as bradley_terry_fit takes them, and to
 * `meetings` the number of batches in which two bots met. */
void placings_tally(struct placed_games games, size_t bots, double *points, double *meetings);
/* The intervals take a batch as one observation, so a bot with only one has none. */
struct bradley_terry placings_fit(struct placed_games games, const double *points, size_t bots);

#endif
