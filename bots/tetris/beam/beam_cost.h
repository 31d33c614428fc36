/* What moves and glasses cost, in ticks lost against perfect play. Perfect play puts every cell
 * into a four-line clear, and reaches the last level, where lines pay best, without a spare piece.
 */
#ifndef BEAM_COST_H
#define BEAM_COST_H

#include "beam_level.h"

enum {
    BEST_CLEAR = 4, /* lines at once */
    HEADROOM = 7,   /* the rows below the rim where a stack is in danger */
};

/* Each is a parameter of the bot, explained in beam.c. None is negative. */
enum weight {
    WEIGHT_HOLE,
    WEIGHT_DEAD_ROW,
    WEIGHT_SPOILT_WELL,
    WEIGHT_INNER_WELL,
    WEIGHT_STEP,
    WEIGHT_PIT,
    WEIGHT_PIT_DEPTH,
    WEIGHT_SPREAD,
    WEIGHT_STOCK,
    WEIGHT_DANGER,
    WEIGHT_OFF_FOURS,
    WEIGHT_UNFINISHED,
    WEIGHT_WAIT,
    WEIGHT_SECOND_WAIT,
    WEIGHT_SHORT_FINISH,
    WEIGHT_FINISH_SHAPE,
    WEIGHT_OVERSPILL,
    WEIGHT_LITTER,
    WEIGHT_HOLLOW,
    WEIGHT_ONE_DEEP,
    WEIGHT_TWO_DEEP,
    WEIGHT_THREE_DEEP,
    WEIGHT_FINISH_STEP,
    WEIGHT_FINISH_SPREAD,
    WEIGHT_COUNT,
};

/* What stays the same throughout one search. */
struct outlook {
    const double *weights;
    const struct tetris_board *board;
    const struct level *level;
    int ticks_left;         /* with this one; 0 if that is not known */
    double ticks_per_point; /* for line scores before they are multiplied by the level */
};

/* Where a plan has got to. */
struct position {
    int previews_used;
    int lines_needed; /* 0 or less once the level has ended */
    int cells;
    struct tetris_glass glass;
};

/* Whether the level lacks no more cells than four rows hold. */
static inline bool is_finishing(int lines_needed, int cells, int size)
{
    return lines_needed * size - cells <= BEST_CLEAR * size;
}

struct outlook outlook_from(const double *weights, const struct tetris_board *board,
                            const struct level *level, int ticks_left);
/* Whether the pieces on the board are the game's last. */
bool outlook_sees_end(const struct outlook *outlook);
/* The cost that a move has caused and that cannot be recovered. */
double cost_of_move(const struct outlook *outlook, int lines_needed, struct tetris_outcome outcome);
/* The expected further cost of a position. If that is above `limit`, any value above `limit` may be
 * returned. */
double cost_of_position(const struct outlook *outlook, const struct position *position,
                        double limit);

#endif
