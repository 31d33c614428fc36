/* Hands parts of the event to the db writer. Each job takes a copy of its part as it is now. */
#ifndef RUNNER_EVENT_STORE_H
#define RUNNER_EVENT_STORE_H

#include "runner/event/event.h"

/* Sets the setup's options from `event->settings` first. */
void store_setup(struct event *event);
void store_round(struct event *event, const struct event_round *round);
void store_final(struct event *event);
/* Stores the ticks that were played since the last call. */
void store_journal_row(struct event *event);
void store_cleared_journal(struct event *event);

#endif
