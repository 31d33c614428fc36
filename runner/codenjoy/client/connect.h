/* The Codenjoy client behind `sensei connect`: it plays bots on a server and records their games.
 *
 *   connect           the event loop, which waits neither for a bot nor for the database
 *   remote_player     one live_bot on one account: takes boards and sends answers
 *   ws_client         one WebSocket, reconnected whenever it is lost
 *   screen_client     the second WebSocket, which brings the score
 *   server_messages   the text of the server's messages
 *   score_matcher     which score belongs to which board
 *   tick_estimate     how many ticks lay between two boards
 *   tracker           what a board means: plain_tracker for any game, tetris_tracker for Tetris
 *   game_splitter     cuts the ticks into games
 *   remote_game       one game's record, which the database writer stores
 *   game_finisher     ends a played game's process, and gives the game to the writer
 *   board_url         an account's URL; bot_urls pairs bots with them */
#ifndef RUNNER_CODENJOY_CLIENT_CONNECT_H
#define RUNNER_CODENJOY_CLIENT_CONNECT_H

#include "db/sqlite/db.h"
#include "runner/codenjoy/client/board_url.h"
#include "runner/codenjoy/client/tracker.h"
#include "runner/seat/seat.h"

enum { CONNECT_MOST_TICKS = 100000 };

struct connect_options {
    struct settings settings; /* their turn limit is the length of a game */
    const struct tracker *tracker;
    bool is_tick_stated; /* the user set turn-ms, so it is not measured */
    int64_t tournament_id;
    int64_t games; /* for each bot; 0 for no limit */
    const char *room;
    int silence_s; /* reconnect after this long without a board */
    bool is_insecure, is_trusted;
    /* Shows the user a message about a bot, which is in lower case and has no full stop. */
    void (*report)(const char *bot, const char *format, ...) PRINTF_LIKE(2);
};

static inline int64_t connect_game_ticks(const struct connect_options *options)
{
    return options->settings.game->turn_limit(options->settings.values);
}

/* A bot and the account that it plays on. */
struct remote_entry {
    const char *name;
    int64_t version_id;
    const struct launch *launch;
    const struct board_url *board_url;
};

/* Plays until the games are done or interrupt_requested, and stores all that was played. If a
 * server refuses one bot, the others play on, and then this fails with the cause. */
bool connect_play(const struct connect_options *options, const struct remote_entry *entries,
                  size_t count, struct db *db, struct error *error);

#endif
