/* Code Royale as the runner plays it.
 *
 *   map.c          a new game from a seed
 *   turn.c         one turn; its phases are orders.c, creeps.c and structures.c
 *   collisions.c   pushing bodies apart
 *   creep_kinds.c  the figures of each type of creep
 *   royale_reply   reads a bot's reply
 *   royale_views   writes a bot's input and a replay's frames */
#ifndef RUNNER_GAMES_ROYALE_ROYALE_GAME_H
#define RUNNER_GAMES_ROYALE_ROYALE_GAME_H

#include "runner/games/game.h"

#include <sensei/royale_rules.h>

enum {
    ROYALE_OPTION_FIRST_TURN_MS = COMMON_OPTION_COUNT,
    ROYALE_OPTION_LEAGUE,
    ROYALE_OPTION_RULES,
    ROYALE_OPTION_COUNT
};

/* What the rules of `royale_game` take as their state. */
struct royale_match {
    struct royale_state state;
    char offences[2][GAME_CAUSE_BYTES];
};

extern const struct game royale_game;

#endif
