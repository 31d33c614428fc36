#include "game.h"

#include "royale/royale_game.h"
#include "tetris/tetris_game.h"

const struct game *const all_games[] = {
    &tetris_game,
    &royale_game,
    NULL,
};
