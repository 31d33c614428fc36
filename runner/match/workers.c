#include "runner/match/workers.h"

#include "base/interrupt.h"
#include "base/monotonic.h"
#include "base/thread_queue.h"
#include "runner/match/core_loan.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

/* The queue is long enough that even the shortest games wake the supervisor only in batches. */
enum { QUEUE_PER_WORKER = 64, ATTEMPTS = 3 };
#define RETRY_PAUSE_NS (100 * NS_PER_MS)
/* How long a finished game may wait for an earlier one. */
#define LONGEST_HOLD_NS (2 * NS_PER_S)

struct match_job {
    struct match_job *next;
    struct match match;
    struct game_record record;
    int64_t finished_ns; /* 0 if the game was abandoned */
    bool is_returned;    /* no worker uses the job any more */
};

struct worker {
    struct workers *workers;
    pthread_t thread;
    struct core_lender lender;
};

struct workers {
    struct worker *each;
    int running;
    size_t queue_length;
    atomic_bool stopping;
    struct thread_queue waiting, played; /* jobs to the workers, and back */
    struct error failure;                /* the first worker to fail sets it, and closes `played` */

    /* Used by the supervisor's thread only. */
    struct match_job *first, **end; /* all jobs, in the order added */
    size_t unreturned_count;
};

/* A temporary shortage of processes or descriptors should not end a long run. A referee that fails
 * is reported at once: playing on until it succeeds would select the results. */
static bool play_with_retries(struct worker *worker, struct match_job *job, struct error *error)
{
    for (int attempt = 1;
         !match_play(&job->match, &worker->lender.must_abandon, &job->record, error); attempt++) {
        if (attempt == ATTEMPTS || worker->lender.must_abandon || job->match.referee)
            return false;
        sleep_ns(RETRY_PAUSE_NS);
    }
    return true;
}

static bool play_between_loans(struct worker *worker, struct match_job *job, struct error *error)
{
    bool played, is_abandoned = false;
    do {
        core_lender_wait(&worker->lender, is_abandoned);
        int64_t started_ns = monotonic_ns();
        played = play_with_retries(worker, job, error);
        job->record.played_ns = monotonic_ns() - started_ns;
        is_abandoned = !played && worker->lender.must_abandon;
    } while (is_abandoned && !worker->workers->stopping);
    core_lender_end_game(&worker->lender);
    return played;
}

static void *work(void *argument)
{
    struct worker *worker = argument;
    struct workers *workers = worker->workers;
    for (struct match_job *job; (job = thread_queue_pop(&workers->waiting));) {
        struct error error;
        bool played = play_between_loans(worker, job, &error);
        if (!played && job->match.may_fail && !workers->stopping) {
            job->record.failure = alloc_text(error.text);
            played = true;
        }
        /* The signal that interrupts us may have hit the bots too, which is not their fault. */
        if (played && !interrupt_requested())
            job->finished_ns = monotonic_ns();
        if (!played && !atomic_exchange(&workers->stopping, true)) {
            workers->failure = error;
            thread_queue_close(&workers->waiting);
            thread_queue_close(&workers->played);
        }
        thread_queue_push(&workers->played, job); /* if refused, workers_stop finds the job */
    }
    return NULL;
}

static bool start_on_core(struct workers *workers, int core, struct error *error)
{
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(core, &only);
    struct worker *worker = &workers->each[workers->running];
    worker->workers = workers;
    core_lender_join(&worker->lender, core);
    pthread_attr_t attributes;
    int code = pthread_attr_init(&attributes);
    if (code == 0) {
        code = pthread_attr_setaffinity_np(&attributes, sizeof only, &only);
        if (code == 0)
            code = pthread_create(&worker->thread, &attributes, work, worker);
        pthread_attr_destroy(&attributes);
    }
    if (code != 0)
        core_lender_leave(&worker->lender);
    workers->running += code == 0;
    errno = code;
    return code == 0 || fail_errno(error, "cannot start a worker on core %d", core);
}

static bool start_threads(struct workers *workers, int count, struct error *error)
{
    cpu_set_t usable;
    if (sched_getaffinity(0, sizeof usable, &usable) != 0)
        return fail_errno(error, "cannot find out which cores may be used");
    /* Start from the core that the scheduler gave us, so that two small runs do not pick the same.
     */
    int core = sched_getcpu();
    for (core = core < 0 ? 0 : core; workers->running < count; core = (core + 1) % CPU_SETSIZE)
        if (CPU_ISSET(core, &usable) && !start_on_core(workers, core, error))
            return false;
    return true;
}

struct workers *workers_start(int count, struct error *error)
{
    struct workers *workers = alloc_zeroed(1, sizeof *workers);
    *workers = (struct workers){
        .each = alloc_zeroed((size_t)count, sizeof(struct worker)),
        .queue_length = (size_t)count * QUEUE_PER_WORKER,
        .waiting = THREAD_QUEUE_INITIALIZER,
        .played = THREAD_QUEUE_INITIALIZER,
        .end = &workers->first,
    };
    if (start_threads(workers, count, error))
        return workers;
    workers_destroy(workers);
    return NULL;
}

bool workers_want_more(struct workers *workers)
{
    return !workers->stopping && thread_queue_length(&workers->waiting) < workers->queue_length;
}

size_t workers_count_unfinished(const struct workers *workers)
{
    return workers->unreturned_count;
}

void workers_add(struct workers *workers, const struct match *match,
                 const struct game_record *record)
{
    struct match_job *job = alloc_zeroed(1, sizeof *job);
    *job = (struct match_job){.match = *match, .record = *record};
    *workers->end = job;
    workers->end = &job->next;
    workers->unreturned_count++;
    thread_queue_push(&workers->waiting, job); /* refused after a failure, and then never played */
}

static void collect_played(struct workers *workers)
{
    for (struct match_job *job; (job = thread_queue_take(&workers->played));
         workers->unreturned_count--)
        job->is_returned = true;
}

bool workers_wait(struct workers *workers, int64_t timeout_ns, struct error *error)
{
    /* Wake when the queue is down to a quarter or, if it is there already, when all is played. */
    size_t reserve = (size_t)workers->running + workers->queue_length / 4;
    size_t count = workers->unreturned_count;
    if (thread_queue_wait(&workers->played, count > reserve ? count - reserve : count,
                          monotonic_ns() + timeout_ns))
        return true;
    *error = workers->failure;
    return false;
}

static bool is_ready(const struct workers *workers, const struct match_job *job)
{
    return job->is_returned && job->finished_ns != 0
           && (job == workers->first || workers->stopping
               || monotonic_ns() - job->finished_ns > LONGEST_HOLD_NS);
}

bool workers_take(struct workers *workers, struct game_record *record)
{
    collect_played(workers);
    struct match_job **link = &workers->first;
    while (*link && !is_ready(workers, *link))
        link = &(*link)->next;
    struct match_job *job = *link;
    if (!job)
        return false;
    *link = job->next;
    if (!job->next)
        workers->end = link;
    *record = job->record;
    free(job);
    return true;
}

bool workers_are_idle(struct workers *workers)
{
    return !workers->first;
}

void workers_stop(struct workers *workers)
{
    workers->stopping = true;
    thread_queue_close(&workers->waiting);
    for (int i = 0; i < workers->running; i++)
        core_lender_leave(&workers->each[i].lender);
    while (workers->running > 0)
        pthread_join(workers->each[--workers->running].thread, NULL);
    while (thread_queue_take(&workers->waiting) || thread_queue_take(&workers->played))
        continue;
    for (struct match_job *job = workers->first; job; job = job->next)
        job->is_returned = true;
}

void workers_destroy(struct workers *workers)
{
    if (!workers)
        return;
    workers_stop(workers);
    for (struct match_job *job = workers->first, *next; job; job = next) {
        next = job->next;
        game_record_free(&job->record);
        free(job);
    }
    free(workers->each);
    free(workers);
}
