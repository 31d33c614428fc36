/* The rules of Tetris as the options make them, taken from the emulator's own tables. */
#ifndef WEB_PLAYERS_TETRIS_RULES_H
#define WEB_PLAYERS_TETRIS_RULES_H

#include "runner/games/settings.h"

/* Adds `options`, and what else the templates in players/tetris need. */
void view_tetris_rules(const struct settings *settings, cJSON *page);
/* For each level: its figures, its goal, and the earliest tick at which it can start, or null. */
cJSON *view_levels(const struct settings *settings);

#endif
