/* A noisy Tetris bot whose best parameters are known. On each tick it either places its piece or
 * waits, and the nearer its parameters are to BEST, the likelier it is to place it. */
#include <sensei/tetris.h>

#include <math.h>

/* BEST: depth=6, bias=-3, gain=2, near=0.7, far=30, care=1 */
static const struct sensei_parameter parameters[] = {
    {"depth", SENSEI_INTEGER, "3", 1, 9, "a whole number"},
    {"bias", SENSEI_NUMBER, "2", -10, 10, "falls off faster on one side"},
    {"gain", SENSEI_NUMBER, "0.8", 0.1, 10, "its ratio to the best counts"},
    {"near", SENSEI_NUMBER, "0.4", 0, 1, "makes up for `far`"},
    {"far", SENSEI_NUMBER, "45", 0, 100, "makes up for `near`"},
    {"care", SENSEI_NUMBER, "0.6", 0, 1, "the more the better"},
    {"idle", SENSEI_NUMBER, "0", -INFINITY, INFINITY, "changes nothing"},
    {"most-depth", SENSEI_NUMBER, "9", -INFINITY, INFINITY, "a greater depth crashes"},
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

static void *begin(const struct sensei_start *start)
{
    double values[8];
    dice = start->dice_seed;
    for (int i = 0; i < 8; i++) {
        values[i] = sensei_number(start->parameters, parameters[i].name, 0);
        /* So that two trials on one seed do not share their luck. */
        dice += i < 6 ? (uint64_t)(1e6 * (values[i] + 10)) : 0;
        dice = sensei_roll(&dice);
    }
    if (values[0] > values[7])
        abort();
    double bias = (values[1] + 3) / 6, near = values[3] - 0.7, far = (values[4] - 30) / 100;
    double loss = square((values[0] - 6) / 6) + (exp(bias) - bias - 1) / 2
                  + square(log(values[2] / 2)) / 4 + 3 * square(near + far) + square(near - far)
                  + (1 - values[5]) / 3;
    chance = 0.25 + 0.5 / (1 + loss) + 0.5 * (roll() - 0.5);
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
