/* The matches of private trials, for the play thread to mix with the ladder's own. Trials are
 * played in the order in which they were asked for. While the ladder has games to play, they get at
 * most a quarter of the workers' time. One that is abandoned stays waiting, and is played anew. */
#ifndef RUNNER_LADDER_TRIAL_SOURCE_H
#define RUNNER_LADDER_TRIAL_SOURCE_H

#include "runner/tournament/match_source.h"

struct trial_source;

/* Borrows its arguments. `now_ns` reads a monotonic clock. */
struct trial_source *trial_source_create(const struct supervisor *supervisor,
                                         const struct tournament *ladder,
                                         const struct settings *settings,
                                         int64_t (*now_ns)(void)) NEVER_NULL;
/* Accepts NULL. */
void trial_source_free(struct trial_source *source);
/* Forgets the matches that it has given, and sets whether any trial is waiting. */
bool trial_source_open(struct trial_source *source, bool *is_waiting, struct error *error);
/* As a match_source's `next`. `is_resting` says that the ladder has no games of its own to give. */
bool trial_source_next(struct trial_source *source, bool is_resting, bool *found,
                       struct match *match, struct game_record *record, struct error *error);
bool trial_source_has_given(const struct game_record *record);
/* As a match_source's `take`, for such a record. */
bool trial_source_take(struct trial_source *source, struct game_record *record,
                       struct error *error);

#endif
