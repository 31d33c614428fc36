/* The asks of a referee's game, grouped into turns. Only the referee knows the game's own turns, so
 * turn N is the Nth ask of each seat, which is how logs and faults count too. */
#ifndef RUNNER_REPLAY_STORED_ASKS_H
#define RUNNER_REPLAY_STORED_ASKS_H

#include "runner/match/external/transcript.h"

struct seat_ask {
    int64_t number;               /* among all the game's asks, from 0 */
    struct buffer input, summary; /* empty if they are withheld */
    struct buffer reply;
    enum move_kind move;
    double thinking_us;
    struct seat_ask *later;
};

struct ask_reader {
    /* By seat, in the turn just played and in the coming one; NULL if it is not asked. */
    struct seat_ask *played[RECORD_MAX_SEATS], *coming[RECORD_MAX_SEATS];
    /* A bot is private, and the referee may quote it in any input or summary. */
    bool withholds;
    const struct seat_record *players;
    struct transcript transcript;

    /* A seat that is asked more often than another is read ahead, as far as this. */
    struct seat_ask *latest[RECORD_MAX_SEATS];
    int64_t count;
};

/* The record is borrowed. Call ask_reader_close whether or not this succeeds. */
bool ask_reader_open(struct ask_reader *reader, const struct game_record *record,
                     struct error *error);
/* A player may read their own bot's inputs, since the bot could log them anyway. */
bool ask_reader_shows_input(const struct ask_reader *reader, int seat);
/* Plays a turn. Fails if a stream is damaged. */
bool ask_reader_next(struct ask_reader *reader, struct error *error);
/* Accepts `{0}`. */
void ask_reader_close(struct ask_reader *reader);

#endif
