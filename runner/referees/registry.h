/* The games of a database: the built-in ones, and those of the referees that were added to it. */
#ifndef RUNNER_REFEREES_REGISTRY_H
#define RUNNER_REFEREES_REGISTRY_H

#include "db/sqlite/db.h"
#include "runner/referees/referee.h"

bool registry_check_name(const char *name, struct error *error);
/* Stores it in place of any of that name, and approves it. */
bool registry_add(struct db *db, const struct referee *referee, struct error *error);
/* Its tournaments and bots stay. */
bool registry_remove(struct db *db, const char *name, struct error *error);

/* The game as a new tournament would play it. NULL for an unknown name, and for a referee that this
 * user has not added or that cannot play. */
const struct game *registry_find_game(struct db *db, const char *name, struct error *error);
/* Loads the referee with which the tournament began, ready to play; for a built-in game, its name
 * is NULL. `digest` may be NULL, or stand in for this user's approval (approval.h). Free the
 * referee whether or not this succeeds. */
bool registry_open(struct db *db, const struct game *begun, const char *tournament,
                   const char *digest, struct referee *referee, struct error *error);

/* Adds the name of every game that can have stored bots, the built-in ones first. `db` may be NULL.
 */
bool registry_game_names(struct db *db, struct strings *names, struct error *error);
/* Fails with a usage error unless that is one of them. */
bool registry_check_known(struct db *db, const char *name, struct error *error);
/* Says why there is no referee of that name. Returns false. */
bool registry_fail_absent(struct db *db, const char *name, struct error *error);

#endif
