/* Uses all of sensei/bot.h, and nothing else. */
#include <sensei/bot.h>

#include <stdio.h>

static const struct sensei_parameter parameters[] = {
    {"count", SENSEI_INTEGER, "3", 1, 9, "an integer"},
    {"share", SENSEI_NUMBER, "0.5", 0, 1, "a number"},
    {"reply", SENSEI_TEXT, "DOWN", 0, 0, "a text"},
    {NULL, 0, NULL, 0, 0, NULL},
};

static const char *answer;
static int turns;

static void *begin(const struct sensei_start *start)
{
    uint64_t dice = start->dice_seed;
    answer = sensei_text(start->parameters, "reply");
    printf("count %g, share %g, turn-ms %s, whole %d, roll %d\n",
           sensei_number(start->parameters, "count", 0),
           sensei_number(start->parameters, "share", 0), sensei_text(start->options, "turn-ms"),
           start->size >= sizeof *start, (int)(sensei_roll(&dice) % 1000));
    return &turns;
}

static size_t turn(void *state, const char *input, size_t length, char *reply, size_t capacity)
{
    *(int *)state += strlen(input) == length && capacity >= SENSEI_REPLY_MAX;
    return (size_t)snprintf(reply, capacity, "%s", answer);
}

static void end(void *state)
{
    printf("%d turns\n", *(int *)state);
}

SENSEI_BOT = {SENSEI_BOT_HEAD, "tetris", parameters, begin, turn, end};
