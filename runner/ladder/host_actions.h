/* What the host of a ladder can do. docs/reference/json-and-http.md lists the actions with their
 * fields. */
#ifndef RUNNER_LADDER_HOST_ACTIONS_H
#define RUNNER_LADDER_HOST_ACTIONS_H

#include "runner/ladder/ladder.h"
#include "runner/players/host_request.h"
#include "runner/players/house_bot.h"

/* On the loop: runs the action, unless the request is a repeated one. */
bool ladder_action_run(struct ladder *ladder, struct host_request *request, struct error *error);

/* Some actions change only the database, and may compile. Any thread but the loop runs those, on a
 * connection of its own. Repeating one changes nothing. */
bool ladder_action_is_stored_directly(const struct fields *fields);
bool ladder_action_store(struct db *db, int64_t ladder_id, const struct bot_reader *reader,
                         const struct fields *fields, struct error *error);

#endif
