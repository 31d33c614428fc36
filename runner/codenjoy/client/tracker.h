/* What the client makes of a game's boards. plain_tracker serves any game: it reads nothing in a
 * board, and takes the points from the server and the ticks from the clock. tetris_tracker works
 * them out by the rules, and is all that the client knows of Tetris. */
#ifndef RUNNER_CODENJOY_CLIENT_TRACKER_H
#define RUNNER_CODENJOY_CLIENT_TRACKER_H

#include "runner/games/settings.h"

struct remote_board {
    char *text; /* on one line */
    uint64_t fingerprint;
    void *reading; /* the tracker's own, from malloc; may be NULL */
};

void remote_board_free(struct remote_board *board);

enum board_kind {
    BOARD_PLAYABLE,
    BOARD_NOT_IN_PLAY, /* it gets an empty reply */
    BOARD_FOREIGN,     /* it is of another game, or malformed */
};

/* What the screen socket said of a player in one tick. */
struct screen_score {
    int64_t score;
    uint64_t fingerprint; /* of the board that the score belongs to */
    int64_t at_ns;
    bool rivals_have_points; /* some other player on the field has a score that is not 0 */
};

/* What the client knows of the time between two boards. */
struct board_gap {
    const char *reply; /* NULL if none was sent */
    size_t length;
    int64_t late_ticks; /* by the clock, before the reply */
    bool is_broken;     /* the connection was lost meanwhile */
    int64_t ticks;      /* by the clock, in all */
};

/* The ticks that lead from one board to the next. */
struct inferred_ticks {
    int64_t count;      /* at least 1 */
    int64_t reply_tick; /* from 0; negative if the reply never took effect */
};

struct score_change {
    int64_t points;    /* beyond those that `play_tick` gave */
    bool was_set_back; /* by the host, so it is not the bot's loss */
};

/* `state` is one player's, and starts as `state_bytes` of zeros. */
struct tracker {
    size_t state_bytes;
    bool works_out_score;     /* where the server tells none */
    bool restarts_bot;        /* each game gets a fresh process */
    const char *foreign_text; /* what the user is told of BOARD_FOREIGN */

    /* Fills in `board` only with BOARD_PLAYABLE. */
    enum board_kind (*read_board)(const char *text, struct remote_board *board);
    /* Of the screen's recoded copy of a board, which may be NULL. */
    uint64_t (*fingerprint)(const cJSON *board);

    /* At the first board. `screen` may be NULL. */
    void (*start)(void *state, const struct settings *settings, const struct remote_board *board,
                  const struct screen_score *screen);
    /* Zeroes the counts. */
    void (*start_game)(void *state);
    /* Without a board, it assumes one tick with the reply in time. The board and the reply are
     * borrowed until `play_tick` has played all the ticks. */
    struct inferred_ticks (*infer)(void *state, const struct board_gap *gap,
                                   const struct remote_board *board);
    /* Plays the next inferred tick, and returns the points that it is known to give. */
    int64_t (*play_tick)(void *state);
    struct score_change (*take_score)(void *state, const struct screen_score *screen);
    /* Writes the game so far, with `score` as its score. `frame` has GAME_TEXT_BYTES of room, and
     * is left empty if the board itself is to be shown. */
    void (*describe)(const void *state, int64_t score, int64_t late_ticks, char *frame,
                     struct tally *tally);
    /* Adds the measures that a tally lacks. May be NULL. */
    void (*add_measures)(const void *state, cJSON *measures);
};

extern const struct tracker plain_tracker, tetris_tracker;

const struct tracker *tracker_of(const struct game *game);
/* Makes a fingerprint of the traits, and frees them. */
uint64_t fingerprint_of(struct buffer *traits);

#endif
