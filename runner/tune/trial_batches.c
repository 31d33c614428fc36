#include "runner/tune/trial_batches.h"

#include "base/interrupt.h"
#include "base/text.h"
#include "db/tables/tunings.h"
#include "runner/tune/tuned_ranges.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static void free_batch(struct trial_batch *batch)
{
    for (int64_t i = 0; i < batch->end - batch->first; i++) {
        free(batch->trials[i].values);
        strings_free(&batch->trials[i].launch.parameters);
    }
    free(batch->trials);
}

/* The stored values replace the drawn ones, since another machine or release may draw others. */
static bool load_played(struct trial_batches *batches, struct trial_batch *batch,
                        struct error *error)
{
    cJSON *rows = tuning_trials(batches->db, batches->tuning->id, batch->first, batch->end, error);
    for (const cJSON *row = rows ? rows->child : NULL; row; row = row->next) {
        struct trial *trial = &batch->trials[json_integer(row, "number") - batch->first];
        double values[SEARCH_MOST_PARAMETERS] = {0};
        tuned_values_read(json_get(row, "parameters"), values);
        memcpy(trial->values, values, batches->parameter_count * sizeof *values);
        trial->result = (struct trial_result){json_number(row, "result"), json_flag(row, "fault")};
        trial->is_played = true;
    }
    bool ok = rows;
    cJSON_Delete(rows);
    return ok;
}

static bool draw_batch(struct trial_batches *batches, struct error *error)
{
    int64_t first = batches->newer.end;
    size_t count =
        MIN(search_batch_size((size_t)first), (size_t)(batches->tuning->planned_games - first));
    struct trial *trials = alloc_zeroed(count, sizeof *trials);
    for (size_t i = 0; i < count; i++) {
        trials[i].values = alloc_zeroed(batches->parameter_count, sizeof *trials[i].values);
        search_draw(batches->search, trials[i].values);
    }
    free_batch(&batches->older);
    batches->older = batches->newer;
    batches->newer = (struct trial_batch){first, first + (int64_t)count, trials};
    return load_played(batches, &batches->newer, error);
}

bool trial_batches_open(struct trial_batches *batches, struct db *db,
                        const struct tournament *tuning, const cJSON *ranges, bool lower_is_better,
                        struct error *error)
{
    *batches =
        (struct trial_batches){.db = db, .tuning = tuning, .lower_is_better = lower_is_better};
    struct search_range searched[SEARCH_MOST_PARAMETERS];
    if (!tuned_ranges_for_search(ranges, searched, &batches->parameter_count, error))
        return false;
    uint64_t seed = 0;
    text_to_seed(tuning->master_seed, &seed);
    batches->search = search_create(searched, batches->parameter_count, seed);
    bool ok = true;
    for (int i = 0; ok && i < 2; i++)
        ok = draw_batch(batches, error);
    return ok && trial_batches_advance(batches, error);
}

struct trial *trial_batches_find(const struct trial_batches *batches, int64_t number)
{
    const struct trial_batch *batch =
        number < batches->older.end ? &batches->older : &batches->newer;
    return batch->first <= number && number < batch->end ? &batch->trials[number - batch->first]
                                                         : NULL;
}

static bool is_played(const struct trial_batch *batch)
{
    for (int64_t i = batch->end - batch->first; i-- > 0;)
        if (!batch->trials[i].is_played)
            return false;
    return batch->end > batch->first;
}

static void learn(struct trial_batches *batches, const struct trial_batch *batch)
{
    for (int64_t i = 0; i < batch->end - batch->first; i++) {
        struct trial_result result = batch->trials[i].result;
        result.value *= batches->lower_is_better ? -1 : 1;
        search_add(batches->search, batch->trials[i].values, result);
        batches->fault_count += result.is_fault;
    }
    search_update(batches->search);
}

static bool store_step(const struct trial_batches *batches, struct error *error)
{
    struct search_belief beliefs[SEARCH_MOST_PARAMETERS];
    search_beliefs(batches->search, beliefs);
    cJSON *step = cJSON_CreateArray();
    for (size_t i = 0; i < batches->parameter_count; i++) {
        cJSON *belief = json_add_object(step);
        json_set_number(belief, "value", beliefs[i].best);
        json_set_number(belief, "low", beliefs[i].low);
        json_set_number(belief, "high", beliefs[i].high);
    }
    bool ok = tuning_store_step(batches->db, batches->tuning->id, batches->older.end, step, error);
    cJSON_Delete(step);
    return ok;
}

static bool store_effects(const struct trial_batches *batches, struct error *error)
{
    double effects[SEARCH_MOST_PARAMETERS];
    search_effects(batches->search, effects);
    cJSON *array = cJSON_CreateDoubleArray(effects, (int)batches->parameter_count);
    bool ok = tuning_store_effects(batches->db, batches->tuning->id, array, error);
    cJSON_Delete(array);
    return ok;
}

bool trial_batches_advance(struct trial_batches *batches, struct error *error)
{
    if (!is_played(&batches->older))
        return true;
    do {
        if (interrupt_requested())
            return fail_interrupted(error, "interrupted");
        learn(batches, &batches->older);
        if (!store_step(batches, error) || !draw_batch(batches, error))
            return false;
    } while (is_played(&batches->older));
    return store_effects(batches, error);
}

void trial_batches_close(struct trial_batches *batches)
{
    free_batch(&batches->older);
    free_batch(&batches->newer);
    search_destroy(batches->search);
}
