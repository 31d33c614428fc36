/* The game's options as JSON text, which is how the event's record holds them. */
#ifndef RUNNER_EVENT_OPTIONS_TEXT_H
#define RUNNER_EVENT_OPTIONS_TEXT_H

#include "db/tables/events.h"
#include "runner/games/settings.h"

void options_to_text(const cJSON *options, char text[EVENT_OPTIONS_BYTES]);
void settings_to_text(const struct settings *settings, char text[EVENT_OPTIONS_BYTES]);
bool settings_from_text(struct settings *settings, const char *text, struct error *error);

#endif
