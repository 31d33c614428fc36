/* Lends a worker's core to work that somebody waits for, such as the check of an upload. Beside a
 * game, that work would be slow, and would take time from a bot that goes by the wall clock. So the
 * worker abandons its game, waits, and then plays it again.
 *
 * Borrowers cannot stop play. They all share one core, a loan ends after CORE_LOAN_LONGEST_S, the
 * lender then plays for as long as it has waited, and no game is abandoned twice. */
#ifndef RUNNER_MATCH_CORE_LOAN_H
#define RUNNER_MATCH_CORE_LOAN_H

#include <sched.h>
#include <stdbool.h>
#include <stdint.h>

enum { CORE_LOAN_LONGEST_S = 30 };

/* A worker. It must stay in place from joining to leaving. */
struct core_lender {
    _Atomic bool must_abandon; /* the game in play; it stays set once the lender has left */

    /* Guarded by the mutex of core_loan.c. */
    int core;
    bool has_left, is_replaying;
    int64_t lends_from_ns;
    struct core_lender *next;
};

void core_lender_join(struct core_lender *lender, int core);
/* Before each game: waits while the core is lent. `is_replaying` if it abandoned that game. */
void core_lender_wait(struct core_lender *lender, bool is_replaying);
void core_lender_end_game(struct core_lender *lender);
/* Any thread may call it. It ends the wait, and the game. */
void core_lender_leave(struct core_lender *lender);

struct core_loan {
    uint64_t number; /* 0 if nothing was lent */
    cpu_set_t cores_before;
};

/* Moves the calling thread, with the processes that it starts, to a lent core. It never waits, and
 * does nothing if some core has no worker, or if no worker can lend just now. */
struct core_loan core_loan_begin(void);
void core_loan_end(const struct core_loan *loan);

#endif
