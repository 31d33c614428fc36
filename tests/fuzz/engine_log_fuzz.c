/* A byte for the number of seats, the game's complaint, and the log of CodinGame's engine. Any log
 * is refused with a reason, or gives finite scores, faults that have words, and summaries of
 * replies that there were. */
#include "runner/referees/engine_log.h"
#include "tests/fuzz/fuzz.h"

#include <math.h>

static void check(const struct engine_log *log, int seats)
{
    for (const struct engine_seat *seat = log->seats; seat < log->seats + seats; seat++)
        REQUIRE(isfinite(seat->score) && (seat->fault == ENGINE_FAULT_NONE || seat->tooltip));
    for (size_t i = 0; i < log->summary_count; i++) {
        const struct engine_summary *summary = &log->summaries[i];
        REQUIRE(*summary->text && summary->seat < seats && summary->turn >= 0);
        REQUIRE(summary->seat == -1 || summary->turn < log->seats[summary->seat].replies);
    }
    char *complaint = engine_log_complaint(log, seats, "xyzzy");
    REQUIRE(!*complaint || strstr(log->seats[0].tooltip, complaint));
    free(complaint);
}

void fuzz_one(struct input input)
{
    int seats = 1 + take_byte(&input) % GAME_MAX_SEATS;
    char *complaint = take_text(&input), *text = take_text(&input);
    struct engine_log log;
    struct error error;
    if (engine_log_read(text, seats, complaint, &log, &error))
        check(&log, seats);
    else
        REQUIRE(*error.text);
    engine_log_free(&log);
    free(text);
    free(complaint);
}
