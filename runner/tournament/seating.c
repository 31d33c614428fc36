#include "runner/tournament/seating.h"

#include "base/alloc.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/param.h>

enum { FEW_TABLES = 20 };

void tables_add(struct tables *tables, struct lineup table)
{
    tables->items = alloc_grow(tables->items, tables->count, sizeof table);
    tables->items[tables->count++] = table;
}

static double count_subsets(size_t count, int size)
{
    double subsets = 1;
    for (int i = 0; i < size; i++)
        subsets = subsets * (double)(count - (size_t)i) / (i + 1);
    return subsets;
}

/* The bots at these places of a circle, once it has been turned by `turn`. */
static struct lineup table_at(const int64_t *ids, size_t count, const size_t *places, int size,
                              size_t turn)
{
    struct lineup table = {{0}};
    for (int seat = 0; seat < size; seat++)
        table.version_ids[seat] = ids[(places[seat] + turn) % count];
    return table;
}

/* Steps ascending places on to the next subset. False after the last. */
static bool next_subset(size_t *places, size_t count, int size)
{
    int last_movable = -1;
    for (int seat = 0; seat < size; seat++)
        if (places[seat] < count - (size_t)(size - seat))
            last_movable = seat;
    if (last_movable < 0)
        return false;
    places[last_movable]++;
    for (int seat = last_movable + 1; seat < size; seat++)
        places[seat] = places[seat - 1] + 1;
    return true;
}

/* Adds `change` to the meetings at each distance between `place` and the taken places. Returns by
 * how much that raises the sum of their squares. */
static int add_meetings(int *meetings, size_t count, const size_t *places, int taken, size_t place,
                        int change)
{
    int rise = 0;
    for (int i = 0; i < taken; i++) {
        size_t forth = (place + count - places[i]) % count;
        const size_t distances[] = {forth, count - forth};
        for (size_t j = 0; j < COUNT(distances); j++) {
            rise += 2 * change * meetings[distances[j]] + 1;
            meetings[distances[j]] += change;
        }
    }
    return rise;
}

static bool is_taken(const size_t *places, int taken, size_t place)
{
    for (int i = 0; i < taken; i++)
        if (places[i] == place)
            return true;
    return false;
}

/* As the circle turns, two bots meet once for each pair of places at their distance. So each place
 * is chosen to repeat the fewest distances. */
static void spread_places(size_t *places, size_t count, int size)
{
    int *meetings = alloc_zeroed(count, sizeof *meetings);
    for (int taken = 1; taken < size; taken++) {
        int least_rise = INT_MAX;
        for (size_t place = 1; place < count; place++) {
            if (is_taken(places, taken, place))
                continue;
            int rise = add_meetings(meetings, count, places, taken, place, 1);
            add_meetings(meetings, count, places, taken, place, -1);
            if (rise < least_rise) {
                least_rise = rise;
                places[taken] = place;
            }
        }
        add_meetings(meetings, count, places, taken, places[taken], 1);
    }
    free(meetings);
}

struct tables seating_tables(const int64_t *version_ids, size_t count, int size)
{
    struct tables tables = {0};
    if (count == 0)
        return tables;
    size_t places[GAME_MAX_SEATS] = {0, 1, 2, 3, 4, 5, 6, 7};
    bool are_enough = count >= (size_t)size;
    if (are_enough && count_subsets(count, size) <= (double)MAX(count, FEW_TABLES)) {
        do
            tables_add(&tables, table_at(version_ids, count, places, size, 0));
        while (next_subset(places, count, size));
        return tables;
    }
    if (are_enough)
        spread_places(places, count, size);
    /* If every bot has equally many seats at the table, turning the circle changes nothing. */
    size_t turns = (size_t)size % count == 0 ? 1 : count;
    for (size_t turn = 0; turn < turns; turn++)
        tables_add(&tables, table_at(version_ids, count, places, size, turn));
    return tables;
}
