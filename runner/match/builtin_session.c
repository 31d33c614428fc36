/* Time passes as on a real server, but nobody waits for a clock: a turn follows as soon as its
 * replies are in. A reply that took n whole turn limits is held back for n turns, which pass as
 * late. The bots of a duel are asked one after the other, so each has the core to itself. */
#include "runner/match/builtin_session.h"

#include "base/monotonic.h"
#include "runner/match/reply_check.h"
#include "runner/match/start_attributes.h"

#include <stdlib.h>

/* A shorter turn cannot hide a suspension that matters, and is not worth a system call. */
#define SUSPICIOUS_TURN_NS NS_PER_MS

struct turn_state {
    struct reply_check check;
    int64_t first_turn_ns;
    /* The result of the latest input: some late turns, then `outcome`. */
    int64_t late_turns;
    struct move outcome;
    int64_t thinking_ns;
    bool due; /* it is to be asked in this turn */
};

struct builtin_session {
    struct session *session;
    const struct game *game;
    void *state;
    cJSON *attributes;
    int64_t turn, turn_limit;
    struct turn_state seats[GAME_MAX_SEATS];
    char input[GAME_TEXT_BYTES];
};

static void note_fault(struct builtin_session *run, int seat, enum seat_state fault,
                       const char *cause)
{
    run->seats[seat].outcome = (struct move){.kind = MOVE_ABSENT};
    session_note_fault(&run->session->players[seat], fault, cause, run->turn);
}

static void judge(struct builtin_session *run, int seat, int64_t turn_ns, int64_t allowed_turns)
{
    struct match_player *player = &run->session->players[seat];
    struct turn_state *turn = &run->seats[seat];
    struct reply reply = seat_reply(player->seat);
    enum seat_state state = seat_state(player->seat);
    int64_t whole_turns = reply.thinking_ns / turn_ns;
    turn->thinking_ns = reply.thinking_ns;
    if (run->turn == 0)
        turn->first_turn_ns = reply.thinking_ns;
    turn_times_add(&player->times, reply.thinking_ns, reply.waiting_ns);
    turn->late_turns = whole_turns < allowed_turns ? whole_turns : allowed_turns;
    turn->outcome = (struct move){MOVE_REPLY, reply.text, reply.length};

    /* A bot that has never replied is not excused by a short game. */
    bool game_ended_first =
        allowed_turns < run->game->patience_turns && whole_turns >= allowed_turns && run->turn > 0;
    if (game_ended_first)
        turn->outcome = (struct move){.kind = MOVE_ABSENT};
    else if (state != SEAT_REPLIED)
        note_fault(run, seat, state, seat_cause(player->seat));
    else if (!recorder_has_room(&player->recorder, &turn->outcome))
        note_fault(run, seat, SEAT_INVALID, "its replies in this game came to more than 256 MiB");
}

static bool ask(struct builtin_session *run, int seat, struct error *error)
{
    struct session *session = run->session;
    struct match_player *player = &session->players[seat];
    struct turn_state *turn = &run->seats[seat];
    const struct game *game = run->game;
    /* Started only now, so that its start-up does not run during the rival's first turn. */
    if (!player->seat && !session_start_seat(session, seat, error))
        return false;
    int64_t turn_ns = game->turn_ms(session->match->settings->values, run->turn) * NS_PER_MS;
    int64_t turns_left = run->turn_limit - run->turn;
    int64_t allowed_turns = turns_left < game->patience_turns ? turns_left : game->patience_turns;
    size_t length = game->rules->input(run->state, seat, run->input);
    if (!seat_ask(player->seat, run->turn, run->input, length, allowed_turns * turn_ns, error)
        || !seat_await(player->seat, session->cancelled, error))
        return false;
    if (seat_state(player->seat) == SEAT_REPLIED
        && !reply_check_add(&turn->check, player->seat, game, true, session->cancelled, error))
        return false;
    judge(run, seat, turn_ns, allowed_turns);
    if (turn->thinking_ns >= SUSPICIOUS_TURN_NS || player->fault_cause)
        session_check_suspension(session);
    return true;
}

static struct move next_move(struct turn_state *turn, struct match_player *player)
{
    bool late = turn->late_turns > 0;
    struct move move = late ? (struct move){.kind = MOVE_LATE} : turn->outcome;
    turn->late_turns -= late;
    turn->due = move.kind == MOVE_REPLY;
    /* The time is recorded with the reply, or at once if none will come. */
    bool records_time = move.kind == MOVE_REPLY || turn->outcome.kind != MOVE_REPLY;
    recorder_add(&player->recorder, &move, records_time ? turn->thinking_ns : 0);
    if (records_time)
        turn->thinking_ns = 0;
    return move;
}

static bool has_turns_left(const struct builtin_session *run)
{
    int64_t thinking_ns = 0;
    for (int seat = 0; seat < run->session->seats; seat++)
        thinking_ns += run->session->players[seat].times.thinking_ns;
    return run->turn < run->turn_limit
           && !session_has_checked_enough(run->session, run->turn, thinking_ns);
}

static bool play_turns(struct builtin_session *run, struct error *error)
{
    for (bool continues = true; continues && !run->session->was_suspended && has_turns_left(run);
         run->turn++) {
        struct move moves[GAME_MAX_SEATS];
        for (int seat = 0; seat < run->session->seats; seat++) {
            if (run->seats[seat].due && !ask(run, seat, error))
                return false;
            moves[seat] = next_move(&run->seats[seat], &run->session->players[seat]);
        }
        continues = run->game->rules->step(run->state, moves);
    }
    return true;
}

/* For a bot that had no fault by the rules or in its process. One that only ever passed may have
 * meant to. */
static void write_findings(const struct reply_check *check, struct seat_record *record)
{
    if (check->has_commanded) {
        record->warning = check->warning ? alloc_text(check->warning) : NULL;
        return;
    }
    record->gave_no_command = true;
    char *finding = reply_check_describe_no_command(check);
    if (check->has_strayed)
        seat_record_set_fault(record, SEAT_INVALID, finding, 0);
    else
        record->warning = alloc_text(finding);
    free(finding);
}

/* Start-up has its own allowance here, but online it is part of the first turn. */
static void warn_of_slow_start(const struct settings *settings, const struct match_player *player,
                               const struct turn_state *turn, struct seat_record *record)
{
    const struct game *game = settings->game;
    int limit_ms = game->online_start_ms ? game->online_start_ms(settings->values) : 0;
    int64_t startup_ns = seat_startup_ns(player->seat);
    if (limit_ms == 0 || startup_ns + turn->first_turn_ns < limit_ms * NS_PER_MS)
        return;
    char *other = record->warning;
    record->warning = alloc_format(
        "%s%sit would be late online, where start-up and the first turn share %s ms: its start-up "
        "took %s ms and its first turn %s ms",
        other ? other : "", other ? ". Also, " : "", format_count(limit_ms).text,
        format_count(startup_ns / NS_PER_MS).text,
        format_count(turn->first_turn_ns / NS_PER_MS).text);
    free(other);
}

static void write_player(struct session *session, int seat, struct seat_record *record)
{
    const struct builtin_session *run = session->state;
    struct tally tally = {0};
    run->game->rules->tally(run->state, seat, &tally);
    session_write_player(session, seat, &tally, record);
    if (!record->cause)
        write_findings(&run->seats[seat].check, record);
    if (!record->cause)
        warn_of_slow_start(session->match->settings, &session->players[seat], &run->seats[seat],
                           record);
}

static bool play(struct session *session, struct error *error)
{
    const struct match *match = session->match;
    const struct game *game = match->settings->game;
    struct builtin_session *run = session->state = alloc_zeroed(1, sizeof *run);
    run->session = session;
    run->game = game;
    run->turn_limit = game->turn_limit ? game->turn_limit(match->settings->values) : INT64_MAX;
    run->state = alloc_zeroed(1, game->rules->state_bytes);
    game->rules->start(run->state, match->settings->values, match->seed);
    run->attributes = start_attributes(game, run->state);
    for (int seat = 0; seat < session->seats; seat++)
        run->seats[seat].due = true;
    return play_turns(run, error);
}

static void write_game(struct session *session, struct game_record *record)
{
    const struct builtin_session *run = session->state;
    record->turns = run->turn;
    record->attributes = cJSON_Duplicate(run->attributes, true);
    for (int seat = 0; seat < session->seats; seat++)
        write_player(session, seat, &record->players[seat]);
    game_record_rank(record, run->game->lower_is_better);
}

static void free_game(struct session *session)
{
    struct builtin_session *run = session->state;
    for (int seat = 0; seat < session->seats; seat++)
        reply_check_free(&run->seats[seat].check);
    cJSON_Delete(run->attributes);
    free(run->state);
    free(run);
}

const struct session_kind builtin_session_kind = {play, write_game, free_game};
