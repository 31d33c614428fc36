/* The record of one game on a server, and the database job that stores it. */
#ifndef RUNNER_CODENJOY_CLIENT_REMOTE_GAME_H
#define RUNNER_CODENJOY_CLIENT_REMOTE_GAME_H

#include "db/sqlite/db_writer.h"
#include "runner/codenjoy/client/connect.h"
#include "runner/match/recorder.h"

struct remote_game {
    struct db_job job;
    const struct game *description;
    struct game_record record; /* its `turns` are those so far */
    struct recorder recorder;
    struct buffer stored_frames;
    struct tally tally;
    struct bot_log log; /* so far, without that of `seat` */
    struct seat *seat;  /* owned: the process that played last, or NULL */
    int64_t restarts;
    cJSON *measures; /* those that the tally lacks */
};

/* The bot's game with that index, from 0. */
struct remote_game *remote_game_create(const struct connect_options *options, int64_t version_id,
                                       int64_t index);
/* Called for the start, and after each turn. `board` is "" if the server sent none. */
void remote_game_add_frame(struct remote_game *game, const char *board, const char *frame,
                           const struct tally *tally);
/* Takes ownership of a process that has failed, or that played this game to its end. */
void remote_game_take_seat(struct remote_game *game, struct seat *seat);
/* Takes what has been logged so far by a process that goes on to play the next game. */
void remote_game_take_log(struct remote_game *game, struct seat *seat);
/* Ends the process that played last, unless that is done. See seat_finish for `graceful`. */
void remote_game_end_process(struct remote_game *game, bool graceful);
/* Ends the process, packs the recordings, and gives the game to the writer. */
void remote_game_submit(struct remote_game *game, struct db_writer *writer);
void remote_game_discard(struct remote_game *game);

#endif
