#include "runner/match/session.h"

#include "base/monotonic.h"
#include "runner/match/game_seat.h"
#include "runner/match/suspension.h"

/* A check of bots that take their time is shorter, but still has a turn after the first. */
enum { CHECK_TURNS = 20, CHECK_LEAST_TURNS = 2, CHECK_THINKING_S = 5 };

bool session_start_seat(struct session *session, int seat, struct error *error)
{
    const struct match *match = session->match;
    struct seat_limits limits = {.dice_seed = dice_seed_of(match->seed, seat),
                                 .trusted = match->trusted,
                                 .has_rival = session->seats > 1};
    session->players[seat].seat =
        game_seat_start(match->launches[seat], match->settings, limits, error);
    return session->players[seat].seat != NULL;
}

bool session_check_suspension(struct session *session)
{
    session->was_suspended = session->was_suspended || suspension_count() != session->suspensions;
    return session->was_suspended;
}

bool session_has_checked_enough(const struct session *session, int64_t turns, int64_t thinking_ns)
{
    return session->match->is_check
           && turns
                  >= (thinking_ns >= CHECK_THINKING_S * NS_PER_S ? CHECK_LEAST_TURNS : CHECK_TURNS);
}

void session_note_fault(struct match_player *player, enum seat_state fault, const char *cause,
                        int64_t turn)
{
    player->fault = fault;
    player->fault_cause = cause;
    player->fault_turn = turn;
}

void session_write_player(struct session *session, int seat, const struct tally *tally,
                          struct seat_record *record)
{
    const struct match_player *player = &session->players[seat];
    const struct turn_times *times = &player->times;
    recorder_write(&player->recorder, session->match->settings->game, tally, record);
    if (times->turns > 0)
        record->wait_mean_us = (double)times->waiting_ns / (double)times->turns / NS_PER_US;
    if (player->fault_cause)
        seat_record_set_fault(record, player->fault, player->fault_cause, player->fault_turn);
    seat_finish(player->seat, true);
    seat_record_set_log(record, seat_log(player->seat));
    record->peak_memory_kb = seat_peak_memory_kb(player->seat);
}
