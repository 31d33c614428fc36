/* Tetris for bots, in C and C++. A turn usually goes:
 *
 *     tetris_parse        read the board
 *     tetris_placements   list where the falling piece can land
 *     tetris_try          see what each would make of the glass
 *     tetris_commands     write the reply for the best
 *
 * Cell (0,0) is at the bottom left; x grows to the right and y upwards. Nothing here allocates or
 * keeps state, and every struct may be copied. */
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
    TETRIS_MAX_PLACEMENTS = TETRIS_TURNS * TETRIS_MAX_SIZE,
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

/* The settled cells. Read the fields freely, up to `size`; the functions keep them in step. An
 * empty glass is all zeros but for its size. */
struct tetris_glass {
    int size;                         /* both width and height */
    int height;                       /* of the tallest column */
    int holes;                        /* free cells with a taken one somewhere above */
    uint8_t heights[TETRIS_MAX_SIZE]; /* by x: one more than the y of the highest taken cell */
    uint64_t rows[TETRIS_MAX_SIZE];   /* by y: bit x is set where the cell is taken */
};

struct tetris_board {
    struct tetris_glass glass; /* without the falling piece */
    struct tetris_piece piece; /* its figure is TETRIS_NONE if the board has none */
    /* The piece has appeared where there is no room, and the glass overflows unless it moves. The
     * board then draws an earlier piece in its stead, and those cells count as taken. */
    bool is_blocked;
    enum tetris_figure next[TETRIS_PREVIEWS]; /* TETRIS_NONE where the board shows fewer */
    int level, level_count;                   /* 0 where an old server does not say */
};

/* What a placement does. */
struct tetris_outcome {
    int lines;      /* rows cleared */
    int lost_cells; /* cut off at the rim; all 4 if the piece vanishes */
};

/* Reads a board's JSON, with or without `board=` in front. Any bytes are safe. False if they are
 * not a Tetris board. */
bool tetris_parse(struct tetris_board *board, const char *input, size_t length);

/* Lists every place where `piece` can land in this tick, by any turns and shifts and then a drop.
 * Returns how many there are; each covers different cells. */
int tetris_placements(const struct tetris_glass *glass, struct tetris_piece piece,
                      struct tetris_piece placements[TETRIS_MAX_PLACEMENTS]);

/* Sets `after` to the glass once the placement has settled and full rows have gone. `after` may be
 * `glass` itself. A piece that does not fit changes nothing, and counts as lost. */
struct tetris_outcome tetris_try(const struct tetris_glass *glass, struct tetris_piece placement,
                                 struct tetris_glass *after);

/* Writes the shortest reply that takes the board's piece to one of its placements, such as
 * "ACT(2),LEFT,DOWN", and returns its length, as snprintf does. The reply is empty if the piece
 * cannot get there. */
size_t tetris_commands(const struct tetris_board *board, struct tetris_piece placement, char *reply,
                       size_t capacity);

/* The figure where it appears in a glass of that size: the way to place a preview. */
struct tetris_piece tetris_spawn(enum tetris_figure figure, int size);
void tetris_cells(struct tetris_piece piece, struct tetris_point cells[TETRIS_PIECE_CELLS]);
bool tetris_fits(const struct tetris_glass *glass, struct tetris_piece piece);
/* Where a piece that fits comes to rest if it falls straight down. */
struct tetris_piece tetris_drop(const struct tetris_glass *glass, struct tetris_piece piece);

/* Whether the piece rests on the stack in every one of its columns, and so covers no free cell. It
 * takes a fraction of the time of tetris_try. */
bool tetris_lies_flush(const struct tetris_glass *glass, struct tetris_piece placement);

/* 'O', 'I' and so on; '.' for TETRIS_NONE. */
static inline char tetris_letter(enum tetris_figure figure)
{
    return ".OIJLSZT"[figure];
}

/* Walls and floor are not free; everything above the rim is. */
static inline bool tetris_is_free(const struct tetris_glass *glass, int x, int y)
{
    return x >= 0 && x < glass->size && y >= 0 && (y >= glass->size || !(glass->rows[y] >> x & 1));
}

/* How many cells are taken. */
int tetris_cell_count(const struct tetris_glass *glass);
/* The sum of the differences in height between neighbouring columns. */
int tetris_bumpiness(const struct tetris_glass *glass);
/* Draws the glass on standard error, which is the bot's log. */
void tetris_print(const struct tetris_glass *glass);

#ifdef __cplusplus
}
#endif

#endif
