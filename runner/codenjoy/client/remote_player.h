/* One bot playing on one account. Nothing here blocks: wait on the ws_loop and on the descriptors
 * from live_bot_watch, then call remote_player_update. */
#ifndef RUNNER_CODENJOY_CLIENT_REMOTE_PLAYER_H
#define RUNNER_CODENJOY_CLIENT_REMOTE_PLAYER_H

#include "runner/codenjoy/client/game_splitter.h"
#include "runner/codenjoy/client/screen_client.h"

/* A board and the answer to it. */
struct exchange {
    struct remote_board board; /* its `text` is NULL before the first */
    int64_t opening;           /* the control socket's `openings` when it came */
    int64_t received_at_ns;
    struct live_answer answer;
    int64_t answered_at_ns; /* 0 until the answer is sent */
};

struct remote_player {
    const struct connect_options *options;
    const struct remote_entry *entry;
    struct strings addresses; /* the server's */
    struct ws_client control;
    struct screen_client screen;
    struct live_bot bot;
    struct tick_estimate estimate;
    struct game_splitter splitter;

    struct exchange previous, current;
    struct inferred_ticks ticks; /* from the one to the other */
    bool is_recorded;            /* the splitter has those ticks */
    int64_t tick;                /* of the current board, from 0 */
    bool was_silent;             /* the socket was dropped for silence since that board */

    int64_t opened_at_ns;
    int64_t fault_count;
    bool is_done;
    char *failure; /* why it could not play on; NULL if it could */
};

/* Borrows all that it is given, and must not be moved. Call remote_player_free whether or not this
 * succeeds. */
bool remote_player_open(struct remote_player *player, const struct connect_options *options,
                        const struct remote_entry *entry, struct ws_loop *ws_loop,
                        struct game_finisher *finisher, struct error *error);
/* Fails only if the runner did. */
bool remote_player_update(struct remote_player *player, struct error *error);
/* Stores what has been played, and starts to disconnect. */
void remote_player_stop(struct remote_player *player);
bool remote_player_is_done(const struct remote_player *player);
bool remote_player_is_disconnected(const struct remote_player *player);
void remote_player_free(struct remote_player *player);

#endif
