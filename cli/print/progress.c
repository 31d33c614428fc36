#include "cli/print/progress.h"

#include "base/format.h"
#include "base/text.h"
#include "cli/print/load.h"
#include "runner/match/load.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BAR_CELLS = 20, LEAST_LOG_GAP_S = 2, LONGEST_LOG_GAP_S = 60, LONG_WAIT_S = 300 };
/* One or two games under load may be all that a long run has. */
enum { LEAST_GAMES_TO_WARN_EARLY = 3 };

struct progress_display progress_display_for(const struct tournament *tournament, int jobs)
{
    const char *terminal = getenv("TERM");
    return (struct progress_display){
        .tournament = tournament,
        .jobs = jobs,
        .on_terminal = isatty(STDERR_FILENO) && !(terminal && text_equal(terminal, "dumb")),
    };
}

static void add_bar(struct buffer *line, double fraction)
{
    buffer_add_byte(line, '[');
    for (int cell = 0; cell < BAR_CELLS; cell++)
        buffer_add_byte(line, cell + 0.5 < fraction * BAR_CELLS ? '#' : '-');
    buffer_add_text(line, "] ");
}

/* Estimates the time for that many games. Returns NAN until a game has been stored. */
static double seconds_for(const struct progress *progress, double game_count)
{
    return progress->stored > 0 ? game_count * progress->elapsed_s / (double)progress->stored : NAN;
}

static void add_wait(struct buffer *line, double seconds)
{
    if (!isnan(seconds))
        buffer_printf(line, ", about %s left", format_duration(fmax(1, ceil(seconds))).text);
}

static void describe_tournament(const struct progress_display *display,
                                const struct progress *progress, struct buffer *line)
{
    int64_t total = progress->stored + progress->left;
    if (display->on_terminal)
        add_bar(line, (double)progress->stored / (double)total);
    if (tournament_is_knockout(display->tournament))
        buffer_printf(line, "round %d, ", progress->round);
    buffer_printf(line, "%s of %s games", format_count(progress->stored).text,
                  format_count(total).text);
    add_wait(line, seconds_for(progress, (double)progress->left));
    if (progress->detail)
        buffer_printf(line, " (%s)", progress->detail);
}

static double comparison_wait_s(const struct progress *progress)
{
    const struct comparison *comparison = progress->comparison;
    return seconds_for(progress, (double)comparison_games_per_seed(comparison->tournament)
                                     * sequential_seeds_left(comparison->test));
}

static void describe_comparison(const struct progress *progress, struct buffer *line)
{
    const struct comparison *comparison = progress->comparison;
    struct sequential_status status = sequential_status(comparison->test);
    int pilot = sequential_pilot_seeds(&comparison->settings);
    if (status.pilot_seeds < pilot) {
        buffer_printf(line, "pilot: %d of %d seeds", status.pilot_seeds, pilot);
        return;
    }
    buffer_printf(line, "%s seed%s", format_count(status.seeds).text, plural(status.seeds));
    if (status.seeds == 0)
        return;
    struct estimate gain = sequential_live_estimate(comparison->test);
    buffer_printf(line, ": %s%s", format_signed(gain.value).text,
                  comparison->settings.duel ? " Elo" : "");
    if (!isnan(gain.low) && !isnan(gain.high))
        buffer_printf(line, " (%s to %s)", format_signed(gain.low).text,
                      format_signed(gain.high).text);
    buffer_printf(line, ", %.0f%% to %s", 100 * status.progress,
                  status.evidence > 0 ? "better" : "not better");
    add_wait(line, comparison_wait_s(progress));
}

static void clear_line(struct progress_display *display)
{
    if (display->drawn)
        fputs("\r\033[K", stderr);
    display->drawn = false;
}

static void warn_if_slow(struct progress_display *display, const struct progress *progress)
{
    if (display->warned || !(comparison_wait_s(progress) > LONG_WAIT_S))
        return;
    display->warned = true;
    clear_line(display);
    fputs("This may take long. Wider bounds (--margin) decide sooner: twice as wide needs a\n"
          "quarter of the seeds. If the bots use up their time, so does a shorter --set turn-ms.\n",
          stderr);
}

static void warn_of_load(struct progress_display *display, const struct progress *progress)
{
    if (display->warned_of_load || !load_marks_tournament(progress->under_load, progress->stored))
        return;
    display->warned_of_load = true;
    clear_line(display);
    load_print_warning(display->tournament->name, display->jobs);
}

void progress_draw(struct progress_display *display, const char *line)
{
    if (!display->on_terminal)
        return;
    /* A line that wraps could not be redrawn. */
    struct winsize size;
    bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 1;
    fprintf(stderr, "\r%.*s\033[K", known ? size.ws_col - 1 : 79, line);
    display->drawn = true;
}

/* Lines get further apart with time, so that an overnight run does not fill its log. */
static bool is_time_to_log(const struct progress_display *display, const struct progress *progress)
{
    double elapsed_s = progress->elapsed_s;
    double gap_s = fmin(fmax(LEAST_LOG_GAP_S, elapsed_s / 4), LONGEST_LOG_GAP_S);
    return progress->stored > display->logged_games && elapsed_s - display->logged_at_s >= gap_s;
}

void progress_show(void *context, const struct progress *progress)
{
    struct progress_display *display = context;
    if (!display->started)
        fprintf(stderr, "%s: playing %s%s game%s, %d at a time\n", display->tournament->name,
                progress->comparison ? "up to " : "", format_count(progress->left).text,
                plural(progress->left), display->jobs);
    display->started = true;
    if (progress->comparison)
        warn_if_slow(display, progress);
    if (progress->under_load >= LEAST_GAMES_TO_WARN_EARLY)
        warn_of_load(display, progress);
    if (!display->on_terminal && !is_time_to_log(display, progress))
        return;
    struct buffer line = {0};
    if (progress->comparison)
        describe_comparison(progress, &line);
    else
        describe_tournament(display, progress, &line);
    if (display->on_terminal)
        progress_draw(display, line.bytes);
    else
        fprintf(stderr, "%s: %s\n", display->tournament->name, line.bytes);
    display->logged_at_s = progress->elapsed_s;
    display->logged_games = progress->stored;
    buffer_free(&line);
}

void progress_print_message(void *context, const char *message)
{
    struct progress_display *display = context;
    clear_line(display);
    text_print(stderr, "%s: %s\n", display->tournament->name, message);
    display->started = true;
}

void progress_end(struct progress_display *display, const struct progress *progress)
{
    clear_line(display);
    if (progress)
        warn_of_load(display, progress);
    if (progress && progress->stored == 0)
        fprintf(stderr, "%s: nothing new to play\n", display->tournament->name);
    else if (progress)
        fprintf(stderr, "%s: played %s game%s in %s\n", display->tournament->name,
                format_count(progress->stored).text, plural(progress->stored),
                format_duration(progress->elapsed_s).text);
}
