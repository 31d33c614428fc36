/* Plays a ladder's final: a tournament among the leading players' versions, once the ladder is
 * closed. runner/standings/ladder_result.h says what its results mean. All that it needs to go on
 * is in the database, so it can be stopped at any moment. */
#ifndef RUNNER_LADDER_FINAL_H
#define RUNNER_LADDER_FINAL_H

#include "runner/ladder/playing_versions.h"
#include "runner/tournament/supervisor.h"

/* Whether every version is placed that can be. One without an opponent cannot. */
bool ladder_final_can_be_drawn(const struct playing_versions *versions);
/* If unplaced versions keep failing, tells the host that the final waits, and returns true. */
bool ladder_final_tell_of_delay(const struct playing_versions *versions);

/* For the play thread, once the ladder is closed and its final can be drawn. Draws the final from
 * the placed ones if need be, and plays it. It returns early, with `*is_over` false, if the host
 * pauses or reopens the ladder or removes a player. The options' shard and cache are not read. A
 * failure is also stored, for the host's page. */
bool ladder_final_play(const struct playing_versions *versions,
                       const struct supervisor_options *options, bool *is_over,
                       struct error *error);
/* Withdraws the finalists that no longer play in the ladder. Call it within a transaction. */
bool ladder_final_withdraw_retired(struct db *db, int64_t ladder_id, struct error *error);

#endif
