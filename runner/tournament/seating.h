/* Divides bots among tables. A table is the bots of one game, in an order that its other games
 * rotate. */
#ifndef RUNNER_TOURNAMENT_SEATING_H
#define RUNNER_TOURNAMENT_SEATING_H

#include "runner/tournament/round_plan.h"

struct tables {
    struct lineup *items; /* for the caller to free */
    size_t count;
};

void tables_add(struct tables *tables, struct lineup table);

/* Tables of `size`, from 2, at which every bot sits equally often. No two have the same bots.
 *
 * They are all possible tables while those are few. Otherwise they are as many as the bots, with
 * pairs meeting as evenly as may be, and another order of the bots gives another sample. If the
 * bots are too few for a table, they take further seats in turn. */
struct tables seating_tables(const int64_t *version_ids, size_t count, int size);

#endif
