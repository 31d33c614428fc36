#include "base/stats/rivalries.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <sys/param.h>

enum { FIRST_SLOTS = 64 };

/* The slot that holds them, or else the empty one where they belong. */
static uint32_t *find_slot(const struct rivalries *rivalries, size_t first, size_t second)
{
    uint64_t hash = (first * rivalries->bots + second) * UINT64_C(0x9e3779b97f4a7c15) >> 32;
    for (;; hash++) {
        uint32_t *slot = &rivalries->slots[hash & (rivalries->slot_count - 1)];
        if (*slot == 0
            || (rivalries->items[*slot - 1].first == first
                && rivalries->items[*slot - 1].second == second))
            return slot;
    }
}

static void double_slots(struct rivalries *rivalries)
{
    free(rivalries->slots);
    rivalries->slot_count = MAX(2 * rivalries->slot_count, FIRST_SLOTS);
    rivalries->slots = alloc_zeroed(rivalries->slot_count, sizeof *rivalries->slots);
    for (size_t at = 0; at < rivalries->count; at++)
        *find_slot(rivalries, rivalries->items[at].first, rivalries->items[at].second) =
            (uint32_t)at + 1;
}

size_t rivalries_add(struct rivalries *rivalries, size_t bot, size_t other, double taken,
                     double given, double lead_squares)
{
    if (2 * rivalries->count >= rivalries->slot_count)
        double_slots(rivalries);
    uint32_t first = (uint32_t)MIN(bot, other), second = (uint32_t)MAX(bot, other);
    uint32_t *slot = find_slot(rivalries, first, second);
    if (*slot == 0) {
        rivalries->items = alloc_grow(rivalries->items, rivalries->count, sizeof *rivalries->items);
        rivalries->items[rivalries->count++] = (struct rivalry){.first = first, .second = second};
        *slot = (uint32_t)rivalries->count;
    }
    struct rivalry *rivalry = &rivalries->items[*slot - 1];
    rivalry->taken += bot == first ? taken : given;
    rivalry->given += bot == first ? given : taken;
    rivalry->lead_squares += lead_squares;
    return *slot - 1;
}

const struct rivalry *rivalries_find(const struct rivalries *rivalries, size_t bot, size_t other)
{
    uint32_t place = rivalries->count ? *find_slot(rivalries, MIN(bot, other), MAX(bot, other)) : 0;
    return place ? &rivalries->items[place - 1] : NULL;
}

void rivalries_free(struct rivalries *rivalries)
{
    free(rivalries->items);
    free(rivalries->slots);
    *rivalries = (struct rivalries){0};
}
