/* What the host of an event and of a ladder can both do: to players, to registration and uploads,
 * and to the host's own links. */
#ifndef RUNNER_PLAYERS_ACCOUNT_ACTIONS_H
#define RUNNER_PLAYERS_ACCOUNT_ACTIONS_H

#include "runner/players/host_request.h"
#include "runner/players/uploads.h"

/* Fails if the form names no such action, or a player to whom it cannot be done. */
bool account_action_check(const struct accounts *accounts, const struct fields *fields,
                          struct error *error);
/* Checks it, and runs it. The caller saves the accounts' `registration`. */
bool account_action_run(struct uploads *uploads, struct host_request *request, struct error *error);

#endif
