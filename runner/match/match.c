/* Time passes as on a real server, but nobody waits for a clock: a turn follows as soon as its
 * replies are in. A reply that took n whole turn limits is held back for n turns, which pass as
 * late. The bots of a duel are asked one after the other, so each has the core to itself. */
#include "runner/match/match.h"

#include "base/monotonic.h"
#include "runner/match/game_seat.h"
#include "runner/match/load.h"
#include "runner/match/recorder.h"
#include "runner/match/reply_check.h"
#include "runner/match/suspension.h"
#include "runner/seat/machine_check.h"

#include <stdlib.h>

/* A shorter turn cannot hide a suspension that matters, and is not worth a system call. */
#define SUSPICIOUS_TURN_NS NS_PER_MS

struct match_player {
    struct seat *seat;
    struct recorder recorder;
    struct turn_times times;
    struct reply_check check;
    int64_t first_turn_ns;
    /* The result of the latest input: some late turns, then `outcome`. */
    int64_t late_turns;
    struct move outcome;
    int64_t thinking_ns;
    bool due; /* it is to be asked in this turn */

    enum seat_state fault;
    const char *fault_cause; /* NULL without a fault */
    int64_t fault_turn;
};

struct match_run {
    const struct match *match;
    const struct game *game;
    const _Atomic bool *cancelled;
    void *state;
    int64_t turn, turn_limit;
    uint64_t suspensions; /* at the start */
    bool was_suspended;
    struct match_player players[GAME_MAX_SEATS];
    char input[GAME_TEXT_BYTES];
};

static struct seat *start_seat(const struct match_run *run, int seat, struct error *error)
{
    const struct match *match = run->match;
    struct seat_limits limits = {.dice_seed = dice_seed_of(match->seed, seat),
                                 .trusted = match->trusted,
                                 .has_rival = run->game->most_seats > 1};
    return game_seat_start(match->launches[seat], match->settings, limits, error);
}

static void note_fault(struct match_player *player, enum seat_state fault, const char *cause,
                       int64_t turn)
{
    player->outcome = (struct move){.kind = MOVE_ABSENT};
    player->fault = fault;
    player->fault_cause = cause;
    player->fault_turn = turn;
}

static void judge(const struct match_run *run, struct match_player *player, int64_t turn_ns,
                  int64_t allowed_turns)
{
    struct reply reply = seat_reply(player->seat);
    enum seat_state state = seat_state(player->seat);
    int64_t whole_turns = reply.thinking_ns / turn_ns;
    player->thinking_ns = reply.thinking_ns;
    if (run->turn == 0)
        player->first_turn_ns = reply.thinking_ns;
    player->times.turns++;
    player->times.thinking_ns += reply.thinking_ns;
    player->times.waiting_ns += reply.waiting_ns;
    player->late_turns = whole_turns < allowed_turns ? whole_turns : allowed_turns;
    player->outcome = (struct move){MOVE_REPLY, reply.text, reply.length};

    /* A bot that has never replied is not excused by a short game. */
    bool game_ended_first =
        allowed_turns < run->game->patience_turns && whole_turns >= allowed_turns && run->turn > 0;
    if (game_ended_first)
        player->outcome = (struct move){.kind = MOVE_ABSENT};
    else if (state != SEAT_REPLIED)
        note_fault(player, state, seat_cause(player->seat), run->turn);
    else if (!recorder_has_room(&player->recorder, &player->outcome))
        note_fault(player, SEAT_INVALID, "its replies in this game came to more than 256 MiB",
                   run->turn);
}

static bool ask(struct match_run *run, int seat, struct error *error)
{
    struct match_player *player = &run->players[seat];
    const struct game *game = run->game;
    /* Started only now, so that its start-up does not run during the rival's first turn. */
    if (!player->seat && !(player->seat = start_seat(run, seat, error)))
        return false;
    int64_t turn_ns = game->turn_ms(run->match->settings->values, run->turn) * NS_PER_MS;
    int64_t turns_left = run->turn_limit - run->turn;
    int64_t allowed_turns = turns_left < game->patience_turns ? turns_left : game->patience_turns;
    size_t length = game->rules->input(run->state, seat, run->input);
    if (!seat_ask(player->seat, run->turn, run->input, length, allowed_turns * turn_ns, error)
        || !seat_await(player->seat, run->cancelled, error))
        return false;
    if (seat_state(player->seat) == SEAT_REPLIED
        && !reply_check_add(&player->check, player->seat, game, true, run->cancelled, error))
        return false;
    judge(run, player, turn_ns, allowed_turns);
    if (player->thinking_ns >= SUSPICIOUS_TURN_NS || player->fault_cause)
        run->was_suspended = run->was_suspended || suspension_count() != run->suspensions;
    return true;
}

static struct move next_move(struct match_player *player)
{
    bool late = player->late_turns > 0;
    struct move move = late ? (struct move){.kind = MOVE_LATE} : player->outcome;
    player->late_turns -= late;
    player->due = move.kind == MOVE_REPLY;
    /* The time is recorded with the reply, or at once if none will come. */
    bool records_time = move.kind == MOVE_REPLY || player->outcome.kind != MOVE_REPLY;
    recorder_add(&player->recorder, &move, records_time ? player->thinking_ns : 0);
    if (records_time)
        player->thinking_ns = 0;
    return move;
}

static bool play_turns(struct match_run *run, struct error *error)
{
    for (bool continues = true; continues && !run->was_suspended && run->turn < run->turn_limit;
         run->turn++) {
        struct move moves[GAME_MAX_SEATS];
        for (int seat = 0; seat < run->game->most_seats; seat++) {
            if (run->players[seat].due && !ask(run, seat, error))
                return false;
            moves[seat] = next_move(&run->players[seat]);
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
                               struct seat_record *record)
{
    const struct game *game = settings->game;
    int limit_ms = game->online_start_ms ? game->online_start_ms(settings->values) : 0;
    int64_t startup_ns = seat_startup_ns(player->seat);
    if (limit_ms == 0 || startup_ns + player->first_turn_ns < limit_ms * NS_PER_MS)
        return;
    char *other = record->warning;
    record->warning = alloc_format(
        "%s%sit would be late online, where start-up and the first turn share %s ms: its start-up "
        "took %s ms and its first turn %s ms",
        other ? other : "", other ? ". Also, " : "", format_count(limit_ms).text,
        format_count(startup_ns / NS_PER_MS).text,
        format_count(player->first_turn_ns / NS_PER_MS).text);
    free(other);
}

static void write_player(const struct match_run *run, int seat, struct seat_record *record)
{
    const struct match_player *player = &run->players[seat];
    struct tally tally = {0};
    run->game->rules->tally(run->state, seat, &tally);
    recorder_write(&player->recorder, run->game, &tally, record);
    record->wait_mean_us =
        (double)player->times.waiting_ns / (double)player->times.turns / NS_PER_US;
    if (player->fault_cause)
        seat_record_set_fault(record, player->fault, player->fault_cause, player->fault_turn);
    else if (!record->cause)
        write_findings(&player->check, record);
    if (!record->cause)
        warn_of_slow_start(run->match->settings, player, record);
    seat_finish(player->seat, true);
    seat_record_set_log(record, seat_log(player->seat));
    record->peak_memory_kb = seat_peak_memory_kb(player->seat);
}

static struct match_run *start_run(const struct match *match, const _Atomic bool *cancelled)
{
    const struct game *game = match->settings->game;
    struct match_run *run = alloc_zeroed(1, sizeof *run);
    run->match = match;
    run->game = game;
    run->cancelled = cancelled;
    run->turn_limit = game->turn_limit ? game->turn_limit(match->settings->values) : INT64_MAX;
    run->suspensions = suspension_count();
    run->state = alloc_zeroed(1, game->rules->state_bytes);
    game->rules->start(run->state, match->settings->values, match->seed);
    for (int seat = 0; seat < game->most_seats; seat++)
        run->players[seat].due = true;
    return run;
}

static void free_run(struct match_run *run)
{
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++) {
        seat_destroy(run->players[seat].seat);
        recorder_free(&run->players[seat].recorder);
        reply_check_free(&run->players[seat].check);
    }
    free(run->state);
    free(run);
}

/* A bot may play on, and worse, without one of its files; but a trusted one may remove its own. */
static bool check_machine(const struct match_run *run, struct error *error)
{
    for (int seat = 0; seat < run->game->most_seats; seat++) {
        const struct match_player *player = &run->players[seat];
        const struct launch *launch = run->match->launches[seat];
        if (player->fault_cause ? !machine_check_fault(player->seat, launch, error)
                                : !run->match->trusted && !machine_check_files(launch, error))
            return false;
    }
    return true;
}

/* A game in which a bot was killed is repeated only once, since the bot may have done it itself. */
static bool must_repeat(const struct match_run *run, int *kills)
{
    bool was_killed = false;
    for (int seat = 0; seat < run->game->most_seats; seat++)
        was_killed |= machine_may_have_killed(run->players[seat].seat);
    return run->was_suspended || (was_killed && ++*kills == 1);
}

bool match_play(const struct match *match, const _Atomic bool *cancelled,
                struct game_record *record, struct error *error)
{
    bool ok, repeats;
    int kills = 0;
    do {
        struct match_run *run = start_run(match, cancelled);
        ok = play_turns(run, error);
        repeats = ok && must_repeat(run, &kills);
        ok = ok && (repeats || check_machine(run, error));
        if (ok && !repeats) {
            record->turns = run->turn;
            record->confined = !match->trusted;
            for (int seat = 0; seat < run->game->most_seats; seat++) {
                write_player(run, seat, &record->players[seat]);
                record->under_load |= load_marks_game(&run->players[seat].times);
            }
        }
        free_run(run);
    } while (repeats);
    return ok;
}
