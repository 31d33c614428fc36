#include "runner/ladder/pruner.h"

#include "base/format.h"
#include "base/interrupt.h"
#include "base/monotonic.h"
#include "base/text.h"
#include "base/thread_queue.h"
#include "db/sqlite/space.h"
#include "db/tables/ladders.h"
#include "db/tables/pruning.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/param.h>

#define MIB (INT64_C(1) << 20)
#define LEAST_LIMIT_BYTES MIB
#define MOST_LIMIT_BYTES (MIB << 30)
/* SQLite keeps the log far below this by itself, unless readers never leave it a gap. */
#define MOST_LOG_SHARE_BYTES (64 * MIB)
#define LEAST_HELD_LOG_BYTES (4 * MIB)
#define LEAST_FREE_BYTES (16 * MIB)
enum { LOG_SHARE_ONE_IN = 16, HELD_LOG_ONE_IN = 8 };

#define LOOK_GAP_NS (200 * NS_PER_MS)
#define BATCH_GAP_NS (5 * NS_PER_MS) /* in which another writer can take the lock */
#define SCRUB_GAP_NS NS_PER_S        /* after one that did not empty the log */
#define HOLES_GAP_NS (10 * NS_PER_S)

struct pruner {
    pthread_t thread;
    struct thread_queue stop; /* closed to end the thread */
    pthread_mutex_t lock;     /* guards `state` */
    struct disk_state state;

    /* Only the thread uses these. */
    struct db *db;
    int64_t ladder_id;
    int64_t scrub_at_ns, holes_at_ns;
    bool has_met_reader; /* in the last scrub; one can also fail on a full disk */
};

static int64_t log_share(int64_t limit_bytes)
{
    return MIN(limit_bytes / LOG_SHARE_ONE_IN, MOST_LOG_SHARE_BYTES);
}

/* Returns whether a reader keeps the log so large that nothing should be added to it. */
static bool empty_log(struct pruner *pruner, int64_t limit_bytes)
{
    if (db_log_bytes(pruner->db) <= log_share(limit_bytes))
        return false;
    if (monotonic_ns() >= pruner->scrub_at_ns) {
        bool is_done = false;
        struct error ignored;
        pruner->has_met_reader = db_scrub(pruner->db, &is_done, &ignored) && !is_done;
        if (!is_done)
            pruner->scrub_at_ns = monotonic_ns() + SCRUB_GAP_NS;
    }
    return pruner->has_met_reader
           && db_log_bytes(pruner->db) > MAX(limit_bytes / HELD_LOG_ONE_IN, LEAST_HELD_LOG_BYTES);
}

/* The file is larger than it need be after a burst of large games, or once the limit is lowered. */
static void return_free_pages(struct pruner *pruner, int64_t limit_bytes)
{
    struct db *db = pruner->db;
    int64_t needed_bytes = MAX(limit_bytes, db_used_bytes(db) + log_share(limit_bytes));
    if (db_disk_bytes(db) - db_log_bytes(db) > needed_bytes
        && monotonic_ns() >= MAX(pruner->holes_at_ns, pruner->scrub_at_ns) && db_make_holes(db))
        pruner->holes_at_ns = monotonic_ns() + HOLES_GAP_NS;
}

/* Returns whether there is more to prune. After a failure the next look tries again; the play
 * thread and the db writer meet the same failure, and report it. */
static bool look(struct pruner *pruner)
{
    struct db *db = pruner->db;
    struct error ignored;
    struct ladder_setup setup;
    struct disk_state state = pruner_state(pruner);
    enum pruning pruning = PRUNING_DONE;
    db_look_for_loss(db);
    bool ok = ladder_load_setup(db, pruner->ladder_id, &setup, &ignored);
    int64_t limit_bytes = setup.disk_limit_bytes;
    state.is_held_by_reader = ok && empty_log(pruner, limit_bytes);
    ok = ok && !state.is_held_by_reader
         && pruning_step(db, pruner->ladder_id, limit_bytes - log_share(limit_bytes), &pruning,
                         &ignored);
    if (ok && pruning != PRUNING_UNFINISHED) {
        return_free_pages(pruner, limit_bytes);
        state.is_over = pruning == PRUNING_EXHAUSTED;
        state.limit_bytes = limit_bytes;
    }
    state.used_bytes = db_disk_bytes(db);
    state.is_nearly_full = db_free_bytes(db) < LEAST_FREE_BYTES;
    pthread_mutex_lock(&pruner->lock);
    pruner->state = state;
    pthread_mutex_unlock(&pruner->lock);
    return ok && pruning == PRUNING_UNFINISHED;
}

static void *work(void *context)
{
    struct pruner *pruner = context;
    for (int64_t gap_ns = BATCH_GAP_NS;
         thread_queue_wait(&pruner->stop, 1, monotonic_ns() + gap_ns);)
        gap_ns = look(pruner) ? BATCH_GAP_NS : LOOK_GAP_NS;
    pruner->holes_at_ns = 0;
    while (!interrupt_requested() && look(pruner))
        sleep_ns(BATCH_GAP_NS);
    return NULL;
}

struct pruner *pruner_start(const char *db_path, int64_t ladder_id, struct error *error)
{
    struct db *db = db_open(db_path, DB_WRITE, error);
    if (!db)
        return NULL;
    struct pruner *pruner = alloc_zeroed(1, sizeof *pruner);
    *pruner = (struct pruner){.stop = THREAD_QUEUE_INITIALIZER,
                              .lock = PTHREAD_MUTEX_INITIALIZER,
                              .db = db,
                              .ladder_id = ladder_id};
    look(pruner); /* so that play knows from the start whether there is room */
    errno = pthread_create(&pruner->thread, NULL, work, pruner);
    if (errno == 0)
        return pruner;
    error_set_errno(error, "cannot start a thread");
    db_close(db);
    free(pruner);
    return NULL;
}

struct disk_state pruner_state(struct pruner *pruner)
{
    pthread_mutex_lock(&pruner->lock);
    struct disk_state state = pruner->state;
    pthread_mutex_unlock(&pruner->lock);
    return state;
}

void pruner_stop(struct pruner *pruner)
{
    if (!pruner)
        return;
    thread_queue_close(&pruner->stop);
    pthread_join(pruner->thread, NULL);
    db_close(pruner->db);
    free(pruner);
}

bool disk_limit_parse(const char *typed, int64_t *bytes, struct error *error)
{
    if (!text_to_bytes(typed, bytes))
        return fail_usage(
            error, "the disk limit needs a number and a unit, as in 500M or 20G, not '%.100s'",
            typed);
    return (*bytes >= LEAST_LIMIT_BYTES && *bytes <= MOST_LIMIT_BYTES)
           || fail_usage(error, "the disk limit must be from %s to %s, not '%.100s'",
                         format_bytes(LEAST_LIMIT_BYTES).text, format_bytes(MOST_LIMIT_BYTES).text,
                         typed);
}
