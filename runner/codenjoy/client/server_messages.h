/* The messages on a Codenjoy server's two sockets, in the forms of all versions since 2018. */
#ifndef RUNNER_CODENJOY_CLIENT_SERVER_MESSAGES_H
#define RUNNER_CODENJOY_CLIENT_SERVER_MESSAGES_H

#include "runner/codenjoy/client/tracker.h"

/* Reads a message of the control socket, as the tracker's `read_board` does. */
enum board_kind board_read(const struct tracker *tracker, const char *message,
                           struct remote_board *board);

/* The request for a player's screen, which the caller frees. */
char *screen_write_request(const char *id, const char *room, const char *game);
/* False if the answer has no score for that player. Does not set `at_ns`. */
bool screen_read_score(const struct tracker *tracker, const cJSON *answer, const char *id,
                       struct screen_score *screen);
/* The server's name for the player's game, or "". */
const char *screen_read_game(const cJSON *answer, const char *id);

#endif
