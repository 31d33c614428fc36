/* An event's podium: everyone in the first three ranks, once the event has ended. */
#ifndef RUNNER_STANDINGS_EVENT_PODIUM_H
#define RUNNER_STANDINGS_EVENT_PODIUM_H

#include "db/tables/events.h"

/* Sets the members that podium.h lists. A step also has `cut`. */
void event_podium_add(const struct event_record *record, cJSON *page);

#endif
