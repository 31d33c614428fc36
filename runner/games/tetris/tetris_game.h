/* Codenjoy's Tetris as a game for the runner. tetris_json.h describes its frames. */
#ifndef TETRIS_GAME_H
#define TETRIS_GAME_H

#include "../game.h"

enum {
    TETRIS_OPTION_TICKS = COMMON_OPTION_COUNT,
    TETRIS_OPTION_LEVELS,
    TETRIS_OPTION_SIZE,
    TETRIS_OPTION_START_LEVEL,
    TETRIS_OPTION_FIGURE_SCORE,
    TETRIS_OPTION_LINE1,
    TETRIS_OPTION_LINE2,
    TETRIS_OPTION_LINE3,
    TETRIS_OPTION_LINE4,
    TETRIS_OPTION_OVERFLOW_PENALTY,
    TETRIS_OPTION_SCORE_MODE,
    TETRIS_OPTION_COUNT,
};

extern const struct game tetris_game;

#endif
