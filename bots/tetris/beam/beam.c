/* A bot near the score ceiling. On each tick it
 *
 *   beam_level.c    notes how far the level has come,
 *   beam_search.c   searches for good plans for the falling piece and the four previews,
 *   beam_cost.c     rates them by the ticks that they lose against perfect play,
 *
 * and plays the first move of the best. README.md has more. */
#include "beam_search.h"

enum { PARAMETER_WIDTH = WEIGHT_COUNT, PARAMETER_FINISH_WIDTH, PARAMETER_COUNT };

#define WEIGHT(name, fallback, help) name, SENSEI_NUMBER, #fallback, 0, 1000, help
#define WIDTH(name, fallback, help) name, SENSEI_INTEGER, #fallback, 1, SEARCH_MAX_WIDTH, help

static const struct sensei_parameter parameters[PARAMETER_COUNT + 1] = {
    [PARAMETER_WIDTH] = {WIDTH("width", 4, "plans kept after each piece")},
    [PARAMETER_FINISH_WIDTH] = {WIDTH("finish-width", 16,
                                      "at least this many for a level's last cells")},
    [WEIGHT_HOLE] = {WEIGHT("hole", 1, "for a covered free cell")},
    [WEIGHT_DEAD_ROW] = {WEIGHT("dead-row", 5.2, "for a row with such a cell")},
    [WEIGHT_SPOILT_WELL] = {WEIGHT("spoilt-well", 8.5, "if the well runs through such a row")},
    [WEIGHT_INNER_WELL] = {WEIGHT("inner-well", 0.9, "if the well is not by a wall")},
    [WEIGHT_STEP] = {WEIGHT("step", 0.11, "for a cell of difference between columns")},
    [WEIGHT_PIT] = {WEIGHT("pit", 0.21, "for a column below both neighbours")},
    [WEIGHT_PIT_DEPTH] = {WEIGHT("pit-depth", 0.22, "for a cell of its depth beyond two")},
    [WEIGHT_SPREAD] = {WEIGHT("spread", 0.033, "for squared distance from the mean height")},
    [WEIGHT_STOCK] = {WEIGHT("stock", 0.03, "for a cell that waits to be cleared")},
    [WEIGHT_DANGER] = {WEIGHT("danger", 1, "for squared height near the rim")},
    [WEIGHT_OFF_FOURS] = {WEIGHT("off-fours", 14, "if the lines needed are no multiple of four")},
    [WEIGHT_UNFINISHED] = {WEIGHT("unfinished", 1.6, "if the plan does not end the level")},
    [WEIGHT_WAIT] = {WEIGHT("wait", 1.03, "times the mean wait for a level's last I")},
    [WEIGHT_SECOND_WAIT] = {WEIGHT("second-wait", 0.5, "times the wait for the I before it")},
    [WEIGHT_SHORT_FINISH] = {WEIGHT("short-finish", 1.5, "for ending a level without that I")},
    [WEIGHT_FINISH_SHAPE] = {WEIGHT("finish-shape", 0.65, "times the pits of its last rows")},
    [WEIGHT_OVERSPILL] = {WEIGHT("overspill", 0.175, "for a cell that will stick out of them")},
    [WEIGHT_LITTER] = {WEIGHT("litter", 0.05, "for an untidy cell above them")},
    [WEIGHT_HOLLOW] = {WEIGHT("hollow", 0.12, "for each separate hollow in them")},
    [WEIGHT_ONE_DEEP] = {WEIGHT("one-deep", 0.08, "for a column that lacks one cell")},
    [WEIGHT_TWO_DEEP] = {WEIGHT("two-deep", 0.045, "for one that lacks two")},
    [WEIGHT_THREE_DEEP] = {WEIGHT("three-deep", 0.03, "for one that lacks three")},
    [WEIGHT_FINISH_STEP] = {WEIGHT("finish-step", 0.048, "for a step in them")},
    [WEIGHT_FINISH_SPREAD] = {WEIGHT("finish-spread", 0.024, "for squared distance in them")},
};

struct bot {
    double weights[WEIGHT_COUNT];
    int width, finish_width;
    int ticks_left; /* by the options; a remote server's game may go on for longer */
    struct level level;
};

static double setting(const struct sensei_start *start, int parameter)
{
    return sensei_number(start->parameters, parameters[parameter].name, 1);
}

static void *begin(const struct sensei_start *start)
{
    static struct bot bot;
    bot = (struct bot){.width = (int)setting(start, PARAMETER_WIDTH),
                       .finish_width = (int)setting(start, PARAMETER_FINISH_WIDTH),
                       .ticks_left = (int)sensei_number(start->options, "ticks", 0)};
    for (int weight = 0; weight < WEIGHT_COUNT; weight++)
        bot.weights[weight] = setting(start, weight);
    return &bot;
}

/* A level's last rows must be packed without a spare cell, which is where a wide beam pays. */
static int choose_width(const struct bot *bot, const struct outlook *outlook)
{
    if (outlook_sees_end(outlook))
        return SEARCH_MAX_WIDTH;
    const struct tetris_glass *glass = &outlook->board->glass;
    bool widens = is_finishing(bot->level.lines_needed, tetris_cell_count(glass), glass->size)
                  && bot->finish_width > bot->width;
    return widens ? bot->finish_width : bot->width;
}

static size_t turn(void *state, const char *input, size_t length, char *reply, size_t capacity)
{
    struct bot *bot = state;
    struct tetris_board board;
    int ticks_left = bot->ticks_left;
    bot->ticks_left -= ticks_left > 0;
    if (!tetris_parse(&board, input, length) || board.piece.figure == TETRIS_NONE)
        return 0;
    level_observe(&bot->level, &board);
    struct outlook outlook = outlook_from(bot->weights, &board, &bot->level, ticks_left);
    struct tetris_piece best = search_best_placement(&outlook, choose_width(bot, &outlook));
    return tetris_commands(&board, best, reply, capacity);
}

SENSEI_BOT = {SENSEI_BOT_HEAD, "tetris", parameters, begin, turn, NULL};
