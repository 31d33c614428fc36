#include "runner/event/options_text.h"

#include "runner/games/tetris/tetris_game.h"

#include <stdio.h>
#include <stdlib.h>

void options_to_text(const cJSON *options, char text[EVENT_OPTIONS_BYTES])
{
    char *json = json_print(options);
    snprintf(text, EVENT_OPTIONS_BYTES, "%s", json);
    free(json);
}

void settings_to_text(const struct settings *settings, char text[EVENT_OPTIONS_BYTES])
{
    cJSON *options = settings_to_json(settings);
    options_to_text(options, text);
    cJSON_Delete(options);
}

bool settings_from_text(struct settings *settings, const char *text, struct error *error)
{
    cJSON *options = json_parse(text);
    bool ok = settings_from_json(settings, tetris_game.name, options, error);
    cJSON_Delete(options);
    return ok;
}
