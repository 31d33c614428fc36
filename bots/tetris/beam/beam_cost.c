/* There are two ways to lose. A cell that goes into no needed line wastes a quarter of a tick, and
 * a level-up empties the glass, so that is every cell above the rows that the level still needs. A
 * clear of fewer than four lines wastes points, which count as the ticks that it would take to earn
 * them on the last level. The weights guess how much of either a glass has in store. */
#include "beam_cost.h"

#include "beam_surface.h"

#include <math.h>

static const double ticks_per_cell = 1.0 / TETRIS_PIECE_CELLS;
/* The usual scores. The board does not show them. */
static const int clear_points[BEST_CLEAR + 1] = {0, 10, 30, 50, 100};

struct outlook outlook_from(const double *weights, const struct tetris_board *board,
                            const struct level *level, int ticks_left)
{
    double ticks_per_best_clear = BEST_CLEAR * board->glass.size * ticks_per_cell;
    double share_of_last_level = board->level > 0 && board->level < board->level_count
                                     ? (double)board->level / board->level_count
                                     : 1;
    return (struct outlook){weights, board, level, ticks_left,
                            share_of_last_level * ticks_per_best_clear / clear_points[BEST_CLEAR]};
}

bool outlook_sees_end(const struct outlook *outlook)
{
    return outlook->ticks_left > 0 && outlook->ticks_left <= 1 + TETRIS_PREVIEWS;
}

/* What `lines` lines would earn in the best clears that the level's figures allow. */
static double best_points(const struct outlook *outlook, int lines)
{
    int clear = outlook->level->allows_fours ? BEST_CLEAR : 2;
    return (double)lines * clear_points[clear] / clear;
}

static double cost_of_clear(const struct outlook *outlook, int lines_needed, int lines)
{
    int useful = smaller(lines, lines_needed);
    return (best_points(outlook, useful) - clear_points[lines]) * outlook->ticks_per_point
           + (lines - useful) * outlook->board->glass.size * ticks_per_cell;
}

/* Cells cut off at the rim must cost a lot, or a bad stack would never be repaired. */
double cost_of_move(const struct outlook *outlook, int lines_needed, struct tetris_outcome outcome)
{
    return (outcome.lines ? cost_of_clear(outlook, lines_needed, outcome.lines) : 0)
           + outcome.lost_cells * (ticks_per_cell + outlook->weights[WEIGHT_DEAD_ROW]);
}

/* The pieces that will go to waste while the level's last well waits for its I. */
static double cost_of_waiting(const struct outlook *outlook, int previews_used, int free_cells)
{
    int ready_at = previews_used + (free_cells - 1) / TETRIS_PIECE_CELLS, arrives_at = ready_at;
    for (; arrives_at < TETRIS_PREVIEWS; arrives_at++)
        if (outlook->board->next[arrives_at] == TETRIS_I)
            return arrives_at - ready_at;
    return arrives_at - ready_at
           + outlook->weights[WEIGHT_WAIT] * (outlook->level->figure_count - 1);
}

/* What it will cost to end the level: a wait for the last I, or short clears instead. */
static double cost_of_finishing(const struct outlook *outlook, const struct position *position,
                                int lines_needed, int free_cells)
{
    const double *weights = outlook->weights;
    if (outlook->level->lines_needed == LINES_ENDLESS)
        return 0;
    if (!outlook->level->allows_fours)
        return weights[WEIGHT_UNFINISHED];
    int odd_lines = lines_needed % BEST_CLEAR;
    if (odd_lines > 0)
        return weights[WEIGHT_UNFINISHED] + cost_of_clear(outlook, odd_lines, odd_lines)
               + weights[lines_needed > BEST_CLEAR ? WEIGHT_OFF_FOURS : WEIGHT_SHORT_FINISH];
    if (lines_needed == BEST_CLEAR)
        return weights[WEIGHT_UNFINISHED]
               + cost_of_waiting(outlook, position->previews_used, free_cells);
    /* The fewer pieces are to come, the likelier it is that the I before the last is late too. */
    double figures = outlook->level->figure_count;
    double pieces = lines_needed == 2 * BEST_CLEAR ? free_cells * ticks_per_cell : INFINITY;
    return weights[WEIGHT_UNFINISHED] + cost_of_waiting(outlook, TETRIS_PREVIEWS, free_cells)
           + weights[WEIGHT_SECOND_WAIT] * figures * figures / (figures + pieces);
}

/* The mean height counts as well as the peak, so that every cleared row brings relief. */
static double cost_of_height(const struct outlook *outlook, const struct position *position)
{
    const struct tetris_glass *glass = &position->glass;
    if (glass->height + HEADROOM <= glass->size)
        return 0;
    double height = (glass->height + (double)position->cells / glass->size) / 2;
    double excess = height + HEADROOM - glass->size;
    return excess > 0 ? outlook->weights[WEIGHT_DANGER] * excess * excess : 0;
}

/* Cells above the needed rows are waste, but while the bot waits for the I, a full row of them may
 * still be cleared for a few points. */
static double cost_of_waste(const struct outlook *outlook, const struct position *position,
                            const struct rows *rows, int wasted)
{
    const struct tetris_glass *glass = &position->glass;
    if (wasted == 0)
        return 0;
    int litter = wasted - __builtin_popcountll(glass->rows[rows->top]) + glass->holes - rows->holes;
    return wasted * ticks_per_cell + outlook->weights[WEIGHT_LITTER] * litter;
}

static double cost_of_well(const struct outlook *outlook, const struct position *position,
                           const struct rows *rows, int well)
{
    bool is_spoilt = rows->highest_dead >= position->glass.heights[well];
    bool is_inner = well > 0 && well < position->glass.size - 1;
    return is_spoilt * outlook->weights[WEIGHT_SPOILT_WELL]
           + is_inner * outlook->weights[WEIGHT_INNER_WELL];
}

static double cost_of_shape(const double *weights, const struct surface *surface, bool is_finish)
{
    struct roughness roughness = surface_roughness(surface);
    double pits =
        weights[WEIGHT_PIT] * roughness.pits + weights[WEIGHT_PIT_DEPTH] * roughness.pit_depth;
    if (is_finish)
        return weights[WEIGHT_FINISH_STEP] * roughness.steps + weights[WEIGHT_FINISH_SHAPE] * pits
               + weights[WEIGHT_FINISH_SPREAD] * roughness.spread;
    return weights[WEIGHT_STEP] * roughness.steps + pits
           + weights[WEIGHT_SPREAD] * roughness.spread;
}

/* The last rows are best filled from the side: what is left should be one deep hollow. */
static double cost_of_hollows(const double *weights, const struct surface *surface)
{
    struct hollows hollows = surface_hollows(surface);
    return weights[WEIGHT_OVERSPILL] * hollows.overspill + weights[WEIGHT_HOLLOW] * hollows.count
           + weights[WEIGHT_ONE_DEEP] * hollows.one_deep
           + weights[WEIGHT_TWO_DEEP] * hollows.two_deep
           + weights[WEIGHT_THREE_DEEP] * hollows.three_deep;
}

/* The cost if the plan is to clear just `lines` more. The cheap parts come first, since most
 * positions are over the limit by then. */
static double cost_of_clearing(const struct outlook *outlook, const struct position *position,
                               int lines, double limit)
{
    const double *weights = outlook->weights;
    const struct tetris_glass *glass = &position->glass;
    struct rows rows = rows_needed(glass, lines);
    double cost = weights[WEIGHT_HOLE] * rows.holes + weights[WEIGHT_DEAD_ROW] * rows.dead
                  + cost_of_height(outlook, position);
    if (cost > limit)
        return cost;

    struct surface surface;
    surface_trace(&surface, glass, rows.top);
    int stock = surface.area - rows.holes, free_cells = rows.top * glass->size - surface.area;
    cost += cost_of_waste(outlook, position, &rows, position->cells - stock)
            + cost_of_finishing(outlook, position, lines, free_cells);
    if (cost > limit)
        return cost;

    bool is_finish = is_finishing(lines, stock, glass->size);
    if (is_finish)
        cost += cost_of_hollows(weights, &surface);
    if (lines > BEST_CLEAR)
        cost += weights[WEIGHT_STOCK] * stock;
    if (lines >= BEST_CLEAR && outlook->level->allows_fours) {
        cost += cost_of_well(outlook, position, &rows, surface.well);
        surface_hide_well(&surface);
    }
    return cost + cost_of_shape(weights, &surface, is_finish);
}

/* What is left in the glass at the end is waste. Until then, half of it may yet be cleared. */
static double cost_of_ending(const struct outlook *outlook, const struct position *position)
{
    double waste = position->cells * ticks_per_cell;
    if (position->previews_used + 1 == outlook->ticks_left)
        return waste;
    return waste / 2 + outlook->weights[WEIGHT_HOLE] * position->glass.holes
           + outlook->weights[WEIGHT_STEP] * tetris_bumpiness(&position->glass);
}

double cost_of_position(const struct outlook *outlook, const struct position *position,
                        double limit)
{
    int needed = position->lines_needed;
    if (needed <= 0)
        return position->cells * ticks_per_cell;
    if (outlook_sees_end(outlook))
        return cost_of_ending(outlook, position);
    double cost = cost_of_clearing(outlook, position, needed, limit);
    if (needed >= BEST_CLEAR || position->glass.height < BEST_CLEAR
        || !outlook->level->allows_fours)
        return cost;
    /* Four lines are paid in full even if the level needs fewer. */
    double surplus = cost_of_clear(outlook, needed, BEST_CLEAR);
    double overshoot = surplus + cost_of_clearing(outlook, position, BEST_CLEAR, limit - surplus);
    return overshoot < cost ? overshoot : cost;
}
