#include "cli/print/ladder_progress.h"

#include "base/format.h"
#include "base/text.h"
#include "db/tables/ladders.h"

#include <stdlib.h>

static void print_message(void *context, const char *message)
{
    struct ladder_progress *progress = context;
    progress_print_message(&progress->display, message);
}

static void describe(const struct ladder_progress *progress, const struct play_status *status,
                     struct buffer *line)
{
    static const char *const words[] = {
        [PLAY_STARTING] = "starting",
        [PLAY_WAITING] = "waiting for more bots",
        [PLAY_PLACING] = "placing",
        [PLAY_SETTLING] = "settling the order",
        [PLAY_RESTING] = "the order is settled; resting until a new version comes",
        [PLAY_PAUSED] = "paused by the host",
        [PLAY_DELAYED] = "waiting to try again after a failure",
        [PLAY_FINAL] = "playing the final",
        [PLAY_OVER] = "the final is over",
    };
    buffer_add_text(line, words[status->state]);
    if (status->state == PLAY_WAITING && !progress->takes_uploads)
        buffer_add_text(line, "; add them with this command from another terminal");
    if (status->state != PLAY_PLACING)
        return;
    buffer_printf(line, " %s (%d of %d games)", status->placing, (int)status->placing_games,
                  LADDER_PLACEMENT_GAMES);
    if (status->placing_count > 1)
        buffer_printf(line, " and %s more", format_count(status->placing_count - 1).text);
}

/* The states that last get a line of their own; placings and failures have theirs already. */
static bool is_worth_a_line(enum play_state state)
{
    return state == PLAY_WAITING || state == PLAY_RESTING || state == PLAY_PAUSED
           || state == PLAY_OVER;
}

static void show_status(void *context, const struct play_status *status)
{
    struct ladder_progress *progress = context;
    progress->games = status->games;
    if (!progress->has_begun)
        return;
    struct buffer line = {0};
    describe(progress, status, &line);
    if (!is_worth_a_line(status->state)) {
        bool is_final = status->state == PLAY_FINAL;
        if (is_final)
            progress->told_state = PLAY_FINAL; /* so that each final's end gets its line */
        int64_t games = is_final ? status->final_games_left : status->games;
        buffer_printf(&line, "; %s game%s %s", format_count(games).text, plural(games),
                      is_final ? "left" : "played");
        if (!progress->display.drawn || !text_equal(line.bytes, progress->drawn))
            progress_draw(&progress->display, line.bytes);
        free(progress->drawn);
        progress->drawn = buffer_take(&line);
    } else if (status->state != progress->told_state || status->games != progress->told_games
               || progress->display.drawn) {
        print_message(progress, line.bytes);
        progress->told_state = status->state;
        progress->told_games = status->games;
    }
    buffer_free(&line);
}

struct play_listener ladder_progress_listener(struct ladder_progress *progress)
{
    return (struct play_listener){progress, print_message, show_status};
}

void ladder_progress_begin(struct ladder_progress *progress)
{
    text_print(stderr, "%s", progress->opening);
    int jobs = progress->display.jobs;
    fprintf(stderr, "Playing %d game%s at a time.\n", jobs, plural(jobs));
    progress->has_begun = true;
}

void ladder_progress_end(struct ladder_progress *progress)
{
    progress_end(&progress->display, NULL);
    if (progress->games > 0)
        print_message(progress, format_short("played %s game%s", format_count(progress->games).text,
                                             plural(progress->games))
                                    .text);
    free(progress->drawn);
    progress->drawn = NULL;
}
