#include "runner/ladder/disk_report.h"

#include "base/format.h"
#include "db/tables/pruning.h"

static const char *reason_to_wait(struct disk_state state)
{
    if (state.is_nearly_full)
        return "the database's disk is nearly full; make room, or lower the disk limit";
    if (state.is_held_by_reader)
        return "another program, such as a backup, is still reading the database, whose "
               "write-ahead log cannot be emptied meanwhile";
    return NULL;
}

void disk_report_update(struct disk_report *said, struct disk_state state,
                        struct play_report *report)
{
    if (state.is_over && state.limit_bytes != said->passed_limit_bytes) {
        play_report_say(report,
                        "the disk limit of %s is too small for the database's results, bots and "
                        "other tournaments.\nPlay goes on, but only the newest %d games keep their "
                        "replays.",
                        format_bytes((double)state.limit_bytes).text, PRUNING_KEPT_GAMES);
        said->passed_limit_bytes = state.limit_bytes;
    }
    const char *hold = reason_to_wait(state);
    if (hold && hold != said->hold) {
        struct error trouble;
        error_set(&trouble, ERROR_FAILED, "play waits: %s", hold);
        play_report_trouble(report, &trouble, 1);
    } else if (!hold && said->hold) {
        play_report_say(report, "there is room again, and play goes on");
    }
    said->hold = hold;
}
