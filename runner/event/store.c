#include "runner/event/store.h"

#include "runner/event/options_text.h"

struct store_job {
    struct db_job job;
    int64_t event_id;
    enum { SETUP, ROUND, FINAL, JOURNAL_ROW, NO_JOURNAL } part;
    size_t position;
    struct buffer bytes; /* a copy of the part, unless that is the final */
    struct event_final final;
};

static bool write_part(const struct db_job *base, struct db *db, struct error *error)
{
    const struct store_job *job = (const struct store_job *)base;
    const void *copy = job->bytes.bytes;
    switch (job->part) {
    case SETUP:
        return event_save_setup(db, job->event_id, copy, error);
    case ROUND:
        return event_save_round(db, job->event_id, job->position, copy, error);
    case FINAL:
        return event_final_save(db, job->event_id, &job->final, error);
    case JOURNAL_ROW:
        return event_journal_append(db, job->event_id, &job->bytes, error);
    default:
        return event_journal_clear(db, job->event_id, error);
    }
}

static void release_part(struct db_job *job)
{
    buffer_free(&((struct store_job *)job)->bytes);
    event_final_free(&((struct store_job *)job)->final);
}

static void store(struct event *event, struct store_job part, const void *bytes, size_t length)
{
    struct store_job *job = alloc_zeroed(1, sizeof *job);
    *job = part;
    job->job = (struct db_job){write_part, release_part, .bytes = sizeof *job + length};
    job->event_id = event->record.id;
    buffer_add(&job->bytes, bytes, length);
    db_writer_add(event->writer, &job->job);
    if (part.part != JOURNAL_ROW)
        event_invalidate_places(event);
}

void store_setup(struct event *event)
{
    struct event_setup *setup = &event->record.setup;
    settings_to_text(&event->settings, setup->options);
    store(event, (struct store_job){.part = SETUP}, setup, sizeof *setup);
}

void store_round(struct event *event, const struct event_round *round)
{
    size_t position = (size_t)(round - event->record.rounds);
    store(event, (struct store_job){.part = ROUND, .position = position}, round, sizeof *round);
}

void store_journal_row(struct event *event)
{
    struct buffer *row = &event->journal_row;
    if (row->length > 0)
        store(event, (struct store_job){.part = JOURNAL_ROW}, row->bytes, row->length);
    event->journal_bytes += row->length;
    buffer_set_length(row, 0);
}

void store_cleared_journal(struct event *event)
{
    store(event, (struct store_job){.part = NO_JOURNAL}, "", 0);
    buffer_set_length(&event->journal_row, 0);
    event->journal_bytes = 0;
}

void store_final(struct event *event)
{
    struct store_job job = {.part = FINAL};
    event_final_copy(&job.final, &event->record.final);
    store(event, job, "", 0);
}
