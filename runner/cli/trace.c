#include "command.h"
#include "reel.h"
#include "text.h"

static const struct flag trace_flags[] = {
    {"input", "SEAT", "print just what the bot in this seat read; seats count from 0"},
    {"log", "SEAT", "print just what it logged, each line behind its turn"},
    {0},
};

static void add_input(struct buffer *out, const struct reel *reel, int seat)
{
    char *room = buffer_reserve(out, GAME_TEXT_BYTES);
    buffer_set_length(out, out->length + reel->kind->input(reel, seat, room));
}

/* The whole trace if `seat` is negative, else that seat's inputs. */
static bool print_turns(struct reel *reel, int seat, struct error *error)
{
    struct buffer out = {0};
    bool ok = true;
    do {
        buffer_set_length(&out, 0);
        if (seat < 0)
            reel->kind->trace(reel, &out);
        else
            add_input(&out, reel, seat);
        fwrite(buffer_text(&out), 1, out.length, stdout);
    } while (reel->kind->has_turn(reel) && !ferror(stdout) && (ok = reel->kind->step(reel, error)));
    buffer_free(&out);
    return ok;
}

static bool print_log(struct db *db, int64_t id, const struct arguments *arguments,
                      struct error *error)
{
    struct game_record record;
    int64_t seat = 0;
    bool ok = results_load(db, id, &record, error)
              && flag_integer(arguments, "log", 0, record.seats - 1, &seat, error);
    if (ok)
        fputs(buffer_text(&record.players[seat].log), stdout);
    game_record_free(&record);
    return ok;
}

static bool print_in(struct db *db, const struct arguments *arguments, struct error *error)
{
    int64_t id, seat = -1;
    if (!text_to_integer(arguments->words.items[0], &id))
        return fail_usage(error, "a game's id is a number, not '%s'; 'sensei games' lists them",
                          arguments->words.items[0]);
    if (flag_given(arguments, "log"))
        return flags_apart(arguments, "log", "input", error) && print_log(db, id, arguments, error);
    struct reel *reel = reel_open(db, id, error);
    if (!reel)
        return false;
    bool ok = flag_integer(arguments, "input", 0, reel->record->seats - 1, &seat, error)
              && print_turns(reel, (int)seat, error);
    reel->kind->close(reel);
    return ok;
}

static bool print(const struct arguments *arguments, struct error *error)
{
    return with_database(arguments, DB_READ, print_in, error);
}

const struct command trace_command = {
    .name = "trace",
    .words = "GAME_ID",
    .least_words = 1,
    .most_words = 1,
    .summary = "Print a stored game, turn by turn",
    .details = "The trace is JSON Lines, in the form that 'sensei verify' reads.",
    .flags = {trace_flags},
    .run = print,
};
