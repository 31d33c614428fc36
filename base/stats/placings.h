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
        uint32_t bot;
        uint16_t rank;
    } placings[PLACINGS_MAX_SEATS];
};

struct placed_games {
    struct placed_game *items;
    size_t count;
};

/* In how many batches two bots shared a game. It stops counting at `enough`. */
int64_t placings_count_meetings(struct placed_games games, size_t bot, size_t other,
                                int64_t enough);
/* As bradley_terry_fit, where `rivalries` has the duels of all games. The intervals take a batch as
 * one observation, so a bot with only one has none. `games` may be just the latest: the others are
 * then taken to vary as these do. Bots that share only a batch are added to `rivalries`, without
 * points. */
struct bradley_terry placings_fit(struct placed_games games, struct rivalries *rivalries,
                                  const enum bot_role *roles);

#endif
