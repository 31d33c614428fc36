#include "runner/event/final_run.h"

#include "base/background_thread.h"
#include "base/cores.h"
#include "base/monotonic.h"
#include "runner/event/options_text.h"
#include "runner/games/tetris/tetris_game.h"
#include "runner/tournament/final_tournament.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TALLY_INTERVAL_NS (500 * NS_PER_MS)

struct final_run {
    const char *db_path;
    int64_t event_id;
    char event_name[TOURNAMENT_MAX_NAME_BYTES + 1];
    pthread_t thread;
    _Atomic bool is_cancelled, has_stopped;

    /* Only the run's thread uses these. */
    struct db *db;
    struct event_final final;
    int64_t tally_at_ns;

    pthread_mutex_t lock; /* guards the fields below */
    struct event_final shown;
    struct error failure; /* no text if there is none */
};

static void copy_results(struct event_final *to, const struct event_final *from)
{
    memcpy(to->name, from->name, sizeof to->name);
    memcpy(to->finalists, from->finalists, from->finalist_count * sizeof *from->finalists);
    to->is_over = from->is_over;
    to->games_under_load = from->games_under_load;
}

static bool publish(struct final_run *run, struct error *error)
{
    if (!event_final_tally(run->db, tetris_game.tie_break, &run->final, error))
        return false;
    pthread_mutex_lock(&run->lock);
    copy_results(&run->shown, &run->final);
    pthread_mutex_unlock(&run->lock);
    return true;
}

static void report(void *context, const struct progress *progress)
{
    (void)progress;
    struct final_run *run = context;
    struct error ignored; /* only a failure of the last tally matters */
    if (monotonic_ns() >= run->tally_at_ns && publish(run, &ignored))
        run->tally_at_ns = monotonic_ns() + TALLY_INTERVAL_NS;
}

static bool create_tournament(struct final_run *run, struct error *error)
{
    struct event_final *final = &run->final;
    struct tournament draft = {0};
    struct settings settings;
    for (size_t i = 0; i < final->finalist_count; i++)
        tournament_add_entrant(&draft,
                               (struct entrant){.version_id = final->finalists[i].version_id});
    bool ok =
        settings_from_text(&settings, final->options, error)
        && final_tournament_store(run->db, run->event_name, &settings, final->seeds, &draft, error);
    if (ok)
        snprintf(final->name, sizeof final->name, "%s", draft.name);
    tournament_free(&draft);
    return ok;
}

static bool play(struct final_run *run, struct error *error)
{
    struct supervisor_options options = {.jobs = usable_cores(),
                                         .on_progress = report,
                                         .context = run,
                                         .cancelled = &run->is_cancelled};
    bool ok = (*run->final.name || create_tournament(run, error)) && publish(run, error)
              && final_tournament_play(run->db, run->final.name, options, error);
    run->final.is_over = ok;
    /* Make the event the front page again. */
    return ok && tournament_mark_latest(run->db, run->event_id, error) && publish(run, error);
}

static void work(void *context)
{
    struct final_run *run = context;
    struct error error;
    run->db = db_open(run->db_path, DB_WRITE, &error);
    if (!(run->db && play(run, &error)) && error.kind != ERROR_INTERRUPTED) {
        pthread_mutex_lock(&run->lock);
        run->failure = error;
        pthread_mutex_unlock(&run->lock);
    }
    db_close(run->db);
    run->has_stopped = true;
}

static void release(struct final_run *run)
{
    event_final_free(&run->final);
    event_final_free(&run->shown);
    free(run);
}

struct final_run *final_run_start(const char *db_path, const struct event_record *record,
                                  struct error *error)
{
    struct final_run *run = alloc_zeroed(1, sizeof *run);
    *run = (struct final_run){db_path, record->id, .lock = PTHREAD_MUTEX_INITIALIZER};
    memcpy(run->event_name, record->name, sizeof run->event_name);
    event_final_copy(&run->final, &record->final);
    event_final_copy(&run->shown, &record->final);
    if (background_start(&run->thread, work, run, error))
        return run;
    release(run);
    return NULL;
}

bool final_run_progress(struct final_run *run, struct event_final *final, struct error *error)
{
    pthread_mutex_lock(&run->lock);
    copy_results(final, &run->shown);
    bool has_failed = *run->failure.text;
    if (has_failed)
        *error = run->failure;
    pthread_mutex_unlock(&run->lock);
    return !has_failed;
}

void final_run_cancel(struct final_run *run)
{
    run->is_cancelled = true;
}

bool final_run_has_stopped(const struct final_run *run)
{
    return run->has_stopped;
}

void final_run_destroy(struct final_run *run)
{
    if (!run)
        return;
    final_run_cancel(run);
    pthread_join(run->thread, NULL);
    release(run);
}
