#include "game.h"

#include "tetris/tetris_game.h"

const struct game *const games[] = {
    &tetris_game,
    NULL,
};
