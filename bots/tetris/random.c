/* Turns and shifts each piece at random and drops it, without a look at the board. It is the score
 * to beat first, and a measure of the runner's own speed. */
#include <sensei/bot.h>

enum { FARTHEST_SHIFT = 8 };

static uint64_t dice;

static void *begin(const struct sensei_start *start)
{
    dice = start->dice_seed;
    return NULL;
}

static size_t turn(void *state, const char *input, size_t length, char *reply, size_t capacity)
{
    (void)state, (void)input, (void)length, (void)capacity;
    static const char *const turns[] = {"", "ACT,", "ACT(2),", "ACT(3),"};
    char *end = stpcpy(reply, turns[sensei_roll(&dice) % 4]);
    int shift = (int)(sensei_roll(&dice) % (2 * FARTHEST_SHIFT + 1)) - FARTHEST_SHIFT;
    for (int i = 0; i < abs(shift); i++)
        end = stpcpy(end, shift < 0 ? "LEFT," : "RIGHT,");
    return (size_t)(stpcpy(end, "DOWN") - reply);
}

SENSEI_BOT = {SENSEI_BOT_HEAD, "tetris", NULL, begin, turn, NULL};
