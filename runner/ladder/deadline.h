/* A ladder's deadline. It is compared with the wall clock each time, so that a suspend, a change of
 * the clock and a time when nothing ran are all followed.
 *
 * At the deadline the ladder `has_ended`, and takes nothing new. It `is_closed` once the uploads
 * that came before have been checked and entered, and stays so until the host reopens it. */
#ifndef RUNNER_LADDER_DEADLINE_H
#define RUNNER_LADDER_DEADLINE_H

#include "runner/ladder/ladder.h"

/* Reads a typed time, which must not have passed. */
bool deadline_read_future(const char *typed, int64_t *closes_at_s, struct error *error);
/* Sets the deadline, or with 0 clears it. Unless it has passed, that reopens the ladder. */
void deadline_move(struct ladder_setup *setup, int64_t closes_at_s);
/* The loop calls this before it answers requests. */
void deadline_follow(struct ladder *ladder);

#endif
