/* This thread owns the database. It keeps the workers' queue filled from the source and hands back
 * what they finish, a batch to a transaction; the workers never touch SQLite. */
#include "runner/tournament/match_source.h"

#include "base/interrupt.h"
#include "base/monotonic.h"
#include "db/sqlite/rescue.h"
#include "db/sqlite/space.h"
#include "runner/match/workers.h"
#include "runner/referees/registry.h"

#include <sys/param.h>
#include <unistd.h>

enum { FILES_PER_SEAT = 12, OWN_FILES = 32 };

struct supervisor supervisor_for(struct db *db, const struct supervisor_options *options,
                                 struct progress *progress)
{
    *progress = (struct progress){0};
    return (struct supervisor){.db = db,
                               .options = options,
                               .progress = progress,
                               .started_ns = monotonic_ns(),
                               .stored_at_repair = -1};
}

bool supervisor_open_referee(struct supervisor *supervisor, const struct settings *settings,
                             const char *name, struct error *error)
{
    return registry_open(supervisor->db, settings->game, name, supervisor->options->referee_digest,
                         &supervisor->referee, error);
}

bool supervisor_match(const struct supervisor *supervisor, const struct settings *settings,
                      uint64_t seed, const struct game_record *record, struct match *match,
                      struct error *error)
{
    *match = (struct match){.settings = settings,
                            .seed = seed,
                            .trusted = supervisor->options->trusted,
                            .referee = settings->game->referee ? &supervisor->referee : NULL};
    for (int seat = 0; seat < record->seats; seat++) {
        match->launches[seat] = unpack_cache_launch(supervisor->options->cache, supervisor->db,
                                                    record->players[seat].version_id, error);
        if (!match->launches[seat])
            return false;
    }
    return true;
}

static bool is_done(const struct match_source *source)
{
    return source->is_done && source->is_done(source->context);
}

static bool has_room(struct workers *workers, const struct match_source *source)
{
    return workers_want_more(workers)
           && (!source->most_unfinished
               || workers_count_unfinished(workers) < source->most_unfinished(source->context));
}

static bool fill_queue(struct workers *workers, const struct match_source *source, bool *more,
                       struct error *error)
{
    for (*more = true; *more && has_room(workers, source);) {
        struct match match;
        struct game_record record;
        if (!source->next(source->context, more, &match, &record, error))
            return false;
        if (*more)
            workers_add(workers, &match, &record);
    }
    return true;
}

/* Games beyond the source's end are dropped, so that what is stored does not depend on --jobs. */
static bool take_finished(struct supervisor *supervisor, struct workers *workers,
                          const struct match_source *source, struct error *error)
{
    struct game_record record;
    if (is_done(source) || !workers_take(workers, &record))
        return true;
    bool began = db_begin(supervisor->db, error), ok = began;
    int64_t count = 0;
    do {
        ok = ok && referee_check_files(&supervisor->referee, error)
             && source->take(source->context, &record, error);
        supervisor->progress->under_load += record.under_load;
        game_record_free(&record);
        count++;
    } while (ok && !is_done(source) && workers_take(workers, &record));
    if (!began || !db_end(supervisor->db, ok, error))
        return false;
    supervisor->progress->stored += count;
    supervisor->progress->left -= count;
    return true;
}

static void note_time(struct supervisor *supervisor)
{
    supervisor->progress->elapsed_s = (double)(monotonic_ns() - supervisor->started_ns) / NS_PER_S;
}

static void report_if_due(struct supervisor *supervisor)
{
    int64_t now_ns = monotonic_ns();
    if (now_ns - supervisor->reported_ns < PROGRESS_GAP_NS)
        return;
    supervisor->reported_ns = now_ns;
    note_time(supervisor);
    supervisor->options->on_progress(supervisor->options->context, supervisor->progress);
}

static bool check_may_go_on(struct db *db, const struct supervisor_options *options,
                            struct error *error)
{
    if (interrupt_requested() || (options->cancelled && *options->cancelled))
        return fail_interrupted(error, "interrupted");
    db_look_for_loss(db);
    return options->is_hosted || db_check_none_lost(error);
}

static bool keep_workers_busy(struct supervisor *supervisor, struct workers *workers,
                              const struct match_source *source, struct error *error)
{
    while (!is_done(source)) {
        bool more;
        report_if_due(supervisor);
        if (!fill_queue(workers, source, &more, error))
            return false;
        if (!more && workers_are_idle(workers))
            break;
        if (!check_may_go_on(supervisor->db, supervisor->options, error)
            || !db_check_room(supervisor->db, error)
            || !workers_wait(workers, PROGRESS_GAP_NS, error)
            || !take_finished(supervisor, workers, source, error)
            || (source->upkeep && !source->upkeep(source->context, error)))
            return false;
    }
    return true;
}

/* As many as the limit on open files allows. */
static int64_t most_jobs(const struct match_source *source)
{
    int64_t job_files = (int64_t)source->seats * FILES_PER_SEAT;
    return MAX(1, (sysconf(_SC_OPEN_MAX) - OWN_FILES) / job_files);
}

static bool open_and_play(struct supervisor *supervisor, const struct match_source *source,
                          struct error *error)
{
    int64_t jobs = supervisor->options->jobs, most_matches;
    if (!source->open(source->context, &most_matches, error))
        return false;
    if (most_matches == 0)
        return true;
    struct workers *workers =
        workers_start((int)MIN(MIN(jobs, most_matches), most_jobs(source)), error);
    if (!workers)
        return false;
    bool ok = keep_workers_busy(supervisor, workers, source, error);
    workers_stop(workers);
    /* Report the first error, unless that was only Ctrl-C. */
    struct error later;
    bool is_first_error = ok || error->kind == ERROR_INTERRUPTED;
    ok = take_finished(supervisor, workers, source, is_first_error ? error : &later) && ok;
    workers_destroy(workers);
    return ok;
}

/* After a failure: true if bots' copies had lost files, and have them again. A second repair needs
 * some progress since the first, or a bot that removes its own files would be tried for ever. */
static bool repair_copies(struct supervisor *supervisor, struct error *error)
{
    if (error->kind != ERROR_FAILED || supervisor->progress->stored == supervisor->stored_at_repair)
        return false;
    supervisor->stored_at_repair = supervisor->progress->stored;
    bool was_damaged;
    return unpack_cache_repair_all(supervisor->options->cache, supervisor->db, &was_damaged, error)
           && was_damaged;
}

bool supervisor_play(struct supervisor *supervisor, const struct match_source *source,
                     struct error *error)
{
    bool ok;
    do
        ok = open_and_play(supervisor, source, error);
    while (!ok && repair_copies(supervisor, error));
    note_time(supervisor);
    return ok;
}

bool supervisor_claim_games(struct db *db, const struct tournament *tournament,
                            const struct supervisor_options *options, struct error *error)
{
    const struct shard *shard = &options->shard;
    for (bool is_ours, is_first = true;; is_first = false) {
        if (!db_claim_shard(db, tournament->id, shard->index, shard->count, &is_ours, error))
            return false;
        if (is_ours)
            return true;
        if (is_first && options->on_wait)
            options->on_wait(tournament);
        if (!check_may_go_on(db, options, error))
            return false;
        sleep_ns(PROGRESS_GAP_NS);
    }
}
