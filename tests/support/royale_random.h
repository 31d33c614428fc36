/* Seeded random players that reach the corners of Code Royale's rules. */
#ifndef TESTS_SUPPORT_ROYALE_RANDOM_H
#define TESTS_SUPPORT_ROYALE_RANDOM_H

#include <sensei/royale.h>

enum { RANDOM_REPLY_BYTES = 200 };

struct random_player {
    uint64_t dice;
    int saves_until_turn; /* builds mines, then barracks, and trains nothing before this turn */
    int garbles_one_in;   /* replies; 0 for never */
    struct royale_command order; /* repeated until it is done */
};

int random_below(uint64_t *dice, int bound);
/* Two lines. Unless garbled they may draw a warning, but never disqualify. */
void random_reply(struct random_player *player, const struct royale_state *state, int seat,
                  char reply[RANDOM_REPLY_BYTES]);

#endif
