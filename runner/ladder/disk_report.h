/* The play thread's side of the pruner: it waits when there is no room, and tells the host. */
#ifndef RUNNER_LADDER_DISK_REPORT_H
#define RUNNER_LADDER_DISK_REPORT_H

#include "runner/ladder/play_report.h"
#include "runner/ladder/pruner.h"

/* What has been said. It starts as `{0}`. */
struct disk_report {
    int64_t passed_limit_bytes;
    const char *hold; /* why play has to wait, or NULL */
};

void disk_report_update(struct disk_report *said, struct disk_state state,
                        struct play_report *report);

#endif
