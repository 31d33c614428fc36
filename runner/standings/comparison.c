#include "runner/standings/comparison.h"

#include "db/queries/scores.h"
#include "db/tables/games.h"

#include "base/compare.h"
#include <stdlib.h>

cJSON *test_settings_to_json(const struct sequential_settings *settings)
{
    cJSON *json = cJSON_CreateObject();
    json_set_flag(json, "no-regression", settings->no_regression);
    json_set_number(json, "margin", settings->margin);
    json_set_number(json, "lower", settings->lower);
    json_set_number(json, "upper", settings->upper);
    json_set_number(json, "cap", settings->cap);
    json_set_number(json, "alpha", settings->alpha);
    json_set_number(json, "beta", settings->beta);
    json_set_flag(json, "normalized", settings->model == ELO_NORMALIZED);
    json_set_number(json, "budget", (double)settings->budget);
    /* Absent otherwise, as in older versions' tests, so that those of the same rule still merge. */
    if (sequential_guard(settings) == GUARD_SCALED)
        json_set_text(json, "guard", "scaled");
    return json;
}

struct sequential_settings test_settings_from_json(const cJSON *json, bool duel)
{
    return (struct sequential_settings){
        .duel = duel,
        .no_regression = json_flag(json, "no-regression"),
        .margin = json_number_or_nan(json, "margin"),
        .lower = json_number_or_nan(json, "lower"),
        .upper = json_number_or_nan(json, "upper"),
        .cap = json_number_or_nan(json, "cap"),
        .fixed_guard = !json_get(json, "guard"),
        .alpha = json_number_or_nan(json, "alpha"),
        .beta = json_number_or_nan(json, "beta"),
        .model = json_flag(json, "normalized") ? ELO_NORMALIZED : ELO_LOGISTIC,
        .budget = json_integer(json, "budget"),
    };
}

bool comparison_open(struct comparison *comparison, struct db *db,
                     const struct tournament *tournament, struct error *error)
{
    *comparison = (struct comparison){
        .tournament = tournament,
        .settings = test_settings_from_json(tournament->test, tournament->seats == 2),
    };
    if (!tournament->test || tournament->entrant_count != 2)
        return fail(error, "'%s' is not a comparison of two bots", tournament->name);
    comparison->test = sequential_create(&comparison->settings, error);
    return comparison->test && comparison_advance(comparison, db, error);
}

/* Reads one side's games on a seed: one, or in a duel one from each seat. False if any is missing.
 */
static bool read_side(struct score_cursor *cursor, int64_t index, int games,
                      struct game_score *side)
{
    for (int i = 0; i < games; i++)
        if (!scores_next(cursor, &side[i]) || side[i].seed != index)
            return false;
    return true;
}

static struct compared_seed pair_sides(int games, const struct game_score *ours,
                                       const struct game_score *theirs)
{
    struct compared_seed seed = {.index = ours->seed};
    for (int i = 0; i < games; i++) {
        seed.candidate_score += ours[i].score;
        seed.baseline_score += theirs[i].score;
        for (int k = 0; k < games; k++)
            if (ours[i].game_id == theirs[k].game_id)
                seed.points += 1 + COMPARE(ours[i].score, theirs[k].score);
    }
    return seed;
}

static void add_seed(struct comparison *comparison, struct compared_seed seed)
{
    if (comparison->settings.duel)
        sequential_add_pair(comparison->test, seed.points);
    else
        sequential_add_scores(comparison->test, (double)seed.candidate_score,
                              (double)seed.baseline_score);
    seed.evidence = sequential_status(comparison->test).evidence;
    comparison->seeds = alloc_grow(comparison->seeds, comparison->count, sizeof seed);
    comparison->seeds[comparison->count++] = seed;
}

bool comparison_advance(struct comparison *comparison, struct db *db, struct error *error)
{
    if (!db_begin(db, error))
        return false;
    const struct tournament *tournament = comparison->tournament;
    int games = tournament->seats;
    int64_t index = (int64_t)comparison->count;
    struct score_cursor candidate =
        scores_from_seed(db, tournament->id, tournament->entrants[0].version_id, index);
    struct score_cursor baseline =
        scores_from_seed(db, tournament->id, tournament->entrants[1].version_id, index);
    struct game_score ours[RECORD_MAX_SEATS] = {0}, theirs[RECORD_MAX_SEATS] = {0};
    for (; !comparison_verdict(comparison) && read_side(&candidate, index, games, ours)
           && read_side(&baseline, index, games, theirs);
         index++)
        add_seed(comparison, pair_sides(games, ours, theirs));
    scores_close(&candidate);
    scores_close(&baseline);
    return db_end(db, true, error);
}

const char *comparison_verdict(const struct comparison *comparison)
{
    static const char *const words[] = {
        [TEST_CONTINUE] = NULL,
        [TEST_H1] = "better",
        [TEST_H0] = "not-better",
        [TEST_UNDECIDED_BUDGET] = "undecided",
        [TEST_UNDECIDED_TAIL] = "undecided",
    };
    return comparison->test ? words[sequential_status(comparison->test).verdict] : NULL;
}

void comparison_close(struct comparison *comparison)
{
    sequential_destroy(comparison->test);
    free(comparison->seeds);
    *comparison = (struct comparison){0};
}
