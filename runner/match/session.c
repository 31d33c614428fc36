#include "runner/match/session.h"

#include "base/monotonic.h"
#include "runner/match/game_seat.h"
#include "runner/match/suspension.h"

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
