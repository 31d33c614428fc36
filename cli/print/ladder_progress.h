/* A running ladder on standard error. A terminal also gets a line that is redrawn; a log gets lines
 * only when something changes. */
#ifndef CLI_PRINT_LADDER_PROGRESS_H
#define CLI_PRINT_LADDER_PROGRESS_H

#include "cli/print/progress.h"
#include "runner/ladder/play_report.h"

struct ladder_progress {
    struct progress_display display;
    const char *opening; /* borrowed lines */
    bool takes_uploads;
    _Atomic bool has_begun;
    enum play_state told_state;
    int64_t games, told_games;
    char *drawn;
};

struct play_listener ladder_progress_listener(struct ladder_progress *progress);
/* Call it once the links are out. It prints the opening, and only then is the state shown. */
void ladder_progress_begin(struct ladder_progress *progress);
/* Call it once the play thread has ended. */
void ladder_progress_end(struct ladder_progress *progress);

#endif
