/* The classic one-piece player: it rates the glass after each placement of the falling piece by
 * four measures, and takes the best. It ignores the previews and clears rows as soon as it can. */
#include <sensei/tetris.h>

#include <math.h>

static const struct sensei_parameter parameters[] = {
    {"lines", SENSEI_NUMBER, "0.76", -1000, 1000, "reward for a cleared row"},
    {"height", SENSEI_NUMBER, "0.51", -1000, 1000, "cost of each cell of each column's height"},
    {"holes", SENSEI_NUMBER, "0.36", -1000, 1000, "cost of a covered free cell"},
    {"bumpiness", SENSEI_NUMBER, "0.18", -1000, 1000, "cost of a step between two columns"},
    {0},
};

static struct {
    double lines, height, holes, bumpiness;
} weights;

static void *begin(const struct sensei_start *start)
{
    weights.lines = sensei_number(start->parameters, "lines", 0);
    weights.height = sensei_number(start->parameters, "height", 0);
    weights.holes = sensei_number(start->parameters, "holes", 0);
    weights.bumpiness = sensei_number(start->parameters, "bumpiness", 0);
    return NULL;
}

static double rate(const struct tetris_glass *glass, struct tetris_piece placement)
{
    struct tetris_glass after;
    struct tetris_outcome outcome = tetris_try(glass, placement, &after);
    /* Cells cut off at the rim count too, or piling up there would look like a way to stay low. */
    int total_height = tetris_cell_count(&after) + after.holes + outcome.lost_cells;
    return weights.lines * outcome.lines - weights.height * total_height
           - weights.holes * after.holes - weights.bumpiness * tetris_bumpiness(&after);
}

static size_t turn(void *state, const char *input, size_t length, char *reply, size_t capacity)
{
    (void)state;
    struct tetris_board board;
    if (!tetris_parse(&board, input, length))
        return 0;
    struct tetris_piece placements[TETRIS_MAX_PLACEMENTS], best = board.piece;
    int count = tetris_placements(&board.glass, board.piece, placements);
    double best_rating = -INFINITY;
    for (int i = 0; i < count; i++) {
        double rating = rate(&board.glass, placements[i]);
        if (rating > best_rating) {
            best_rating = rating;
            best = placements[i];
        }
    }
    return tetris_commands(&board, best, reply, capacity);
}

SENSEI_BOT = {SENSEI_BOT_HEAD, "tetris", parameters, begin, turn, NULL};
