/* Recording one seat's play, and reading it back. There are two streams, each with an entry for
 * every turn until the bot is gone:
 *
 *   moves     a number in LEB128: 0 absent, 1 late, or 2 + the length of the reply that follows
 *   thinking  one byte, round(8 * log2(1 + microseconds)): within 5%, up to an hour
 */
#ifndef RUNNER_MATCH_RECORDER_H
#define RUNNER_MATCH_RECORDER_H

#include "base/compression.h"
#include "db/tables/games.h"
#include "runner/games/game.h"
#include "runner/seat/seat.h"

/* The most that one seat's replies may come to in a game. */
#define RECORDER_LIMIT_BYTES ((size_t)256 << 20)

/* `{0}` is an empty one. */
struct recorder {
    struct buffer moves, thinking;
    int64_t replies, thinking_sum_ns, thinking_worst_ns;
};

/* False if the reply would take the game past the limit. */
bool recorder_has_room(const struct recorder *recorder, const struct move *move);
/* `thinking_ns` is 0 for a turn in which the bot did not finish thinking. */
void recorder_add(struct recorder *recorder, const struct move *move, int64_t thinking_ns);
void recorder_free(struct recorder *recorder);

/* Fills in the record's packed streams, its thinking times, and all that the rules say: score,
 * penalties, measures, and the status "ok", or "invalid" with its cause. */
void recorder_write(const struct recorder *recorder, const struct game *game,
                    const struct tally *tally, struct seat_record *record);
void seat_record_set_fault(struct seat_record *record, enum seat_state fault, const char *cause,
                           int64_t turn);
/* Stores an excerpt as text and, if there is more, all that is kept in compressed form. It also
 * takes the attributes that the bot printed. */
void seat_record_set_log(struct seat_record *record, const struct bot_log *log);

/* Reads a record's streams. It unpacks as it goes, so it holds little more than one reply. */
struct playback {
    struct unpacker moves, thinking;
    size_t turn;
};

/* The record's streams are borrowed. Call playback_close whether or not this succeeds. */
bool playback_open(struct playback *playback, const struct seat_record *record,
                   struct error *error);
/* The move's text is valid until the next call. Fails if the stream is damaged. */
bool playback_next(struct playback *playback, struct move *move, double *thinking_us,
                   struct error *error);
void playback_close(struct playback *playback);

#endif
