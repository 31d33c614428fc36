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
uint64_t schedule_seed(const struct tournament *tournament, int round, int64_t index)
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

static bool is_in_shard(const struct schedule *schedule, int64_t seed_index)
{
    return seed_index % schedule->shard.count == schedule->shard.index;
}

static bool draw_lineups(struct schedule *schedule, struct db *db, int64_t seed_index,
                         struct error *error)
{
    struct round_plan *plan = schedule->plan;
    return !plan->draw
           || plan->draw(db, schedule->tournament, seed_index,
                         schedule_seed(schedule->tournament, plan->round, seed_index), plan, error);
}

static uint64_t fill_record(const struct schedule *schedule, int64_t seed_index, size_t lineup,
                            struct game_record *record)
{
    const struct round_plan *plan = schedule->plan;
    *record = (struct game_record){
        .tournament_id = schedule->tournament->id,
        .source = "emulator",
        .round = plan->round,
        .seed_index = seed_index,
        .seats = schedule->tournament->seats,
    };
    for (int seat = 0; seat < record->seats; seat++)
        record->players[seat].version_id = plan->lineups[lineup].version_ids[seat];
    uint64_t seed = schedule_seed(schedule->tournament, plan->round, seed_index);
    snprintf(record->seed, sizeof record->seed, "%.20s", seed_text(schedule->game, seed).text);
    return seed;
}

static void add_missing(struct schedule *schedule, int64_t seed_index, int64_t games)
{
    schedule->missing += games;
    if (schedule->missing_by_shard)
        schedule->missing_by_shard[seed_index % schedule->shard.count] += games;
    if (games == 0 || !is_in_shard(schedule, seed_index))
        return;
    if (schedule->missing_in_shard == 0)
        schedule->seed_index = seed_index;
    schedule->missing_in_shard += games;
}

static bool count_begun_seed(struct schedule *schedule, struct db *db, int64_t seed_index,
                             struct error *error)
{
    if (!draw_lineups(schedule, db, seed_index, error))
        return false;
    for (size_t lineup = 0; lineup < schedule->plan->count; lineup++) {
        struct game_record record;
        bool stored;
        fill_record(schedule, seed_index, lineup, &record);
        if (!games_have(db, &record, &stored, error))
            return false;
        if (interrupt_requested())
            return fail_interrupted(error, "interrupted");
        add_missing(schedule, seed_index, !stored);
    }
    return true;
}

bool schedule_open(struct schedule *schedule, struct db *db, struct error *error)
{
    int64_t begun_seeds, seeds = schedule->tournament->seeds, index = 0;
    schedule->missing = schedule->missing_in_shard = 0;
    schedule->seed_index = seeds;
    schedule->lineup = 0;
    for (int64_t i = 0; schedule->missing_by_shard && i < schedule->shard.count; i++)
        schedule->missing_by_shard[i] = 0;
    if (!games_count_begun_seeds(db, schedule->tournament->id, schedule->plan->round, &begun_seeds,
                                 error))
        return false;
    for (; index < seeds && index < begun_seeds; index++)
        if (!count_begun_seed(schedule, db, index, error))
            return false;
    if (index < seeds && !draw_lineups(schedule, db, index, error))
        return false;
    for (; index < seeds; index++)
        add_missing(schedule, index, (int64_t)schedule->plan->count);
    return true;
}

bool schedule_next(struct schedule *schedule, struct db *db, bool *found,
                   struct game_record *record, uint64_t *seed, struct error *error)
{
    *found = false;
    while (!*found && schedule->seed_index < schedule->tournament->seeds) {
        if (schedule->lineup == 0 && !draw_lineups(schedule, db, schedule->seed_index, error))
            return false;
        if (schedule->lineup == schedule->plan->count) {
            schedule->seed_index += schedule->shard.count;
            schedule->lineup = 0;
            continue;
        }
        *seed = fill_record(schedule, schedule->seed_index, schedule->lineup++, record);
        bool stored;
        if (!games_have(db, record, &stored, error))
            return false;
        *found = !stored;
    }
    return true;
}
