/* One attempt at a match, under a referee that may fail: the built-in rules, or a program. This is
 * what the two kinds share. */
#ifndef RUNNER_MATCH_SESSION_H
#define RUNNER_MATCH_SESSION_H

#include "runner/match/load.h"
#include "runner/match/match.h"
#include "runner/match/recorder.h"

struct match_player {
    struct seat *seat; /* NULL until it is started */
    struct recorder recorder;
    struct turn_times times;
    enum seat_state fault;
    const char *fault_cause; /* borrowed; NULL without a fault */
    int64_t fault_turn;
};

/* What the kind remembers from one attempt to the next. */
struct session_history {
    int repeats;          /* that it has asked for */
    bool has_wronged_bot; /* the referee has given up on a reply that was in time */
};

struct session {
    const struct match *match;
    const _Atomic bool *cancelled;
    int seats;
    struct match_player players[GAME_MAX_SEATS];
    void *state;          /* the kind's own */
    uint64_t suspensions; /* at the start */
    bool was_suspended;
    bool must_repeat; /* the kind does not trust this attempt */
    struct session_history *history;
};

struct session_kind {
    /* Plays to the end, or until the session is to be repeated, and notes the bots' faults. */
    bool (*play)(struct session *session, struct error *error);
    /* Fills in the turns and the results, with session_write_player for each seat. */
    void (*write)(struct session *session, struct game_record *record);
    /* Follows every call of `play`. */
    void (*free)(struct session *session);
};

bool session_start_seat(struct session *session, int seat, struct error *error);
/* Updates `was_suspended`, and returns it. It costs a system call. */
bool session_check_suspension(struct session *session);
/* Whether a check may end, once a bot has had so many turns and all have thought for so long. */
bool session_has_checked_enough(const struct session *session, int64_t turns, int64_t thinking_ns);
void session_note_fault(struct match_player *player, enum seat_state fault, const char *cause,
                        int64_t turn);
/* Ends the bot, and fills in its moves, times, status and log. */
void session_write_player(struct session *session, int seat, const struct tally *tally,
                          struct seat_record *record);

#endif
