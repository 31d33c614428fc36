/* What the play thread tells the host: a status that any thread may read, and a few lines. */
#ifndef RUNNER_LADDER_PLAY_REPORT_H
#define RUNNER_LADDER_PLAY_REPORT_H

#include "base/error.h"

#include <pthread.h>
#include <stdint.h>

enum play_state {
    PLAY_STARTING,
    PLAY_WAITING, /* for enough versions to fill a game */
    PLAY_PLACING,
    PLAY_SETTLING,
    PLAY_RESTING, /* the order is settled */
    PLAY_PAUSED,
    PLAY_DELAYED, /* by the trouble, until it is tried again */
    PLAY_FINAL,
    PLAY_OVER,
};

enum { PLAY_LABEL_BYTES = 128, PLAY_TROUBLE_BYTES = 1024 };

struct play_status {
    enum play_state state;
    int64_t games; /* stored since the start */
    /* Of the versions that are being placed: how many, and the first, as in my@2. */
    int64_t placing_count, placing_games;
    char placing[PLAY_LABEL_BYTES];
    int64_t final_games_left;
    /* The latest failure that is not a bot's fault, or "". It may quote what a bot printed, so it
     * is for the host alone. */
    char trouble[PLAY_TROUBLE_BYTES];
    int64_t trouble_at_s; /* since 1970 */
    int64_t failures;     /* since the start */
};

/* Both are called on the play thread, and may be NULL. */
struct play_listener {
    void *context;
    void (*on_message)(void *context, const char *message);
    void (*on_status)(void *context, const struct play_status *status); /* a few times a second */
};

struct play_report {
    struct play_listener listener;
    struct play_status status; /* the play thread's own */
    pthread_mutex_t mutex;
    struct play_status published;
};

struct play_report play_report_for(struct play_listener listener);
void play_report_say(struct play_report *report, const char *format, ...) PRINTF_LIKE(2);
/* `count` says how often this has happened now. The 1st, 10th, 100th and so on get a line, so that
 * a lasting failure fills no log. */
void play_report_trouble(struct play_report *report, const struct error *trouble, int64_t count);
void play_report_publish(struct play_report *report);
/* For any thread. */
struct play_status play_report_read(struct play_report *report);

#endif
