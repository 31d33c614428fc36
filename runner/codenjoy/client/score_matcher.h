/* Keeps the latest scores from the screen socket until a board claims one. The two sockets race, so
 * a score is matched with its board by fingerprint. It is matched by time only if that server's
 * fingerprints have never agreed, or need not. */
#ifndef RUNNER_CODENJOY_CLIENT_SCORE_MATCHER_H
#define RUNNER_CODENJOY_CLIENT_SCORE_MATCHER_H

#include "runner/codenjoy/client/tracker.h"

enum { SCORE_MATCHER_KEPT = 16 };

/* Set the first member, and leave the rest zero. */
struct score_matcher {
    bool may_disagree; /* a screen may differ from its board, as if it shows the whole field */
    struct screen_score unclaimed[SCORE_MATCHER_KEPT]; /* oldest first */
    int count;
    uint64_t latest_fingerprint; /* of the latest claim, whose score may come too late */
    bool fingerprints_agree;
};

void score_matcher_add(struct score_matcher *matcher, struct screen_score screen);
bool score_matcher_has_fingerprint(const struct score_matcher *matcher, uint64_t fingerprint);
/* Whether score_matcher_claim would find a score. */
bool score_matcher_can_claim(const struct score_matcher *matcher, uint64_t fingerprint);
/* For the board that came at `at_ns`. `next_at_ns` is the next board's time, or 0. Drops its score
 * and all earlier ones. */
bool score_matcher_claim(struct score_matcher *matcher, uint64_t fingerprint, int64_t at_ns,
                         int64_t next_at_ns, struct screen_score *claimed);

#endif
