#include "db/sqlite/db_writer.h"

#include "base/monotonic.h"
#include "base/thread_queue.h"
#include "db/sqlite/connection.h"
#include "db/sqlite/rescue.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#define RETRY_NS (500 * NS_PER_MS)
/* Counted from the oldest unwritten job, so that several waits in a row do not add up. */
#define LONGEST_WAIT_NS (10 * NS_PER_S)

struct job_list {
    struct db_job *first, *last;
};

struct db_writer {
    struct db *db;
    pthread_t thread;
    atomic_size_t unwritten_bytes;
    struct job_list added;         /* used by the loop's thread only */
    struct thread_queue submitted; /* the first job of each submitted list */
    struct job_list taken;         /* this and the next are used by the writer's thread only */
    bool owes_scrub;

    pthread_mutex_t lock; /* guards the fields below, and keeps `submitted` in step with them */
    pthread_cond_t attempted;
    uint64_t last_ticket, written_ticket;
    int64_t submitted_ns, unwritten_ns; /* when the oldest such job was submitted */
    bool is_failing, has_given_up;
    struct error failure;
};

/* Appends `job` and those that follow it. */
static void append_jobs(struct job_list *list, struct db_job *job)
{
    *(list->last ? &list->last->next : &list->first) = job;
    for (; job; job = job->next)
        list->last = job;
}

static void free_taken(struct db_writer *writer)
{
    for (struct db_job *job = writer->taken.first, *next; job; job = next) {
        next = job->next;
        writer->unwritten_bytes -= job->bytes;
        if (job->release)
            job->release(job);
        free(job);
    }
    writer->taken = (struct job_list){0};
}

/* With no job, it still fails if the database is lost and has no rescue copy. */
static bool write_taken(struct db_writer *writer, struct error *error)
{
    if (!writer->taken.first) {
        db_look_for_loss(writer->db);
        if (db_current_path(writer->db->path, error))
            return true;
    }
    if (!db_begin(writer->db, error))
        return false;
    bool ok = true;
    for (const struct db_job *job = writer->taken.first; ok && job; job = job->next) {
        ok = job->write(job, writer->db, error);
        writer->owes_scrub |= job->scrub_after;
    }
    if (!db_end(writer->db, ok, error))
        return false;
    free_taken(writer);
    return true;
}

static bool scrub_if_owed(struct db_writer *writer, struct error *error)
{
    bool is_done = false;
    bool ok = !writer->owes_scrub || db_scrub(writer->db, &is_done, error);
    writer->owes_scrub &= !is_done;
    return ok;
}

/* Returns false once the writer is to stop. A retry waits for its time, whatever is submitted. */
static bool wait_for_work(struct db_writer *writer)
{
    size_t enough_jobs = writer->is_failing || writer->owes_scrub ? SIZE_MAX : 1;
    return thread_queue_wait(&writer->submitted, enough_jobs, monotonic_ns() + RETRY_NS);
}

static void attempt(struct db_writer *writer, uint64_t ticket)
{
    struct error error;
    bool ok = write_taken(writer, &error) && scrub_if_owed(writer, &error);

    pthread_mutex_lock(&writer->lock);
    writer->is_failing = !ok;
    if (ok) {
        writer->written_ticket = ticket;
        writer->unwritten_ns = writer->submitted_ns;
    } else {
        writer->failure = error;
        writer->has_given_up = !writer->db->is_obstructed;
    }
    pthread_cond_broadcast(&writer->attempted);
    pthread_mutex_unlock(&writer->lock);
}

static void *work(void *context)
{
    struct db_writer *writer = context;
    for (bool is_last = false; !is_last;) {
        is_last = !wait_for_work(writer);
        pthread_mutex_lock(&writer->lock);
        uint64_t ticket = writer->last_ticket;
        for (struct db_job *first; (first = thread_queue_take(&writer->submitted));)
            append_jobs(&writer->taken, first);
        pthread_mutex_unlock(&writer->lock);

        if (writer->has_given_up) {
            free_taken(writer);
            db_look_for_loss(writer->db); /* db_open waits for that */
        } else {
            attempt(writer, ticket);
        }
    }
    return NULL;
}

struct db_writer *db_writer_start(struct db *db, struct error *error)
{
    struct db_writer *writer = alloc_zeroed(1, sizeof *writer);
    *writer = (struct db_writer){.db = db,
                                 .lock = PTHREAD_MUTEX_INITIALIZER,
                                 .submitted = THREAD_QUEUE_INITIALIZER,
                                 .attempted = PTHREAD_COND_INITIALIZER};
    errno = pthread_create(&writer->thread, NULL, work, writer);
    if (errno == 0)
        return writer;
    error_set_errno(error, "cannot start a thread");
    free(writer);
    return NULL;
}

void db_writer_add(struct db_writer *writer, struct db_job *job)
{
    writer->unwritten_bytes += job->bytes;
    append_jobs(&writer->added, job);
}

uint64_t db_writer_submit(struct db_writer *writer)
{
    if (writer->added.first) {
        pthread_mutex_lock(&writer->lock);
        if (thread_queue_length(&writer->submitted) == 0)
            writer->submitted_ns = monotonic_ns();
        if (writer->written_ticket == writer->last_ticket)
            writer->unwritten_ns = writer->submitted_ns;
        thread_queue_push(&writer->submitted, writer->added.first);
        writer->added = (struct job_list){0};
        writer->last_ticket++;
        pthread_mutex_unlock(&writer->lock);
    }
    return writer->last_ticket;
}

size_t db_writer_unwritten_bytes(const struct db_writer *writer)
{
    return writer->unwritten_bytes;
}

/* The caller holds the mutex. */
static bool check_health(const struct db_writer *writer, struct error *error)
{
    if (writer->is_failing) {
        *error = writer->failure;
        return false;
    }
    return writer->written_ticket == writer->last_ticket
           || monotonic_ns() < writer->unwritten_ns + LONGEST_WAIT_NS
           || fail(error, "the database is busy");
}

bool db_writer_is_healthy(struct db_writer *writer, struct error *error)
{
    pthread_mutex_lock(&writer->lock);
    bool is_healthy = check_health(writer, error);
    pthread_mutex_unlock(&writer->lock);
    return is_healthy;
}

bool db_writer_has_given_up(struct db_writer *writer)
{
    pthread_mutex_lock(&writer->lock);
    bool has_given_up = writer->has_given_up;
    pthread_mutex_unlock(&writer->lock);
    return has_given_up;
}

bool db_writer_has_written(struct db_writer *writer, uint64_t ticket)
{
    pthread_mutex_lock(&writer->lock);
    bool is_written = writer->written_ticket >= ticket;
    pthread_mutex_unlock(&writer->lock);
    return is_written;
}

bool db_writer_await(struct db_writer *writer, uint64_t ticket, struct error *error)
{
    pthread_mutex_lock(&writer->lock);
    while (writer->written_ticket < ticket && check_health(writer, error)) {
        struct timespec deadline = timespec_from_ns(writer->unwritten_ns + LONGEST_WAIT_NS);
        pthread_cond_clockwait(&writer->attempted, &writer->lock, CLOCK_MONOTONIC, &deadline);
    }
    bool is_written = writer->written_ticket >= ticket;
    pthread_mutex_unlock(&writer->lock);
    return is_written;
}

bool db_writer_stop(struct db_writer *writer, struct error *error)
{
    if (!writer)
        return true;
    db_writer_submit(writer);
    thread_queue_close(&writer->submitted);
    pthread_join(writer->thread, NULL);
    bool ok = db_writer_is_healthy(writer, error) || fail_within(error, "the latest play is lost");
    free_taken(writer);
    free(writer);
    return ok;
}
