/* The stored frames of a solo game that was played on another server. Such a game has no seed, so
 * its boards are kept, with what was derived from them at the time. There is a line for the start
 * and one for every turn, each of three fields separated by tabs:
 *
 *   input   the board that the server sent, which may itself hold tabs; empty if it sent none
 *   frame   as struct rules' `frame`; empty for a game without rules, which shows its boards
 *   tally   the score, then the game's penalties, separated by spaces
 */
#ifndef RUNNER_REPLAY_STORED_FRAMES_H
#define RUNNER_REPLAY_STORED_FRAMES_H

#include "base/compression.h"
#include "runner/games/game.h"

/* No more lines are added once a game's frames have reached this size. */
#define STORED_FRAMES_FULL_BYTES ((size_t)256 << 20)

enum { STORED_INPUT_MOST_BYTES = 128 * 1024 };

/* Neither text may hold a line end. The frame has no tab, and is shorter than GAME_TEXT_BYTES. */
void stored_frames_add(struct buffer *frames, const struct game *game, const char *input,
                       const char *frame, const struct tally *tally);

/* The caller opens `lines`. The other fields are those of the line that was read last, and are
 * valid until the next one is read. */
struct frame_reader {
    struct unpacker lines;
    const char *input, *frame;
    struct tally tally;
    struct buffer latest_board; /* the last input that was not empty */
};

/* Fails if the line is missing or damaged. `turn` is only for that message. */
bool frame_reader_next(struct frame_reader *reader, const struct game *game, int64_t turn,
                       struct error *error);
/* Adds what a replay draws, as one JSON value. */
void frame_reader_add_frame(const struct frame_reader *reader, struct buffer *out);
void frame_reader_close(struct frame_reader *reader);

#endif
