/* House bots: the host's own bots, which play as live bots and are shown but not ranked. */
#ifndef RUNNER_EVENT_HOUSE_BOTS_H
#define RUNNER_EVENT_HOUSE_BOTS_H

#include "runner/event/event.h"
#include "runner/players/house_bot.h"

/* The bot replaces a house bot of the same name. A version that the host has removed comes back
 * only with `restore`. */
bool house_bot_add(struct event *event, const struct house_bot *bot, bool restore,
                   struct error *error);

#endif
