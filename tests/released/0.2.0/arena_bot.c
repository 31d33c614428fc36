/* Uses what the SDK offers for the rules of Code Royale's arena, and logs what it sees. */
#include <sensei/royale.h>

#include <stdio.h>

static struct royale_view view;

static void *begin(const struct sensei_start *start)
{
    royale_view_begin(&view, start);
    return NULL;
}

static size_t turn(void *unused, const char *input, size_t length, char *reply, size_t capacity)
{
    (void)unused;
    if (!royale_read(&view, input, length))
        abort();
    const struct royale_state *state = &view.state;
    if (state->turn % 100 == 0)
        printf("league %d, arena %d, %d turns, a knight has %d HP\n", state->league,
               state->rules == ROYALE_ARENA, royale_turns(state),
               royale_creep_hp(state, ROYALE_KNIGHT));
    struct royale_command command = royale_wait();
    return royale_write(&command, reply, capacity);
}

SENSEI_BOT = {SENSEI_BOT_HEAD, "royale", NULL, begin, turn, NULL};
