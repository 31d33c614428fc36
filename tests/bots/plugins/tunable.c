/* A noisy Tetris bot whose best parameters are known. On each tick it either places its piece or
 * waits, and the nearer its parameters are to the best, the likelier it is to place it. */
#include <sensei/tetris.h>

#include <math.h>

/* The best are depth=6, bias=-3, gain=2, near=0.7, far=30, care=1. */
static const struct sensei_parameter parameters[] = {
    {"depth", SENSEI_INTEGER, "3", 1, 9, "a whole number"},
    {"bias", SENSEI_NUMBER, "2", -10, 10, "falls off faster on one side"},
    {"gain", SENSEI_NUMBER, "0.8", 0.1, 10, "its ratio to the best counts"},
    {"near", SENSEI_NUMBER, "0.4", 0, 1, "makes up for `far`"},
    {"far", SENSEI_NUMBER, "45", 0, 100, "makes up for `near`"},
    {"care", SENSEI_NUMBER, "0.6", 0, 1, "the more the better"},
    {"idle", SENSEI_NUMBER, "0", -INFINITY, INFINITY, "changes nothing"},
    {"most-depth", SENSEI_NUMBER, "9", -INFINITY, INFINITY, "a greater depth crashes"},
    {"steady", SENSEI_NUMBER, "0", -INFINITY, INFINITY, "1: the same luck whatever the values"},
    {0},
};

static uint64_t dice;
static double chance;

static double roll(void)
{
    return (double)(sensei_roll(&dice) >> 11) * 0x1p-53;
}

static double square(double number)
{
    return number * number;
}

/* 0 at the best values. */
static double loss(const struct sensei_setting *given)
{
    double bias = (sensei_number(given, "bias", 0) + 3) / 6;
    double near = sensei_number(given, "near", 0) - 0.7;
    double far = (sensei_number(given, "far", 0) - 30) / 100;
    return square((sensei_number(given, "depth", 0) - 6) / 6) + (exp(bias) - bias - 1) / 2
           + square(log(sensei_number(given, "gain", 0) / 2)) / 4 + 3 * square(near + far)
           + square(near - far) + (1 - sensei_number(given, "care", 0)) / 3;
}

static void *begin(const struct sensei_start *start)
{
    const struct sensei_setting *given = start->parameters;
    if (sensei_number(given, "depth", 0) > sensei_number(given, "most-depth", 0))
        abort();
    /* As with a real bot, any change gives other luck on the same seed. */
    dice = start->dice_seed;
    if (sensei_number(given, "steady", 0) == 0)
        dice += (uint64_t)(1e12 / (1 + loss(given)));
    chance = 0.25 + 0.5 / (1 + loss(given)) + 0.5 * (roll() - 0.5);
    return NULL;
}

static size_t turn(void *state, const char *input, size_t length, char *reply, size_t capacity)
{
    (void)state;
    struct tetris_board board;
    if (roll() >= chance || !tetris_parse(&board, input, length))
        return 0;
    struct tetris_piece placements[TETRIS_MAX_PLACEMENTS], lowest = board.piece;
    int count = tetris_placements(&board.glass, board.piece, placements);
    for (int i = 0; i < count; i++)
        lowest = placements[i].y < lowest.y ? placements[i] : lowest;
    return tetris_commands(&board, lowest, reply, capacity);
}

SENSEI_BOT = {SENSEI_BOT_HEAD, "tetris", parameters, begin, turn, NULL};
