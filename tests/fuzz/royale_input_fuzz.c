/* A league with its rules; then inputs for the SDK. A refused one changes nothing, and any other
 * can be stepped. */
#include "tests/fuzz/fuzz.h"

#include <sensei/royale.h>

static void look_ahead(const struct royale_view *view)
{
    static struct royale_state state;
    royale_copy(&state, &view->state);
    struct royale_command commands[2];
    for (int seat = 0; seat < 2; seat++) {
        commands[seat] = royale_move(state.players[!seat].queen.at);
        commands[seat].train = royale_trainable(&state, seat, UINT32_MAX);
    }
    royale_step(&state, commands);
    REQUIRE(!state.players[0].disqualified && !state.players[1].disqualified);
    REQUIRE(royale_creep_count(&state) <= ROYALE_MAX_CREEPS);
}

void fuzz_one(struct input input)
{
    static struct royale_view view;
    static char before[sizeof view];
    int variant = take_byte(&input);
    royale_view_start(&view, 1 + variant % ROYALE_LEAGUES);
    view.state.rules = variant / ROYALE_LEAGUES % 2;
    while (input.length > 0) {
        struct input turn = take_piece(&input);
        memcpy(before, &view, sizeof view);
        if (royale_read(&view, turn.bytes, turn.length))
            look_ahead(&view);
        else
            REQUIRE(memcmp(before, (const char *)&view, sizeof view) == 0);
    }
}
