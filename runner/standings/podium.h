/* A podium: everyone in the first three ranks, for the template parts/podium. It is these members
 * of a page:
 *
 *   podium              [{rank, score, score_from, name}]
 *   podium_steps        by rank: [{rank, score, score_from, names, more, has_long_word}]
 *   podium_is_crowded   whether the names are too many or too long to stand side by side
 *
 * `more` counts the names that a screen has no room for. */
#ifndef RUNNER_STANDINGS_PODIUM_H
#define RUNNER_STANDINGS_PODIUM_H

#include "base/json.h"

enum { PODIUM_RANKS = 3 };

struct podium_place {
    int64_t rank;
    const char *name;
    double score;
    const char *score_from; /* may be NULL */
};

void podium_start(cJSON *page);
/* Call it in the order of the ranks. Returns the step. */
cJSON *podium_add(cJSON *page, struct podium_place place) NEVER_NULL;

#endif
