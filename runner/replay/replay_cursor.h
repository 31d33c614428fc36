/* runner/replay reads stored games back, turn by turn.
 *
 *   replay_cursor   steps through a stored game; the other files and all callers go through it
 *   stored_frames   the boards that are kept for a game that was played on another server
 *   stored_asks     the inputs and summaries that are kept for a referee's game
 *   referee_log     that referee's own log
 *   replay_json     what the replay viewer in the browser loads
 *   trace           a game as JSON Lines; trace_verify checks such a file against the rules
 *
 * A cursor has one of three sources. Usually the rules play the game again from its seed and its
 * replies. A game from another server has no seed, so its stored frames are read instead.
 * A referee is never run again: its game is read from its stored asks.
 *
 *     while (replay_cursor_has_turn(cursor) && replay_cursor_step(cursor, error))
 *         ...read cursor->moves, or call replay_cursor_add_frame...
 */
#ifndef RUNNER_REPLAY_REPLAY_CURSOR_H
#define RUNNER_REPLAY_REPLAY_CURSOR_H

#include "runner/games/settings.h"
#include "runner/match/recorder.h"
#include "runner/replay/stored_asks.h"
#include "runner/replay/stored_frames.h"

struct replay_cursor {
    struct game_record record;
    const struct game *game;
    int64_t turn; /* how many turns have been played */
    /* The turn just played, by seat. A move's text is valid until the next step. */
    struct move moves[GAME_MAX_SEATS];
    double thinking_us[GAME_MAX_SEATS];
    struct playback playbacks[GAME_MAX_SEATS];

    /* The rules as the source. */
    void *state; /* NULL with the other sources */
    struct settings settings;
    uint64_t seed;
    bool has_ended;

    struct frame_reader frames;
    struct ask_reader asks; /* if the game has a `referee` */
};

/* Both return a cursor at turn 0, or NULL on failure. The second takes ownership of the record. */
struct replay_cursor *replay_cursor_open(struct db *db, int64_t game_id, struct error *error);
struct replay_cursor *replay_cursor_from_record(struct game_record *record, struct error *error);
/* Accepts NULL. */
void replay_cursor_close(struct replay_cursor *cursor);

bool replay_cursor_has_turn(const struct replay_cursor *cursor);
bool replay_cursor_step(struct replay_cursor *cursor, struct error *error);

/* Whether the seat is sent an input for the coming turn; a referee's may be empty. */
bool replay_cursor_is_asked(const struct replay_cursor *cursor, int seat);

/* These three are struct rules' `frame`, `input` and `tally`, at the cursor's turn. No input is
 * added if the bot was not sent it, because it was still thinking or had already failed. A
 * referee's game has no frames, and tallies of zero. */
void replay_cursor_add_frame(const struct replay_cursor *cursor, struct buffer *out);
void replay_cursor_add_input(const struct replay_cursor *cursor, int seat, struct buffer *out);
void replay_cursor_tally(const struct replay_cursor *cursor, int seat, struct tally *tally);

#endif
