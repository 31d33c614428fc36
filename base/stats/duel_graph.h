/* Which bots are linked by their games. Both functions return a number for each bot, which the
 * caller frees, and take time in proportion to the rivalries. */
#ifndef BASE_STATS_DUEL_GRAPH_H
#define BASE_STATS_DUEL_GRAPH_H

#include "base/stats/rivalries.h"

/* Two bots get the same number if they have met, directly or through others. It is the index of the
 * first of them. */
size_t *duel_graph_groups(const struct rivalries *rivalries);
/* Two bots get the same number, below their count, if each took points from the other, directly or
 * through others. These sets are the graph's strongly connected components. */
size_t *duel_graph_components(const struct rivalries *rivalries);

#endif
