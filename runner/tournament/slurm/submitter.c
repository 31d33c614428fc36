/* Each round is one job array: write the shards' database, submit, poll until no task is left, and
 * merge. All state is in the database, the shared folder and Slurm's queue. A run also begins by
 * polling and merging, and so takes over from a run that died. */
#include "runner/tournament/slurm/submitter.h"

#include "base/files.h"
#include "base/format.h"
#include "base/interrupt.h"
#include "base/monotonic.h"
#include "base/paths.h"
#include "db/sqlite/rescue.h"
#include "runner/referees/approval.h"
#include "runner/referees/registry.h"
#include "runner/seat/confinement.h"
#include "runner/tournament/advance.h"
#include "runner/tournament/slurm/shared_dir.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

#define LEAST_POLL_GAP_NS (250 * NS_PER_MS)
#define LONGEST_POLL_GAP_NS (10 * NS_PER_S) /* Slurm's controller is shared */

enum {
    WAIT_PER_POLL_GAP = 10,
    MOST_FAILED_POLLS = 10,
    MOST_LOG_BYTES = 1 << 20,
    QUOTED_BYTES = 600
};

struct submitter {
    struct db *db;
    const struct tournament *tournament;
    const struct submitter_options *options;
    const struct supervisor_options *supervisor;
    struct progress *progress;
    int64_t started_ns;
    struct shared_dir shared_dir;
    struct remaining_games remaining;
    struct slurm_queue queue;
    int64_t counted; /* games that the tasks have played, and we have not stored */
};

static void print_message(const struct submitter *submitter, char *message)
{
    submitter->options->on_message(submitter->supervisor->context, message);
    free(message);
}

static void report_progress(const struct submitter *submitter)
{
    struct progress shown = *submitter->progress;
    shown.round = submitter->remaining.round;
    shown.left = submitter->remaining.total;
    int64_t counted = MIN(submitter->counted, shown.left);
    char *detail = alloc_format("tasks: %" PRId64 " running, %" PRId64 " waiting",
                                submitter->queue.running, submitter->queue.waiting);
    shown.stored += counted;
    shown.left -= counted;
    shown.elapsed_s = (double)(monotonic_ns() - submitter->started_ns) / NS_PER_S;
    shown.detail = detail;
    submitter->supervisor->on_progress(submitter->supervisor->context, &shown);
    free(detail);
}

static bool wait_for_next_poll(const struct submitter *submitter, int64_t since_ns,
                               struct error *error)
{
    int64_t gap_ns = LEAST_POLL_GAP_NS + (monotonic_ns() - since_ns) / WAIT_PER_POLL_GAP;
    int64_t due_ns = monotonic_ns() + MIN(gap_ns, LONGEST_POLL_GAP_NS);
    while (!interrupt_requested() && monotonic_ns() < due_ns) {
        report_progress(submitter);
        db_look_for_loss(submitter->db);
        if (!db_check_none_lost(error))
            return false;
        sleep_ns(PROGRESS_GAP_NS);
    }
    return !interrupt_requested() || fail_interrupted(error, "interrupted");
}

static int64_t queued(const struct submitter *submitter)
{
    return submitter->queue.running + submitter->queue.waiting;
}

/* Tolerates some failed polls, so that it survives a restart of Slurm's controller. */
static bool await_tasks(struct submitter *submitter, struct error *error)
{
    int64_t since_ns = monotonic_ns();
    for (int failures = 0; wait_for_next_poll(submitter, since_ns, error);) {
        bool seen = slurm_read_queue(submitter->shared_dir.folder, &submitter->queue, error);
        failures = seen ? 0 : failures + 1;
        if (failures == MOST_FAILED_POLLS || (seen && queued(submitter) == 0))
            return seen;
        submitter->counted = shared_dir_sum_counts(&submitter->shared_dir);
    }
    return false;
}

static bool collect_results(struct submitter *submitter, struct error *error)
{
    /* Reload it, since a bot may have been withdrawn or added meanwhile. */
    struct tournament now = {0};
    bool ok = tournament_load(submitter->db, submitter->tournament->name, &now, error)
              && shared_dir_collect(&submitter->shared_dir, submitter->db,
                                    &submitter->progress->stored, error)
              && tournament_advance(submitter->db, &now, &submitter->remaining, error);
    tournament_free(&now);
    submitter->counted = 0;
    return ok;
}

static bool recover_earlier_run(struct submitter *submitter, struct error *error)
{
    if (!slurm_read_queue(submitter->shared_dir.folder, &submitter->queue, error))
        return false;
    if (queued(submitter) > 0) {
        print_message(submitter, alloc_format("waiting for %" PRId64 " task%s of an earlier run",
                                              queued(submitter), plural(queued(submitter))));
        if (!tournament_advance(submitter->db, submitter->tournament, &submitter->remaining, error)
            || !await_tasks(submitter, error))
            return false;
    }
    return collect_results(submitter, error);
}

static int64_t count_unfinished_tasks(const struct remaining_games *remaining)
{
    int64_t count = 0;
    for (int64_t i = 0; i < remaining->shard_count; i++)
        count += remaining->missing_by_shard[i] > 0;
    return count;
}

static void quote_log(const char *path, struct error *error)
{
    struct buffer log = {0};
    struct error cause;
    if (!file_read(path, MOST_LOG_BYTES, &log, &cause)) {
        error_append(error, "%s\nThe nodes must see that folder (--shared) under the same path.",
                     cause.text);
    } else if (log.length == 0) {
        error_append(error, "%s is empty.", path);
    } else {
        size_t length = MIN(log.length, (size_t)QUOTED_BYTES);
        error_append(error, "%s ends:\n%.*s", path,
                     (int)length - (log.bytes[log.length - 1] == '\n'),
                     log.bytes + log.length - length);
    }
    buffer_free(&log);
}

static bool fail_unfinished(const struct submitter *submitter, struct error *error)
{
    const struct remaining_games *remaining = &submitter->remaining;
    int64_t first = 0, failed = count_unfinished_tasks(remaining);
    while (remaining->missing_by_shard[first] == 0)
        first++;
    char *path = shared_dir_task_path(submitter->shared_dir.folder, first + 1, ".log");
    error_set(error, ERROR_FAILED, "%" PRId64 " task%s left %s game%s out; ", failed,
              plural(failed), format_count(remaining->missing).text, plural(remaining->missing));
    quote_log(path, error);
    free(path);
    return false;
}

static bool submit(const struct submitter *submitter, struct error *error)
{
    const struct tournament *tournament = submitter->tournament;
    struct settings settings;
    struct referee referee = {0};
    bool ok =
        settings_from_json(&settings, tournament->game, tournament->options, error)
        && registry_open(submitter->db, settings.game, tournament->name, NULL, &referee, error);
    struct hash digest = ok && referee.name ? approval_digest(&referee) : (struct hash){0};
    referee_free(&referee);
    struct slurm_options options = submitter->options->slurm;
    options.referee_digest = *digest.hex ? digest.hex : NULL;
    return ok
           && slurm_submit(submitter->shared_dir.folder, &options,
                           submitter->remaining.missing_by_shard, error);
}

static bool play_round(struct submitter *submitter, struct error *error)
{
    const struct remaining_games *remaining = &submitter->remaining;
    int round = remaining->round;
    if (!shared_dir_put_db(&submitter->shared_dir, submitter->db, submitter->tournament->id, round,
                           error)
        || !submit(submitter, error))
        return false;
    int64_t tasks = count_unfinished_tasks(remaining);
    submitter->queue = (struct slurm_queue){.waiting = tasks};
    print_message(submitter,
                  alloc_format("submitted %s game%s as %" PRId64 " task%s named %s",
                               format_count(remaining->missing).text, plural(remaining->missing),
                               tasks, plural(tasks), path_file_name(submitter->shared_dir.folder)));
    return await_tasks(submitter, error) && collect_results(submitter, error)
           && (remaining->missing == 0 || remaining->round > round
               || fail_unfinished(submitter, error));
}

/* Cancelled tasks still write their results. A second Ctrl-C leaves those for the next run. */
static bool cancel(struct submitter *submitter, struct error *error)
{
    interrupt_forget();
    print_message(submitter, alloc_text("cancelling the tasks"));
    if (slurm_cancel(submitter->shared_dir.folder, error) && await_tasks(submitter, error)
        && collect_results(submitter, error))
        error_set(error, ERROR_INTERRUPTED, "interrupted");
    error->kind = ERROR_INTERRUPTED;
    return false;
}

/* Bots must not be able to read the shared folder, which holds the seeds and every bot's files. */
static bool check_hidden(const struct submitter *submitter, struct error *error)
{
    const struct tournament *tournament = submitter->tournament;
    for (size_t i = 0; !submitter->supervisor->trusted && i < tournament->entrant_count; i++) {
        if (tournament->entrants[i].withdrawn)
            continue;
        const struct launch *launch = unpack_cache_launch(
            submitter->supervisor->cache, submitter->db, tournament->entrants[i].version_id, error);
        if (!launch || !confinement_hides(launch, submitter->shared_dir.folder, error))
            return false;
    }
    return true;
}

static bool play_rounds(struct submitter *submitter, struct error *error)
{
    bool ok = tournament_mark_latest(submitter->db, submitter->tournament->id, error)
              && check_hidden(submitter, error) && recover_earlier_run(submitter, error);
    while (ok && submitter->remaining.missing > 0)
        ok = play_round(submitter, error);
    return ok || (interrupt_requested() && cancel(submitter, error));
}

bool submitter_play(struct db *db, const struct tournament *tournament,
                    const struct submitter_options *options,
                    const struct supervisor_options *supervisor, struct progress *progress,
                    struct error *error)
{
    *progress = (struct progress){0};
    int64_t tasks = options->slurm.tasks;
    struct submitter submitter = {
        .db = db,
        .tournament = tournament,
        .options = options,
        .supervisor = supervisor,
        .progress = progress,
        .started_ns = monotonic_ns(),
        .remaining = {.shard_count = tasks,
                      .missing_by_shard = alloc_zeroed((size_t)tasks, sizeof(int64_t))},
    };
    bool ok = shared_dir_open(&submitter.shared_dir, db, tournament, options->shared, error)
              && supervisor_claim_games(db, tournament, supervisor, error)
              && play_rounds(&submitter, error);
    db_release_shards(db, tournament->id);
    progress->elapsed_s = (double)(monotonic_ns() - submitter.started_ns) / NS_PER_S;
    shared_dir_close(&submitter.shared_dir, ok);
    free(submitter.remaining.missing_by_shard);
    return ok;
}

bool submitter_collect(struct db *db, const struct tournament *tournament, const char *shared,
                       int64_t *stored, struct error *error)
{
    *stored = 0;
    if (!shared_dir_exists(db, tournament, shared))
        return true;
    struct shared_dir shared_dir;
    bool ok = shared_dir_open(&shared_dir, db, tournament, shared, error)
              && shared_dir_collect(&shared_dir, db, stored, error);
    shared_dir_close(&shared_dir, false);
    return ok;
}
