#include "runner/ladder/deadline.h"

#include "base/moment.h"

static bool has_passed(int64_t closes_at_s)
{
    return closes_at_s != 0 && moment_now() >= closes_at_s;
}

bool deadline_read_future(const char *typed, int64_t *closes_at_s, struct error *error)
{
    return moment_parse(typed, closes_at_s, error)
           && (!has_passed(*closes_at_s)
               || fail_usage(error, "the deadline, %s, has passed already",
                             moment_with_zone(*closes_at_s).text));
}

void deadline_move(struct ladder_setup *setup, int64_t closes_at_s)
{
    setup->closes_at_s = closes_at_s;
    setup->is_closed &= has_passed(closes_at_s);
}

static bool is_checking_uploads(const struct ladder *ladder)
{
    for (size_t player = 0; player < ladder->players.count; player++)
        if (uploads_is_pending(&ladder->uploads, player))
            return true;
    return false;
}

void deadline_follow(struct ladder *ladder)
{
    struct ladder_setup *setup = &ladder->setup;
    ladder->has_ended = setup->is_closed || has_passed(setup->closes_at_s);
    if (ladder->has_ended && !setup->is_closed && !is_checking_uploads(ladder)) {
        setup->is_closed = true;
        ladder_store_setup(ladder);
    }
}
