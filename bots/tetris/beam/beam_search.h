/* A beam search over the falling piece and the previews. */
#ifndef BEAM_SEARCH_H
#define BEAM_SEARCH_H

#include "beam_cost.h"

enum { SEARCH_MAX_WIDTH = 256 };

/* The placement that starts the cheapest plan, or the board's piece if it has nowhere to go. */
struct tetris_piece search_best_placement(const struct outlook *outlook, int width);

#endif
