/* What the bot has learnt of the current level. A board shows neither the lines cleared so far nor
 * which figures the level deals, so it keeps count. `{0}` knows nothing yet. */
#ifndef BEAM_LEVEL_H
#define BEAM_LEVEL_H

#include <sensei/tetris.h>

/* The lines needed on a level that no number of them is known to end. */
enum { LINES_ENDLESS = 1000000 };

struct level {
    int number;
    int lines_needed;  /* from 1 to LINES_ENDLESS */
    int figure_count;  /* how many kinds it deals */
    bool allows_fours; /* four-line clears take the I, and room for a stack */
    bool needs_lanes;  /* it deals only O, S and Z, which pack in lanes two columns wide */

    int boards, lines; /* so far */
    unsigned figures_seen;
    bool goal_grows; /* with the level's number, as in the sets `probability` and `easy` */
    struct {
        int cells;
        bool was_blocked, goal_was_met;
    } previous_board;
};

void level_observe(struct level *level, const struct tetris_board *board);

#endif
