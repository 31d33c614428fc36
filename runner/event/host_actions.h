/* What the host can do. docs/reference/json-and-http.md lists the actions with their fields. */
#ifndef RUNNER_EVENT_HOST_ACTIONS_H
#define RUNNER_EVENT_HOST_ACTIONS_H

#include "runner/event/host_form.h"

/* Checks the conditions of the action that the field `action` names. */
bool host_action_check(struct host_form *form, struct error *error);
/* Runs that action, unless the request is a repeated one. */
bool host_action_run(struct event *event, struct host_request *request, struct error *error);

#endif
