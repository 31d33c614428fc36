/* The table of how each kind of tournament is rated. For this folder only. */
#ifndef RUNNER_STANDINGS_RATERS_H
#define RUNNER_STANDINGS_RATERS_H

#include "runner/standings/standings.h"

/* Standings while they are worked out. */
struct rating_run {
    struct db *db; /* in a transaction */
    struct standings *standings;
};

struct rater {
    bool uses_analysis;
    /* Sets what orders the bots, and adds the kind's own keys to their rows. A failure to read is
     * left for db_end to report. */
    void (*rate)(struct rating_run *run);
    /* Whether the games cannot tell two ranked neighbours apart. May be NULL. */
    bool (*are_close)(const struct standing *above, const struct standing *below);
};

enum standings_kind rater_kind_of(const struct tournament *tournament);
const struct rater *rater_of(const struct standings *standings);
/* NULL for a version that is not among the bots, which must still be in the order of their ids. */
struct standing *rater_find_bot(const struct standings *standings, int64_t version_id);

#endif
