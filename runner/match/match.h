/* One game, from starting its bots to a record that is ready to store.
 *
 * This folder has the ways in which bots play a game:
 *
 *   match             one game, played again until its result can be trusted
 *   session           one attempt: builtin_session by our rules, external/ by a referee program's
 *   workers           threads that play many matches
 *   core_loan         lends a worker's core to work that somebody waits for
 *   suspension        detects Ctrl-Z, so that a match is played again
 *   live_bot          a bot in live play, at an event or on a server
 *   live_bot_pool     live bots on threads of their own
 *   game_seat         starts a seat with a game's settings
 *   reply_check       finds last words, stray output and bots that give no command
 *   recorder          a seat's moves as they are stored, and reading them back
 *   load              whether other work on the machine took time from the bots
 *   start_attributes  those that a built-in game has before its first turn */
#ifndef RUNNER_MATCH_MATCH_H
#define RUNNER_MATCH_MATCH_H

#include "db/tables/games.h"
#include "runner/games/settings.h"
#include "runner/referees/referee.h"
#include "runner/seat/seat.h"

/* Its pointers are borrowed. */
struct match {
    const struct settings *settings;
    uint64_t seed;
    const struct launch *launches[GAME_MAX_SEATS];
    bool trusted;
    const struct referee *referee; /* NULL for a built-in game */
    bool may_fail; /* then the workers put a failure in its record, and go on with the others */
    /* Only the bots' faults are wanted, so it may end before the game does. */
    bool is_check;
};

/* Fills in the turns, and the players' results and ranks. It fails only if the runner did, or with
 * ERROR_INTERRUPTED once `*cancelled` is set; the record is then unchanged. */
bool match_play(const struct match *match, const _Atomic bool *cancelled,
                struct game_record *record, struct error *error);

#endif
