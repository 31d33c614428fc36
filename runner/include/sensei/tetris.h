/* Tetris for bots, in C and C++. Nothing here allocates, and every struct may be copied.
 * Cell (0,0) is at the bottom left; x grows to the right and y upwards. */
#ifndef SENSEI_TETRIS_H
#define SENSEI_TETRIS_H

#include "bot.h"

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    TETRIS_MIN_SIZE = 4,
    TETRIS_MAX_SIZE = 64,
    TETRIS_PIECE_CELLS = 4,
    TETRIS_TURNS = 4,
    TETRIS_PREVIEWS = 4,
};

/* A figure's number is also what it scores for landing. */
enum tetris_figure {
    TETRIS_NONE,
    TETRIS_O,
    TETRIS_I,
    TETRIS_J,
    TETRIS_L,
    TETRIS_S,
    TETRIS_Z,
    TETRIS_T,
};

struct tetris_point {
    int x, y;
};

/* A figure somewhere in the glass. */
struct tetris_piece {
    enum tetris_figure figure;
    int turns; /* clockwise quarter turns since it appeared: 0 to 3 */
    int x, y;  /* its pivot, which Codenjoy calls the figure's point */
};

/* The settled cells. Read the fields freely; the functions below keep them in step. */
struct tetris_glass {
    int size;                         /* both width and height */
    int height;                       /* of the tallest column */
    int holes;                        /* free cells with a taken one somewhere above */
    uint8_t heights[TETRIS_MAX_SIZE]; /* by x: one more than the y of the highest taken cell */
    uint64_t rows[TETRIS_MAX_SIZE];   /* by y: bit x is set where the cell is taken */
};

/* 'O', 'I' and so on; '.' for TETRIS_NONE. */
char tetris_letter(enum tetris_figure figure);
/* The figure where it appears in a glass of that size. */
struct tetris_piece tetris_spawn(enum tetris_figure figure, int size);
void tetris_cells(struct tetris_piece piece, struct tetris_point cells[TETRIS_PIECE_CELLS]);

/* Walls and floor are not free; everything above the rim is. */
static inline bool tetris_is_free(const struct tetris_glass *glass, int x, int y)
{
    return x >= 0 && x < glass->size && y >= 0 && (y >= glass->size || !(glass->rows[y] >> x & 1));
}

bool tetris_fits(const struct tetris_glass *glass, struct tetris_piece piece);
/* Where a piece that fits comes to rest if it falls straight down. */
struct tetris_piece tetris_drop(const struct tetris_glass *glass, struct tetris_piece piece);

#ifdef __cplusplus
}
#endif

#endif
