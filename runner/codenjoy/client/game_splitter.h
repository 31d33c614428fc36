/* Cuts one bot's endless play on a server into games, and hands each to the finisher, so that a
 * long session is stored as it goes.
 *
 * A game's score is the points gained in it: those that the tracker knows of, corrected whenever
 * the server gives its own score. So a few lost screens do no harm. */
#ifndef RUNNER_CODENJOY_CLIENT_GAME_SPLITTER_H
#define RUNNER_CODENJOY_CLIENT_GAME_SPLITTER_H

#include "runner/codenjoy/client/game_finisher.h"
#include "runner/match/live_bot.h"

/* The owner sets the first four members and zeroes the rest. */
struct game_splitter {
    const struct connect_options *options;
    const struct remote_entry *entry;
    struct game_finisher *finisher;
    void *tracked; /* the tracker's state */

    struct remote_game *game; /* NULL before the first board and after the last */
    int64_t game_count, gain, late_ticks;
    bool has_server_score;
    int64_t boards_unscored;           /* in a row without the server's score */
    int64_t scored_from, scored_until; /* the game's turns that the server's scores span */
};

/* How play came from one board to the next. */
struct board_transition {
    struct inferred_ticks ticks;       /* the latest that the tracker inferred */
    struct live_answer *answer;        /* to the earlier board; the splitter takes its `ended` */
    const struct remote_board *board;  /* NULL if the tick is only assumed */
    const struct screen_score *screen; /* may be NULL */
};

/* At the first board. */
void game_splitter_begin(struct game_splitter *splitter, const struct remote_board *board,
                         const struct screen_score *screen);
/* Fails if the game has grown too large; game_splitter_end still stores it. */
bool game_splitter_add(struct game_splitter *splitter, const struct board_transition *transition,
                       struct error *error);
/* Stores what has been played of the current game, as partial. */
void game_splitter_end(struct game_splitter *splitter, struct live_answer *last);

#endif
