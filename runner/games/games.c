#include "game.h"

const struct game *const games[] = {
    NULL,
};
