#include "runner/tournament/schedule.h"

#include "base/interrupt.h"
#include "base/text.h"
#include "runner/games/settings.h"
#include <sensei/bot.h>

#include <stdio.h>

#define SPLITMIX_STEP UINT64_C(0x9E3779B97F4A7C15)

/* Each round has its own range of the master seed's sequence, far longer than any tournament. */
enum { ROUND_OFFSET_BITS = 40 };

/* Seeds are the master seed's SplitMix64 sequence, since consecutive seeds would make
 * java.util.Random generate similar maps. */
static uint64_t seed_at(const struct tournament *tournament, int round, int64_t index)
{
    uint64_t seed = 0;
    if (round == 1 && (size_t)index < tournament->seed_list.count) {
        text_to_seed(tournament->seed_list.items[index], &seed);
        return seed;
    }
    text_to_seed(tournament->master_seed, &seed);
    seed += (((uint64_t)(round - 1) << ROUND_OFFSET_BITS) + (uint64_t)index) * SPLITMIX_STEP;
    return sensei_roll(&seed);
}

static int64_t index_at(const struct schedule *schedule, int64_t position)
{
    return position / (int64_t)schedule->plan->count;
}

static bool is_in_shard(const struct schedule *schedule, int64_t position)
{
    return index_at(schedule, position) % schedule->shard.count == schedule->shard.index;
}

static int64_t end_of(const struct schedule *schedule)
{
    return schedule->tournament->seeds * (int64_t)schedule->plan->count;
}

static uint64_t fill_record(const struct schedule *schedule, int64_t position,
                            struct game_record *record)
{
    const struct round_plan *plan = schedule->plan;
    *record = (struct game_record){
        .tournament_id = schedule->tournament->id,
        .source = "emulator",
        .round = plan->round,
        .seed_index = index_at(schedule, position),
        .seats = schedule->tournament->seats,
    };
    const struct lineup *lineup = &plan->lineups[position % (int64_t)plan->count];
    for (int seat = 0; seat < record->seats; seat++)
        record->players[seat].version_id = lineup->version_ids[seat];
    uint64_t seed = seed_at(schedule->tournament, plan->round, record->seed_index);
    snprintf(record->seed, sizeof record->seed, "%.20s", seed_text(schedule->game, seed).text);
    return seed;
}

/* Counts `games` as missing. They all have the same seed, and the first is at `position`. */
static void add_missing(struct schedule *schedule, int64_t position, int64_t games)
{
    schedule->missing += games;
    if (schedule->missing_by_shard)
        schedule->missing_by_shard[index_at(schedule, position) % schedule->shard.count] += games;
    if (!is_in_shard(schedule, position))
        return;
    if (schedule->missing_in_shard == 0)
        schedule->position = position;
    schedule->missing_in_shard += games;
}

bool schedule_open(struct schedule *schedule, struct db *db, struct error *error)
{
    schedule->missing = schedule->missing_in_shard = 0;
    schedule->position = end_of(schedule);
    for (int64_t i = 0; schedule->missing_by_shard && i < schedule->shard.count; i++)
        schedule->missing_by_shard[i] = 0;
    int64_t begun_seeds, lineups = (int64_t)schedule->plan->count, position = 0;
    if (!games_count_begun_seeds(db, schedule->tournament->id, schedule->plan->round, &begun_seeds,
                                 error))
        return false;
    for (; position < end_of(schedule) && position < begun_seeds * lineups; position++) {
        struct game_record record;
        bool stored;
        fill_record(schedule, position, &record);
        if (!games_have(db, &record, &stored, error))
            return false;
        if (interrupt_requested())
            return fail_interrupted(error, "interrupted");
        if (!stored)
            add_missing(schedule, position, 1);
    }
    for (; position < end_of(schedule); position += lineups)
        add_missing(schedule, position, lineups);
    return true;
}

bool schedule_next(struct schedule *schedule, struct db *db, bool *found,
                   struct game_record *record, uint64_t *seed, struct error *error)
{
    for (*found = false; !*found && schedule->position < end_of(schedule); schedule->position++) {
        if (!is_in_shard(schedule, schedule->position))
            continue;
        *seed = fill_record(schedule, schedule->position, record);
        bool stored;
        if (!games_have(db, record, &stored, error))
            return false;
        *found = !stored;
    }
    return true;
}
