#include "comparison.h"

#include "sql.h"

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
        .alpha = json_number_or_nan(json, "alpha"),
        .beta = json_number_or_nan(json, "beta"),
        .model = json_flag(json, "normalized") ? ELO_NORMALIZED : ELO_LOGISTIC,
        .budget = json_integer(json, "budget"),
    };
}

bool comparison_open(struct comparison *comparison, const struct tournament *tournament,
                     struct error *error)
{
    *comparison = (struct comparison){
        .tournament = tournament,
        .settings = test_settings_from_json(tournament->test, tournament->seats == 2),
    };
    if (!tournament->test || tournament->entrant_count != 2)
        return fail(error, "'%s' is not a comparison of two bots", tournament->name);
    comparison->test = sequential_create(&comparison->settings, error);
    return comparison->test != NULL;
}

/* Reads the next row of one side's results, if it is for this seed. */
static bool read_side(struct db *db, sqlite3_stmt *side, int64_t index, int games, int64_t *score,
                      int *points)
{
    if (!sql_next(db, side) || sqlite3_column_int64(side, 0) != index
        || sqlite3_column_int(side, 1) != games)
        return false;
    *score = sqlite3_column_int64(side, 2);
    *points = sqlite3_column_int(side, 3);
    return true;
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

static sqlite3_stmt *query_side(struct db *db, const struct comparison *comparison, int side)
{
    const struct tournament *tournament = comparison->tournament;
    return sql_query(db,
                     "SELECT seed_index, count(*), sum(score),"
                     " iif(?4, sum(2 * (outcome = 'win') + (outcome = 'draw')), 0) FROM result"
                     " WHERE version_id = ?1 AND tournament_id = ?2 AND round = 1"
                     " AND seed_index >= ?3 GROUP BY seed_index ORDER BY seed_index",
                     ARGS(sql_int(tournament->entrants[side].version_id), sql_int(tournament->id),
                          sql_int((int64_t)comparison->count), sql_int(comparison->settings.duel)));
}

bool comparison_advance(struct comparison *comparison, struct db *db, struct error *error)
{
    if (!db_begin(db, error))
        return false;
    int games = comparison->tournament->seats, unused;
    sqlite3_stmt *candidate = query_side(db, comparison, 0);
    sqlite3_stmt *baseline = NULL;
    while (!comparison_verdict(comparison)) {
        struct compared_seed seed = {.index = (int64_t)comparison->count};
        if (!read_side(db, candidate, seed.index, games, &seed.candidate_score, &seed.points))
            break;
        /* Only once the first is under way does the same SQL give a second statement. */
        baseline = baseline ? baseline : query_side(db, comparison, 1);
        if (!read_side(db, baseline, seed.index, games, &seed.baseline_score, &unused))
            break;
        add_seed(comparison, seed);
    }
    sql_done(candidate);
    sql_done(baseline);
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
    return words[sequential_status(comparison->test).verdict];
}

void comparison_close(struct comparison *comparison)
{
    sequential_destroy(comparison->test);
    free(comparison->seeds);
    *comparison = (struct comparison){0};
}
