/* Calls every function that the SDK exports for Tetris, and logs what it sees. */
#include <sensei/tetris.h>

#include <stdio.h>

/* Ties are broken by the cells, since the order of placements is not promised. */
static long cost(const struct tetris_glass *glass, struct tetris_piece placement)
{
    struct tetris_glass after;
    struct tetris_outcome outcome = tetris_try(glass, placement, &after);
    long total = 8 * after.holes + tetris_bumpiness(&after) + after.height - outcome.lines
                 + 50 * outcome.lost_cells - tetris_lies_flush(glass, placement);
    struct tetris_point cells[TETRIS_PIECE_CELLS];
    tetris_cells(placement, cells);
    total *= 1000000;
    for (int i = 0; i < TETRIS_PIECE_CELLS; i++)
        total += (cells[i].y * 20 + cells[i].x) * (cells[i].y * 20 + cells[i].x);
    return total;
}

static size_t turn(void *state, const char *input, size_t length, char *reply, size_t capacity)
{
    (void)state;
    struct tetris_board board;
    if (!tetris_parse(&board, input, length))
        abort();
    const struct tetris_glass *glass = &board.glass;
    struct tetris_piece placements[TETRIS_MAX_PLACEMENTS];
    int count = tetris_placements(glass, board.piece, placements), best = 0;
    if (count == 0)
        tetris_print(glass);
    for (int i = 1; i < count; i++)
        if (cost(glass, placements[i]) < cost(glass, placements[best]))
            best = i;
    struct tetris_piece next = tetris_spawn(board.next[0], glass->size);
    printf("%c level %d/%d, %d cells, height %d, %d placements, %c fits %d and lands at %d\n",
           tetris_letter(board.piece.figure), board.level, board.level_count,
           tetris_cell_count(glass), glass->height, count, tetris_letter(next.figure),
           tetris_fits(glass, next), tetris_drop(glass, next).y);
    return count > 0 ? tetris_commands(&board, placements[best], reply, capacity) : 0;
}

SENSEI_BOT = {SENSEI_BOT_HEAD, "tetris", NULL, NULL, turn, NULL};
