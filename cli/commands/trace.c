#include "runner/replay/trace.h"
#include "cli/arguments.h"
#include "cli/stored_game_flags.h"
#include "runner/replay/referee_log.h"

/* Prints that seat's inputs, or the trace if `seat` is WHOLE_TRACE. */
static bool print_turns(struct replay_cursor *cursor, int seat, struct error *error)
{
    struct buffer out = {0};
    bool ok = true;
    do {
        buffer_set_length(&out, 0);
        trace_add_part(&out, cursor, seat);
        fwrite(buffer_text(&out), 1, out.length, stdout);
    } while (replay_cursor_has_turn(cursor) && !ferror(stdout)
             && (ok = replay_cursor_step(cursor, error)));
    buffer_free(&out);
    return ok;
}

static bool read_seat(struct db *db, const struct game_record *record,
                      const struct arguments *arguments, int *seat, struct error *error)
{
    struct seat_names seats = {0};
    *seat = WHOLE_TRACE;
    bool ok = seat_names_load(db, record, &seats, error)
              && flag_seat(arguments, "input", &seats, seat, error)
              && flag_seat(arguments, "log", &seats, seat, error);
    seat_names_free(&seats);
    return ok;
}

static bool print_log(struct db *db, int64_t id, const struct arguments *arguments,
                      struct error *error)
{
    struct game_record record;
    int seat;
    struct buffer log = {0};
    bool ok = games_load(db, id, &record, error) && read_seat(db, &record, arguments, &seat, error)
              && (!record.is_pruned || game_fail_pruned(id, error))
              && seat_record_read_log(&record.players[seat], &log, error);
    if (ok)
        fputs(buffer_text(&log), stdout);
    buffer_free(&log);
    game_record_free(&record);
    return ok;
}

static bool print_referee_log(struct db *db, int64_t id, struct error *error)
{
    struct buffer log = {0};
    bool ok = referee_log_read(db, id, &log, error);
    if (ok)
        fwrite(buffer_text(&log), 1, log.length, stdout);
    buffer_free(&log);
    return ok;
}

static bool print(struct db *db, const struct arguments *arguments, struct error *error)
{
    int64_t id;
    if (!read_game_id(arguments, &id, error) || !flags_apart(arguments, "log", "input", error)
        || !flags_apart(arguments, "log", "referee-log", error)
        || !flags_apart(arguments, "input", "referee-log", error))
        return false;
    if (flag_given(arguments, "referee-log"))
        return print_referee_log(db, id, error);
    if (flag_given(arguments, "log"))
        return print_log(db, id, arguments, error);
    struct replay_cursor *cursor = replay_cursor_open(db, id, error);
    int seat;
    bool ok = cursor && read_seat(db, &cursor->record, arguments, &seat, error)
              && print_turns(cursor, seat, error);
    replay_cursor_close(cursor);
    return ok;
}

static const struct flag flags[] = {
    {"input", "SEAT", "print just what one bot read; SEAT counts from 0, or is its name"},
    {"log", "SEAT", "print just what it logged, each line behind its turn"},
    {"referee-log", NULL, "print just the log of the game's referee program"},
    {0},
};

const struct command trace_command = {
    .name = "trace",
    .words = "GAME_ID",
    .least_words = 1,
    .most_words = 1,
    .summary = "Print a stored game, turn by turn",
    .details = "The trace is JSON Lines, in the form that 'sensei verify' reads. That of a\n"
               "referee's game has its inputs, replies and summaries, and cannot be verified.",
    .flags = {flags},
    .db_mode = DB_READ,
    .run_with_db = print,
};
