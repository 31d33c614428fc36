/* The screen socket, on which a server gives a player's score: each request gets one answer, at the
 * next tick. A server may lack this socket, so nothing here counts as a failure. */
#ifndef RUNNER_CODENJOY_CLIENT_SCREEN_CLIENT_H
#define RUNNER_CODENJOY_CLIENT_SCREEN_CLIENT_H

#include "runner/codenjoy/client/score_matcher.h"
#include "runner/codenjoy/client/tick_estimate.h"
#include "runner/codenjoy/client/ws_client.h"

struct screen_client {
    struct ws_client client; /* the owner initialises, closes and frees it */
    const struct connect_options *options;
    const struct remote_entry *entry;
    struct score_matcher matcher;
    char *request;
    bool has_checked_game;
    int64_t requested_opening; /* the client's `openings` at the latest request */
    bool is_answered;
    bool has_new_board;         /* since that request; the owner sets it at each board */
    struct screen_score latest; /* all zero while the answers lack the player */
};

/* Borrows its arguments. The owner frees `request`. */
struct screen_client screen_client_create(const struct connect_options *options,
                                          const struct remote_entry *entry);
void screen_client_receive(struct screen_client *screen, struct tick_estimate *estimate);
/* Connects or sends a request, if that is due. */
void screen_client_request(struct screen_client *screen);
/* Whether a score for the latest board may yet come. */
bool screen_client_is_live(const struct screen_client *screen);

#endif
