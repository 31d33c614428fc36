/* Progress on standard error: one line that is redrawn on a terminal, and plain lines in a log. */
#ifndef CLI_PRINT_PROGRESS_H
#define CLI_PRINT_PROGRESS_H

#include "runner/tournament/supervisor.h"

struct progress_display {
    const struct tournament *tournament;
    int jobs;
    bool on_terminal;
    bool started, drawn, warned, warned_of_load;
    double logged_at_s;
    int64_t logged_games;
};

struct progress_display progress_display_for(const struct tournament *tournament, int jobs);
/* The supervisor's `on_progress` callback; its context is the display. */
void progress_show(void *context, const struct progress *progress);
/* Replaces the line on a terminal, and prints nothing in a log. */
void progress_draw(struct progress_display *display, const char *line);
/* Prints a permanent line. After it, the opening "playing N games" line is left out. */
void progress_print_message(void *context, const char *message);
/* Clears the line and, unless `progress` is NULL, prints a summary of the run. */
void progress_end(struct progress_display *display, const struct progress *progress);

#endif
