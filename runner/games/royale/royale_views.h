/* A state as text: for a player, and for a replay. Each function returns the length. */
#ifndef RUNNER_GAMES_ROYALE_ROYALE_VIEWS_H
#define RUNNER_GAMES_ROYALE_ROYALE_VIEWS_H

#include <sensei/royale_rules.h>

enum { ROYALE_INPUT_BYTES = 12 * 1024 };

/* What the seat reads before its next answer; on turn 0, the lines about the map come first. */
size_t royale_write_input(const struct royale_state *state, int seat, char *out);

/* One JSON object of at most 16 kB, with nothing hidden. Owners are seats.
 *
 *   {"turn": 12,
 *    "players": [{"gold": 40, "hp": 95, "disqualified": false, "warnings": ["TRAIN: ..."]}, {...}],
 *    "knight_hp": 30,
 *    "sites": [[x, y, radius, gold, maxRate, structure, owner, p1, p2], ...],
 *    "units": [[id, owner, type, x, y, hp], ...]}
 *
 * `turn` counts the turns played, and `warnings` are those of the last one. A site's id is its
 * place in the list. On the field of 1920 by 1000, y grows downwards.
 *
 *   structure    p1                       p2
 *   -1 none      -1                       -1
 *    0 mine      gold a turn              -1
 *    1 tower     HP, up to 800            range, from the site's centre
 *    2 barracks  turns left, 0 if idle    the type it trains
 *
 *   type         radius   full HP         turns to train
 *   -1 queen     30       as on turn 0
 *    0 knight    20       knight_hp       5
 *    1 archer    25       45              8
 *    2 giant     40       200             10
 *
 * A unit keeps its id from frame to frame, and no id is used twice. The queens are 0 and 1. */
size_t royale_write_frame(const struct royale_state *state, char *out);

#endif
