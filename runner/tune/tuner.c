/* The trials as a source of matches. Those of one group play the same seed from the same seat
 * against the same opponents, so that only their values and the bots' own chance tell them apart.
 */
#include "runner/tune/tuner.h"

#include "db/tables/tunings.h"
#include "runner/tournament/match_source.h"
#include "runner/tune/trial_batches.h"
#include "runner/tune/tuned_ranges.h"
#include "runner/versions/parameters.h"

#include <stdio.h>
#include <stdlib.h>

struct tuner {
    struct supervisor supervisor;
    struct tournament tuning; /* as it is once we have the claim */
    struct settings settings;
    cJSON *stored; /* tuning_load's */
    struct trial_batches batches;
    int64_t next_number;
    char *detail; /* of the progress */
};

static int tuned_seat(const struct tournament *tuning, int64_t number)
{
    return (int)(number / TRIALS_PER_GROUP % tuning->seats);
}

/* The opponents take turns, each time the tuned bot has been in every seat. */
static void fill_seats(const struct tournament *tuning, int64_t number, struct game_record *record)
{
    size_t pool = tuning->entrant_count - 1;
    size_t turn = (size_t)(number / TRIALS_PER_GROUP / tuning->seats);
    for (int seat = 0; seat < tuning->seats; seat++) {
        size_t entrant = seat == tuned_seat(tuning, number) || pool == 0 ? 0 : 1 + turn++ % pool;
        record->players[seat].version_id = tuning->entrants[entrant].version_id;
    }
}

/* The trial borrows all of the starting version's launch but its parameters. */
static const struct launch *launch_trial(const struct tuner *tuner, struct trial *trial,
                                         const struct launch *start)
{
    strings_free(&trial->launch.parameters);
    trial->launch = *start;
    trial->launch.parameters = (struct strings){0};
    strings_add_all(&trial->launch.parameters, &start->parameters);
    tuned_ranges_assign(json_get(tuner->stored, "ranges"), trial->values,
                        &trial->launch.parameters);
    return &trial->launch;
}

static bool next_trial(void *context, bool *found, struct match *match, struct game_record *record,
                       struct error *error)
{
    struct tuner *tuner = context;
    const struct tournament *tuning = &tuner->tuning;
    struct trial *trial;
    if (tuner->next_number < tuner->batches.older.first)
        tuner->next_number = tuner->batches.older.first;
    while ((trial = trial_batches_find(&tuner->batches, tuner->next_number)) && trial->is_played)
        tuner->next_number++;
    *found = trial;
    if (!trial)
        return true;
    int64_t number = tuner->next_number++;
    uint64_t seed = schedule_seed(tuning, 1, number / TRIALS_PER_GROUP);
    *record = (struct game_record){
        .tournament_id = tuning->id, .seed_index = number, .seats = tuning->seats};
    snprintf(record->seed, sizeof record->seed, "%.20s",
             seed_text(tuner->settings.game, seed).text);
    fill_seats(tuning, number, record);
    if (!supervisor_match(&tuner->supervisor, &tuner->settings, seed, record, match, error))
        return false;
    int seat = tuned_seat(tuning, number);
    match->launches[seat] = launch_trial(tuner, trial, match->launches[seat]);
    return true;
}

/* The score; or the percentage of the opponents that ranked behind, where a tie counts half. */
static double result_of(const struct game_record *record, int seat)
{
    if (record->seats == 1)
        return (double)record->players[0].score;
    int halves = 0, rank = record->players[seat].rank;
    for (int other = 0; other < record->seats; other++)
        if (other != seat)
            halves += (record->players[other].rank > rank) + (record->players[other].rank >= rank);
    return 50.0 * halves / (record->seats - 1);
}

static bool store_trial(void *context, struct game_record *record, struct error *error)
{
    struct tuner *tuner = context;
    struct trial *trial = trial_batches_find(&tuner->batches, record->seed_index);
    int seat = tuned_seat(&tuner->tuning, record->seed_index);
    trial->result = (struct trial_result){result_of(record, seat), record->players[seat].cause};
    trial->is_played = true;
    strings_free(&trial->launch.parameters);
    cJSON *values = cJSON_CreateDoubleArray(trial->values, (int)tuner->batches.parameter_count);
    bool ok =
        tuning_store_trial(tuner->supervisor.db, record, seat, values, trial->result.value, error);
    cJSON_Delete(values);
    return ok;
}

static void describe_progress(struct tuner *tuner)
{
    struct search_belief beliefs[SEARCH_MOST_PARAMETERS];
    double values[SEARCH_MOST_PARAMETERS];
    search_beliefs(tuner->batches.search, beliefs);
    for (size_t i = 0; i < tuner->batches.parameter_count; i++)
        values[i] = beliefs[i].best;
    struct strings parameters = {0};
    tuned_ranges_assign(json_get(tuner->stored, "ranges"), values, &parameters);
    char *text = parameters_text(&parameters);
    int64_t faults = tuner->batches.fault_count;
    free(tuner->detail);
    tuner->supervisor.progress->detail = tuner->detail =
        faults > 0 ? alloc_format("%s fault%s; %s", format_count(faults).text, plural(faults), text)
                   : alloc_text(text);
    free(text);
    strings_free(&parameters);
}

static bool learn(void *context, struct error *error)
{
    struct tuner *tuner = context;
    bool ok = trial_batches_advance(&tuner->batches, error);
    describe_progress(tuner);
    return ok;
}

/* It starts from what is stored, since a failure may have undone the latest trials' transaction. */
static bool open_trials(void *context, int64_t *most_matches, struct error *error)
{
    struct tuner *tuner = context;
    struct progress *progress = tuner->supervisor.progress;
    const struct tournament *tuning = &tuner->tuning;
    tuner->next_number = 0;
    *most_matches = progress->left = tuning->planned_games - tuning->games - progress->stored;
    trial_batches_close(&tuner->batches);
    return trial_batches_open(&tuner->batches, tuner->supervisor.db, tuning,
                              json_get(tuner->stored, "ranges"),
                              tuning->seats == 1 && tuner->settings.game->lower_is_better, error);
}

static bool play_claimed(struct tuner *tuner, const char *name, struct error *error)
{
    struct db *db = tuner->supervisor.db;
    struct tournament *tuning = &tuner->tuning;
    if (!tournament_load(db, name, tuning, error)
        || !settings_from_json(&tuner->settings, tuning->game, tuning->options, error)
        || !supervisor_open_referee(&tuner->supervisor, &tuner->settings, name, error)
        || !(tuner->stored = tuning_load(db, tuning->id, error))
        || !tournament_mark_latest(db, tuning->id, error))
        return false;
    struct match_source source = {
        .context = tuner,
        .seats = tuning->seats,
        .open = open_trials,
        .next = next_trial,
        .take = store_trial,
        .upkeep = learn,
    };
    return tuning->finished || supervisor_play(&tuner->supervisor, &source, error);
}

bool tuner_play(struct db *db, const struct tournament *tuning,
                const struct supervisor_options *options, struct progress *progress,
                struct error *error)
{
    *progress = (struct progress){0};
    if (!supervisor_claim_games(db, tuning, options, error))
        return false;
    struct tuner tuner = {.supervisor = supervisor_for(db, options, progress)};
    bool ok = play_claimed(&tuner, tuning->name, error);
    db_release_shards(db, tuning->id);
    progress->detail = NULL;
    referee_free(&tuner.supervisor.referee);
    free(tuner.detail);
    trial_batches_close(&tuner.batches);
    cJSON_Delete(tuner.stored);
    tournament_free(&tuner.tuning);
    return ok;
}
