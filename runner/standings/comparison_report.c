#include "runner/standings/comparison_report.h"

#include "base/format.h"
#include "db/queries/comparisons.h"
#include "runner/match/load.h"
#include "runner/standings/comparison.h"
#include "runner/standings/weak_spots.h"

#include <stdlib.h>
#include <sys/param.h>

enum { WORST_SEEDS = 5, PATH_POINTS = 400 };

static bool is_worse(const struct compared_seed *one, const struct compared_seed *other)
{
    const struct shared_seed *first = &one->result, *second = &other->result;
    if (first->points != second->points)
        return first->points < second->points;
    return first->lead != second->lead ? first->lead < second->lead : one < other;
}

static cJSON *worst_seeds(struct db *db, const struct comparison *comparison, int pilot_seeds)
{
    cJSON *rows = cJSON_CreateArray();
    const struct compared_seed *last = NULL, *seeds = comparison->seeds;
    size_t places = matchup_has_telling_seeds(&comparison->matchup) ? WORST_SEEDS : 0;
    for (size_t place = 0; place < comparison->count && place < places; place++) {
        const struct compared_seed *next = NULL;
        for (size_t i = 0; i < comparison->count; i++)
            if ((!last || is_worse(last, &seeds[i])) && (!next || is_worse(&seeds[i], next)))
                next = &seeds[i];
        cJSON *row = next ? comparisons_seed(db, comparison->matchup.version_ids[0], &next->result,
                                             "candidate_score", "baseline_score")
                          : NULL;
        if (row) {
            if (comparison->matchup.method == METHOD_PAIRS)
                json_set_number(row, "points", next->result.points / 2.0);
            json_set_flag(row, "pilot", next - seeds < pilot_seeds);
            cJSON_AddItemToArray(rows, row);
        }
        last = next;
    }
    return rows;
}

/* [counted seeds, evidence], thinned out to a number of points that can be drawn. */
static cJSON *path_of(const struct comparison *comparison, const struct sequential_status *status)
{
    const struct compared_seed *counted = comparison->seeds + status->pilot_seeds;
    cJSON *path = cJSON_CreateArray();
    int64_t points = MIN(status->seeds, PATH_POINTS);
    for (int64_t point = 1; point <= points; point++) {
        int64_t seeds = point * status->seeds / points;
        double pair[] = {(double)seeds, round(counted[seeds - 1].evidence * 1000) / 1000};
        cJSON_AddItemToArray(path, cJSON_CreateDoubleArray(pair, COUNT(pair)));
    }
    return path;
}

static cJSON *describe_test(const struct comparison *comparison,
                            const struct sequential_status *status)
{
    static const char *const guards[] = {
        [GUARD_NONE] = NULL, [GUARD_FIXED] = "fixed", [GUARD_SCALED] = "scaled"};
    cJSON *test = test_settings_to_json(&comparison->settings);
    cJSON_DeleteItemFromObjectCaseSensitive(test, "margin");
    cJSON_DeleteItemFromObjectCaseSensitive(test, "no-regression");
    json_set_number(test, "lower", status->lower);
    json_set_number(test, "upper", status->upper);
    json_set_number(test, "cap", comparison->settings.duel ? NAN : status->cap);
    cJSON_DeleteItemFromObjectCaseSensitive(test, "guard");
    json_set_number(test, "evidence", status->evidence);
    json_set_number(test, "reject_at", status->h0_bound);
    json_set_number(test, "accept_at", status->h1_bound);
    json_set(test, "path", path_of(comparison, status));
    json_set_text(test, "guard", guards[sequential_guard(&comparison->settings)]);
    return test;
}

static char *explain_verdict(const struct sequential_status *status, const char *unit)
{
    struct short_text lower = format_number(fabs(status->lower));
    struct short_text upper = format_number(fabs(status->upper));
    switch (status->verdict) {
    case TEST_H1:
        if (status->lower < 0)
            return alloc_format("is no worse: it loses less than %s %s, if anything", lower.text,
                                unit);
        return status->lower > 0 ? alloc_format("is better, by more than %s %s", lower.text, unit)
                                 : alloc_text("is better");
    case TEST_H0:
        if (status->upper <= 0)
            return alloc_text("is worse");
        return alloc_format("is not better: it gains less than %s %s, if anything", upper.text,
                            unit);
    case TEST_UNDECIDED_TAIL:
        return alloc_text("could not be judged: a few very large differences outweigh the rest");
    case TEST_UNDECIDED_OPPONENTS:
        return alloc_text("could not be judged: these opponents are far too weak or too strong to "
                          "show a difference");
    case TEST_UNDECIDED_BUDGET:
        return alloc_text("could not be judged: the seeds ran out before the evidence sufficed");
    default:
        return alloc_text("has not been judged yet");
    }
}

static void add_details(cJSON *report, const struct comparison *comparison,
                        const struct sequential_status *status)
{
    json_set_number(report, "pilot_seeds", status->pilot_seeds);
    json_set_number(report, "won", (double)status->won);
    json_set_number(report, "tied", (double)status->tied);
    json_set_number(report, "lost", (double)status->lost);
    if (comparison->settings.duel) {
        struct duel_estimate estimate = status->shares ? shares_estimate(status->shares)
                                                       : pentanomial_estimate(&status->counts);
        json_set_number(report, "superiority", estimate.superiority);
        json_set_flag(report, "sparse", estimate.sparse);
        cJSON *pairs = status->shares ? NULL : cJSON_AddArrayToObject(report, "pairs");
        for (size_t i = 0; pairs && i < PAIR_OUTCOMES; i++)
            cJSON_AddItemToArray(pairs, cJSON_CreateNumber((double)status->counts.pairs[i]));
    } else {
        json_set_number(report, "clipped_seeds", (double)status->clipped_seeds);
        json_set_flag(report, "tail_dependent", status->tail_dependent);
    }
    json_set(report, "test", describe_test(comparison, status));
}

static cJSON *describe_opponents(struct db *db, const struct comparison *comparison,
                                 const struct sequential_status *status)
{
    cJSON *rows = cJSON_CreateArray();
    for (size_t i = 0; i < comparison->settings.opponents; i++) {
        cJSON *row = comparisons_entrant(db, comparison->tournament, COMPARED_SIDES + i,
                                         (int64_t)comparison->count);
        if (row) {
            matchup_describe_row(status->shares, i, "candidate_share", "baseline_share", row);
            cJSON_AddItemToArray(rows, row);
        }
    }
    return rows;
}

static cJSON *build_report(struct db *db, const struct comparison *comparison)
{
    struct sequential_status status = sequential_status(comparison->test);
    struct estimate difference = sequential_estimate(comparison->test);
    const char *verdict = comparison_verdict(comparison);
    const char *unit = comparison->settings.duel ? "Elo" : "points";
    bool normalized = comparison->settings.model == ELO_NORMALIZED;
    char *finding = explain_verdict(&status, normalized ? "normalized Elo" : unit);
    cJSON *report = cJSON_CreateObject();
    json_set_text(report, "verdict", verdict ? verdict : "undecided");
    json_set_number(report, "seeds", (double)status.seeds);
    json_set_number(report, "difference", difference.value);
    json_set_number(report, "low", difference.low);
    json_set_number(report, "high", difference.high);
    json_set_text(report, "unit", unit);
    json_set_text(report, "finding", finding);
    json_set_flag(report, "finished", verdict != NULL);
    json_set_text(report, "name", comparison->tournament->name);
    for (size_t side = 0; side < COMPARED_SIDES; side++)
        json_set(report, side ? "baseline" : "candidate",
                 comparisons_entrant(db, comparison->tournament, side, (int64_t)comparison->count));
    json_set(report, "worst", worst_seeds(db, comparison, status.pilot_seeds));
    add_details(report, comparison, &status);
    json_set_flag(report, "under_load",
                  load_marks_tournament(comparison->tournament->games_under_load,
                                        comparison->tournament->games));
    matchup_describe(&comparison->matchup, report);
    json_set_number(report, "games_per_seed",
                    (double)comparison_games_per_seed(comparison->tournament));
    json_set_flag(report, "out_of_seeds", status.verdict == TEST_UNDECIDED_BUDGET);
    json_set(report, "opponents", describe_opponents(db, comparison, &status));
    json_set(report, "weak_spots", weak_spots_of_candidate(db, comparison));
    free(finding);
    return report;
}

cJSON *comparison_report(struct db *db, const struct tournament *tournament, struct error *error)
{
    if (!db_begin(db, error))
        return NULL;
    struct comparison comparison;
    bool ok = comparison_open(&comparison, db, tournament, error);
    cJSON *report = ok ? build_report(db, &comparison) : NULL;
    comparison_close(&comparison);
    return db_end_with(db, report, error);
}
