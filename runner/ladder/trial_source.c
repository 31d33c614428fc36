#include "runner/ladder/trial_source.h"

#include "base/text.h"
#include "db/tables/ladder_trials.h"
#include "runner/players/secrets.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { WORKERS_PER_SLOT = 4, MOST_GAMES = 2 /* a solo game's rival plays one of its own */ };

/* One worker's worth of trials: it has one game in play at a time. */
struct trial_slot {
    struct ladder_trial trial; /* its id is 0 while the slot is free */
    uint64_t seed;
    int unpacked; /* how many of its versions */
    int first_seat, given, taken;
    struct game_record records[MOST_GAMES];
    int64_t played_ns;
    int64_t due_ns; /* for its next trial */
};

struct trial_source {
    const struct supervisor *supervisor;
    const struct tournament *ladder;
    const struct settings *settings;
    int64_t (*now_ns)(void);
    int64_t last_id;
    int slot_count;
    struct trial_slot slots[];
};

struct trial_source *trial_source_create(const struct supervisor *supervisor,
                                         const struct tournament *ladder,
                                         const struct settings *settings, int64_t (*now_ns)(void))
{
    int count = MAX(1, supervisor->options->jobs / WORKERS_PER_SLOT);
    struct trial_source *source =
        alloc_zeroed(1, sizeof *source + (size_t)count * sizeof *source->slots);
    *source = (struct trial_source){supervisor, ladder, settings, now_ns, .slot_count = count};
    return source;
}

static void clear_slot(const struct trial_source *source, struct trial_slot *slot)
{
    for (int i = 0; i < slot->unpacked; i++)
        unpack_cache_release(source->supervisor->options->cache, slot->trial.version_ids[i]);
    for (int i = 0; i < slot->taken; i++)
        game_record_free(&slot->records[i]);
    *slot = (struct trial_slot){.due_ns = slot->due_ns};
}

static void clear_slots(struct trial_source *source)
{
    for (int i = 0; i < source->slot_count; i++)
        clear_slot(source, &source->slots[i]);
    source->last_id = 0;
}

void trial_source_free(struct trial_source *source)
{
    if (source)
        clear_slots(source);
    free(source);
}

bool trial_source_open(struct trial_source *source, bool *is_waiting, struct error *error)
{
    clear_slots(source);
    struct ladder_trial trial;
    bool ok = ladder_trial_next(source->supervisor->db, source->ladder->id, 0, &trial, error);
    *is_waiting = trial.id != 0;
    return ok;
}

/* With few workers, a slot stays empty for long enough to keep to its share of their time. */
static void charge(const struct trial_source *source, struct trial_slot *slot, int64_t played_ns)
{
    int jobs = MIN(MAX(1, source->supervisor->options->jobs), WORKERS_PER_SLOT);
    slot->played_ns += played_ns;
    slot->due_ns = source->now_ns() + slot->played_ns * (WORKERS_PER_SLOT - jobs) / jobs;
}

/* Only the host's terminal has the cause, which may name paths or quote the rival. */
static bool fail_trial(const struct trial_source *source, struct trial_slot *slot,
                       const char *cause, struct error *error)
{
    struct buffer printable = {0};
    text_add_printable(&printable, cause, strlen(cause));
    fprintf(stderr, "Cannot play a private trial: %s\n", buffer_text(&printable));
    buffer_free(&printable);
    int64_t id = slot->trial.id;
    clear_slot(source, slot);
    return ladder_trial_fail(source->supervisor->db, id, error);
}

static bool start_trial(struct trial_source *source, struct trial_slot *slot, struct error *error)
{
    if (!ladder_trial_next(source->supervisor->db, source->ladder->id, source->last_id,
                           &slot->trial, error))
        return false;
    source->last_id = MAX(source->last_id, slot->trial.id);
    slot->seed = secret_seed();
    slot->first_seat = (int)randombytes_uniform((uint32_t)source->ladder->seats);
    return true;
}

/* While the ladder rested, a cleaner of temporary folders may have damaged a rival's copy. */
static bool unpack_versions(const struct trial_source *source, struct trial_slot *slot,
                            struct error *error)
{
    struct db *db = source->supervisor->db;
    struct unpack_cache *cache = source->supervisor->options->cache;
    for (bool was_damaged; slot->unpacked < slot->trial.count; slot->unpacked++) {
        int64_t id = slot->trial.version_ids[slot->unpacked];
        if (!unpack_cache_repair(cache, db, id, &was_damaged, error)
            || !unpack_cache_launch(cache, db, id, error))
            return false;
    }
    return true;
}

/* The record has no tournament, so nothing can store it as one of the ladder's games. */
static bool give_match(const struct trial_source *source, struct trial_slot *slot,
                       struct match *match, struct game_record *record, struct error *error)
{
    int seats = source->ladder->seats, first = slot->given++ * seats;
    *record = (struct game_record){
        .source = "emulator", .seed_index = slot - source->slots, .seats = seats};
    for (int i = 0; i < seats; i++)
        record->players[(slot->first_seat + i) % seats].version_id =
            slot->trial.version_ids[first + i];
    snprintf(record->seed, sizeof record->seed, "%.20s",
             seed_text(source->settings->game, slot->seed).text);
    if (!unpack_versions(source, slot, error)
        || !supervisor_match(source->supervisor, source->settings, slot->seed, record, match,
                             error))
        return false;
    match->may_fail = true;
    for (int seat = 0; seat < seats; seat++) /* the slot keeps the copies */
        unpack_cache_release(source->supervisor->options->cache, record->players[seat].version_id);
    return true;
}

bool trial_source_next(struct trial_source *source, bool is_resting, bool *found,
                       struct match *match, struct game_record *record, struct error *error)
{
    *found = false;
    for (int i = 0; i < source->slot_count && !*found; i++) {
        struct trial_slot *slot = &source->slots[i];
        if (!slot->trial.id && (is_resting || source->now_ns() >= slot->due_ns)
            && !start_trial(source, slot, error))
            return false;
        if (!slot->trial.id || slot->given > slot->taken)
            continue;
        struct error cause;
        *found = give_match(source, slot, match, record, &cause);
        if (!*found && !fail_trial(source, slot, cause.text, error))
            return false;
    }
    return true;
}

bool trial_source_has_given(const struct game_record *record)
{
    return record->tournament_id == 0;
}

bool trial_source_take(struct trial_source *source, struct game_record *record, struct error *error)
{
    struct trial_slot *slot = &source->slots[record->seed_index];
    charge(source, slot, record->played_ns);
    if (record->failure)
        return fail_trial(source, slot, record->failure, error);
    slot->records[slot->taken++] = *record;
    *record = (struct game_record){0};
    if (slot->taken < MOST_GAMES && slot->taken * source->ladder->seats < slot->trial.count)
        return true;
    bool ok = ladder_trial_store(source->supervisor->db, slot->trial.id, slot->records, slot->taken,
                                 slot->first_seat, error);
    clear_slot(source, slot);
    return ok;
}
