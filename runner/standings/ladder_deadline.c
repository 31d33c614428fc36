#include "runner/standings/ladder_deadline.h"

#include "base/moment.h"

enum { HOUR_S = 3600, DAY_S = 24 * HOUR_S };

static struct short_text format_left(int64_t left_s)
{
    if (left_s >= 2 * DAY_S)
        return format_short("%d days %d h", (int)(left_s / DAY_S), (int)(left_s % DAY_S / HOUR_S));
    return left_s < 60 ? format_short("%d s", (int)left_s) : format_duration((double)left_s);
}

cJSON *deadline_describe(const struct ladder_setup *setup)
{
    if (setup->closes_at_s == 0)
        return NULL;
    int64_t left_s = setup->closes_at_s - moment_now();
    if (setup->is_closed || left_s < 0)
        left_s = 0;
    cJSON *deadline = cJSON_CreateObject();
    json_set_text(deadline, "at", moment_as_utc(setup->closes_at_s).text);
    json_set_text(deadline, "text", moment_with_zone(setup->closes_at_s).text);
    json_set_flag(deadline, "has_passed", left_s == 0);
    json_set_number(deadline, "seconds_left", (double)left_s);
    json_set_text(deadline, "left", format_left(left_s).text);
    return deadline;
}
