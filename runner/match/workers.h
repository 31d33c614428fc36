/* Threads that play games, each pinned to a core that its bots then share with it. One thread, the
 * supervisor's, calls these functions. */
#ifndef RUNNER_MATCH_WORKERS_H
#define RUNNER_MATCH_WORKERS_H

#include "runner/match/match.h"

struct workers;

struct workers *workers_start(int count, struct error *error);
/* True while few enough games are waiting that the supervisor should add more. */
bool workers_want_more(struct workers *workers);
/* The games that wait or are being played, as of the last workers_take. */
size_t workers_count_unfinished(const struct workers *workers);
/* `record` says which game it is; the rest of it is filled in by playing. */
void workers_add(struct workers *workers, const struct match *match,
                 const struct game_record *record);
/* Sleeps until games are wanted, all are done, or `timeout_ns` is over. Fails if a worker has. */
bool workers_wait(struct workers *workers, int64_t timeout_ns, struct error *error);

/* Moves a finished game to `record`, if one is ready. Games come in the order they were added, so
 * that their ids do not depend on scheduling; but none is held back for long by a slow one. */
bool workers_take(struct workers *workers, struct game_record *record);
/* True once every game that was added has been taken. */
bool workers_are_idle(struct workers *workers);

/* Abandons the games in play and ends the threads. Finished games can still be taken. */
void workers_stop(struct workers *workers);
/* Accepts NULL. */
void workers_destroy(struct workers *workers);

#endif
