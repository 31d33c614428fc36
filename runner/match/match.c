#include "runner/match/match.h"

#include "runner/match/builtin_session.h"
#include "runner/match/external/external_session.h"
#include "runner/match/suspension.h"
#include "runner/seat/machine_check.h"

/* A bot may play on, and worse, without one of its files; but a trusted one may remove its own. */
static bool check_machine(const struct session *session, struct error *error)
{
    for (int seat = 0; seat < session->seats; seat++) {
        const struct match_player *player = &session->players[seat];
        const struct launch *launch = session->match->launches[seat];
        if (player->fault_cause ? !machine_check_fault(player->seat, launch, error)
                                : !session->match->trusted && !machine_check_files(launch, error))
            return false;
    }
    return true;
}

/* A game in which a bot was killed is repeated only once, since the bot may have done it itself. */
static bool must_repeat(const struct session *session, int *kills)
{
    bool was_killed = false;
    for (int seat = 0; seat < session->seats; seat++)
        was_killed |= machine_may_have_killed(session->players[seat].seat);
    return session->was_suspended || session->must_repeat || (was_killed && ++*kills == 1);
}

static void write_game(const struct session_kind *kind, struct session *session,
                       struct game_record *record)
{
    kind->write(session, record);
    record->confined = !session->match->trusted;
    for (int seat = 0; seat < session->seats; seat++)
        record->under_load |= load_marks_game(&session->players[seat].times);
}

static void free_session(const struct session_kind *kind, struct session *session)
{
    kind->free(session);
    for (int seat = 0; seat < session->seats; seat++) {
        seat_destroy(session->players[seat].seat);
        recorder_free(&session->players[seat].recorder);
    }
}

bool match_play(const struct match *match, const _Atomic bool *cancelled,
                struct game_record *record, struct error *error)
{
    const struct session_kind *kind =
        match->referee ? &external_session_kind : &builtin_session_kind;
    bool ok, plays_again;
    int kills = 0;
    struct session_history history = {0};
    do {
        struct session session = {.match = match,
                                  .cancelled = cancelled,
                                  .seats = settings_seats(match->settings),
                                  .suspensions = suspension_count(),
                                  .history = &history};
        ok = kind->play(&session, error);
        plays_again = ok && must_repeat(&session, &kills);
        ok = ok && (plays_again || check_machine(&session, error));
        if (ok && !plays_again)
            write_game(kind, &session, record);
        free_session(kind, &session);
    } while (plays_again);
    return ok;
}
