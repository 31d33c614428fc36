/* One player's game in the round being played. Its move source sets replies, and each tick
 * takes the one that is waiting. */
#ifndef RUNNER_EVENT_LIVE_GLASS_H
#define RUNNER_EVENT_LIVE_GLASS_H

#include "runner/event/journal.h"
#include "runner/games/settings.h"

enum {
    /* A longer reply is cut down to its commands. */
    GLASS_VERBATIM_BYTES = 256,
    /* A game's replies may total this much plus GLASS_VERBATIM_BYTES for each tick played. A reply
     * beyond that is ignored, so that the longest game can still be stored. */
    GLASS_SPARE_BYTES = 1 << 20,
    /* A sound bot may pass a few times before its first command. */
    GLASS_OPENING_PASSES = 5,
};

/* `{0}` is a glass without a game. */
struct live_glass {
    void *state; /* NULL unless the player is in the round, or was in the latest */
    int64_t turns;
    int64_t reply_bytes; /* played so far */
    int64_t score_gain;  /* in the latest tick */
    bool levelled_up;
    int64_t replies;     /* played so far */
    bool has_commanded;  /* in one of them */
    int64_t late_streak; /* ticks in a row that have passed without the reply */

    struct buffer reply; /* the latest */
    bool has_replied, is_reply_waiting, was_over_budget;
    int64_t thinking_ns;
};

void glass_start(struct live_glass *glass, const struct settings *settings, uint64_t seed);
/* Ends the game and forgets a waiting reply. */
void glass_clear(struct live_glass *glass);
void glass_free(struct live_glass *glass);

/* If a reply is already waiting, this one is dropped. */
void glass_set_reply(struct live_glass *glass, const char *reply, size_t length,
                     int64_t thinking_ns);
/* The waiting reply, if there is one, for the journal and glass_step. Its text is borrowed. */
struct journal_entry glass_take_move(struct live_glass *glass, size_t player, bool is_reply_owed);
void glass_step(struct live_glass *glass, struct move move);
/* True if this game has had more than the opening passes, and no command in any reply. */
bool glass_lacks_commands(const struct live_glass *glass);

/* These need a glass with a game. */
struct tally glass_tally(const struct live_glass *glass);
int64_t glass_level(const struct tally *tally);
int64_t glass_tie_break(const struct tally *tally);
/* Adds the board's JSON as it goes over the wire. */
void glass_write_board(const struct live_glass *glass, struct buffer *out);
/* Adds what a page draws, as JSON. */
void glass_write_frame(const struct live_glass *glass, struct buffer *out);

/* Adds the commands that the rules find in a reply, such as "ACT(2),LEFT,DOWN". */
void glass_write_commands(const char *reply, size_t length, struct buffer *out);

#endif
