/* Does nothing: the opponent that any bot should beat, and a measure of the runner's own cost. */
#include <sensei/bot.h>

static size_t turn(void *state, const char *input, size_t length, char *reply, size_t capacity)
{
    (void)state, (void)input, (void)length;
    static const char answer[] = "WAIT\nTRAIN";
    if (capacity >= sizeof answer)
        memcpy(reply, answer, sizeof answer);
    return sizeof answer - 1;
}

SENSEI_BOT = {SENSEI_BOT_HEAD, "royale", NULL, NULL, turn, NULL};
