/* Which referees this user has added. Whoever wrote a database chose what is in it, so the record
 * is kept elsewhere: an empty file for each, in $XDG_STATE_HOME/sensei/referees. Its name is a
 * digest of the command and of the database's path, so no copy of the database has it. */
#ifndef RUNNER_REFEREES_APPROVAL_H
#define RUNNER_REFEREES_APPROVAL_H

#include "db/tables/versions.h"
#include "runner/referees/referee.h"

bool approval_give(struct db *db, const struct referee *referee, struct error *error);
bool approval_withdraw(struct db *db, const struct referee *referee, struct error *error);
bool approval_is_given(struct db *db, const struct referee *referee);

/* A digest of the command alone, by which a run approves it for its tasks on other machines. */
struct hash approval_digest(const struct referee *referee);

#endif
