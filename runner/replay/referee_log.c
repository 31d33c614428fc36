#include "runner/replay/referee_log.h"

#include "runner/match/external/transcript.h"

#include <inttypes.h>

static bool check_log(const struct game_record *record, struct error *error)
{
    if (record->is_pruned)
        return game_fail_pruned(record->id, error);
    if (record->asks.length == 0)
        return fail_not_found(error, "no referee program played game %" PRId64, record->id);
    if (game_record_has_private(record))
        return fail_not_found(error,
                              "the referee's log may quote a private bot, so it is private too");
    return record->referee_log.length > 0
           || fail_not_found(error,
                             "the referee of game %" PRId64
                             " wrote no log; a command's log is the file at {LOG}",
                             record->id);
}

bool referee_log_read(struct db *db, int64_t game_id, struct buffer *out, struct error *error)
{
    struct game_record record;
    bool ok = games_load(db, game_id, &record, error) && check_log(&record, error)
              && transcript_read_log(&record, out, error);
    game_record_free(&record);
    return ok;
}
