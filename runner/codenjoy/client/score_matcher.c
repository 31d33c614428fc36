#include "runner/codenjoy/client/score_matcher.h"

#include <stdlib.h>
#include <string.h>

static void drop_oldest(struct score_matcher *matcher, int count)
{
    matcher->count -= count;
    memmove(matcher->unclaimed, matcher->unclaimed + count,
            (size_t)matcher->count * sizeof *matcher->unclaimed);
}

void score_matcher_add(struct score_matcher *matcher, struct screen_score screen)
{
    matcher->fingerprints_agree |= screen.fingerprint == matcher->latest_fingerprint;
    if (matcher->count == SCORE_MATCHER_KEPT)
        drop_oldest(matcher, 1);
    matcher->unclaimed[matcher->count++] = screen;
}

bool score_matcher_has_fingerprint(const struct score_matcher *matcher, uint64_t fingerprint)
{
    for (int i = 0; i < matcher->count; i++)
        if (matcher->unclaimed[i].fingerprint == fingerprint)
            return true;
    return false;
}

bool score_matcher_can_claim(const struct score_matcher *matcher, uint64_t fingerprint)
{
    return matcher->fingerprints_agree ? score_matcher_has_fingerprint(matcher, fingerprint)
                                       : matcher->count > 0;
}

bool score_matcher_claim(struct score_matcher *matcher, uint64_t fingerprint, int64_t at_ns,
                         int64_t next_at_ns, struct screen_score *claimed)
{
    bool has_match = score_matcher_has_fingerprint(matcher, fingerprint);
    matcher->fingerprints_agree |= has_match;
    matcher->latest_fingerprint = fingerprint;
    bool is_by_time = !has_match && (matcher->may_disagree || !matcher->fingerprints_agree);
    int64_t until_ns = next_at_ns != 0 ? at_ns + (next_at_ns - at_ns) / 2 : INT64_MAX;
    const struct screen_score *nearest = NULL;
    for (int i = 0; i < matcher->count; i++) {
        const struct screen_score *screen = &matcher->unclaimed[i];
        if ((is_by_time ? screen->at_ns <= until_ns : screen->fingerprint == fingerprint)
            && (!nearest || llabs(screen->at_ns - at_ns) < llabs(nearest->at_ns - at_ns)))
            nearest = screen;
    }
    if (!nearest)
        return false;
    *claimed = *nearest;
    drop_oldest(matcher, (int)(nearest - matcher->unclaimed) + 1);
    return true;
}
