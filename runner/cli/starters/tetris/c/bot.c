/* __NAME__, a Tetris bot. It tries the falling piece everywhere and takes the cheapest result. */
#include <sensei/tetris.h>

/* What you can set without a rebuild, as in: sensei run tetris ./__NAME__.so:holes=20 */
static const struct sensei_parameter parameters[] = {
    {"holes", SENSEI_NUMBER, "4", 0, 1000, "the cost of a covered free cell"},
    {0},
};
static double hole_cost;

static void *begin(const struct sensei_start *start)
{
    hole_cost = sensei_number(start->parameters, "holes", 0);
    return NULL;
}

/* Improve this first. Ideas: tetris_bumpiness(&after); the lines that tetris_try returns (four at
 * once pay best); the next pieces in board->next. printf writes to the game's log. */
static double cost(const struct tetris_board *board, struct tetris_piece placement)
{
    struct tetris_glass after;
    tetris_try(&board->glass, placement, &after);
    return placement.y + hole_cost * after.holes;
}

/* Called on every tick with the board as text; the reply is commands such as "LEFT,DOWN". */
static size_t turn(void *state, const char *input, size_t length, char *reply, size_t capacity)
{
    (void)state; /* what begin returned */
    struct tetris_board board;
    if (!tetris_parse(&board, input, length))
        return 0;
    struct tetris_piece placements[TETRIS_MAX_PLACEMENTS];
    int count = tetris_placements(&board.glass, board.piece, placements);
    int best = 0;
    for (int i = 1; i < count; i++)
        if (cost(&board, placements[i]) < cost(&board, placements[best]))
            best = i;
    return count > 0 ? tetris_commands(&board, placements[best], reply, capacity) : 0;
}

SENSEI_BOT = {SENSEI_BOT_HEAD, "tetris", parameters, begin, turn, NULL};
