/* What each two bots have taken from each other. Bots are numbered from 0. */
#ifndef BASE_STATS_RIVALRIES_H
#define BASE_STATS_RIVALRIES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* All games between two bots, from the side of `first`, which has the lower number. */
struct rivalry {
    uint32_t first, second;
    double taken, given; /* points: 1 for a win, a half for a draw */
    /* If the games were played in pairs, one from each seat: the sum over the pairs of (games won -
     * games lost) squared. */
    double lead_squares;
};

/* Start with `{.bots = N}`. */
struct rivalries {
    size_t bots, count;
    struct rivalry *items;
    uint32_t *slots; /* a hash table of places in `items`, counted from 1 */
    size_t slot_count;
};

/* Adds to the rivalry of two different bots, in either order. Returns its place in `items`. */
size_t rivalries_add(struct rivalries *rivalries, size_t bot, size_t other, double taken,
                     double given, double lead_squares);
/* NULL if nothing was added for them. */
const struct rivalry *rivalries_find(const struct rivalries *rivalries, size_t bot, size_t other);
void rivalries_free(struct rivalries *rivalries);

static inline bool rivalry_is_played(const struct rivalry *rivalry)
{
    return rivalry->taken + rivalry->given > 0;
}

#endif
