#include "runner/tune/tuning_report.h"

#include "base/text.h"
#include "db/tables/tunings.h"
#include "db/tables/versions.h"
#include "runner/standings/comparison_report.h"
#include "runner/tune/tuned_ranges.h"

#include <stdlib.h>

static bool add_bots(struct db *db, const struct tournament *tuning, cJSON *report,
                     struct error *error)
{
    cJSON *against = cJSON_CreateArray();
    json_set(report, "start", NULL);
    json_set(report, "against", against);
    for (size_t i = 0; i < tuning->entrant_count; i++) {
        cJSON *version = versions_get(db, tuning->entrants[i].version_id, error);
        if (!version)
            return false;
        if (i == 0)
            json_set(report, "start", version);
        else
            cJSON_AddItemToArray(against, version);
    }
    return true;
}

/* Gives the range at that place its path, and the value at the path's end. */
static void add_path(cJSON *range, int place, const cJSON *steps)
{
    cJSON *path = cJSON_CreateArray();
    double value = json_number_or_nan(range, "start");
    for (const cJSON *step = steps->child; step; step = step->next) {
        const cJSON *belief = cJSON_GetArrayItem(json_get(step, "beliefs"), place);
        cJSON *point = json_add_object(path);
        value = json_number(belief, "value");
        json_set_number(point, "games", json_number(step, "games"));
        json_set_number(point, "value", value);
        json_set_number(point, "low", json_number(belief, "low"));
        json_set_number(point, "high", json_number(belief, "high"));
    }
    json_set_number(range, "value", value);
    json_set(range, "path", path);
}

static void add_ranges(cJSON *report, const cJSON *stored, const cJSON *steps)
{
    cJSON *ranges = cJSON_CreateArray(), *parameters = cJSON_CreateObject();
    const cJSON *given, *all_given = json_get(stored, "ranges");
    bool is_unchanged = true;
    cJSON_ArrayForEach (given, all_given) {
        int place = cJSON_GetArraySize(ranges);
        cJSON *range = cJSON_Duplicate(given, true);
        const cJSON *effect = cJSON_GetArrayItem(json_get(stored, "effects"), place);
        json_set_number(range, "effect", cJSON_GetNumberValue(effect));
        add_path(range, place, steps);
        cJSON_AddItemToArray(ranges, range);
        double value = json_number_or_nan(range, "value");
        json_set_number(parameters, json_text(range, "name"), value);
        is_unchanged = is_unchanged && value == json_number_or_nan(range, "start");
    }
    char *assignments = steps->child ? tuned_ranges_text(ranges, parameters) : NULL;
    json_set(report, "parameters", parameters);
    json_set_text(report, "assignments", assignments);
    json_set_flag(report, "unchanged", is_unchanged);
    json_set(report, "ranges", ranges);
    free(assignments);
}

static bool add_faults(struct db *db, const struct tournament *tuning, cJSON *report,
                       struct error *error)
{
    cJSON *first = tuning_faults(db, tuning->id, error);
    if (!first)
        return false;
    char *values = tuned_ranges_text(json_get(report, "ranges"), json_get(first, "parameters"));
    json_set_text(first, "parameters", values);
    free(values);
    int64_t count = json_integer(first, "count");
    cJSON_DeleteItemFromObjectCaseSensitive(first, "count");
    json_set_number(report, "faults", (double)count);
    json_set(report, "first_fault", json_keep_if(count > 0, first));
    return true;
}

/* Without a comparison, a finished tuning still has its verdict. */
static cJSON *describe_check(struct db *db, const struct tournament *tuning, const char *name,
                             struct error *error)
{
    if (!*name) {
        cJSON *bare = cJSON_CreateObject();
        json_set_text(bare, "name", NULL);
        json_set_text(bare, "verdict", tuning->verdict);
        return bare;
    }
    struct tournament check;
    cJSON *report =
        tournament_load(db, name, &check, error) ? comparison_report(db, &check, error) : NULL;
    tournament_free(&check);
    return report;
}

/* NULL until the tuning is finished. */
static const char *word_outcome(const struct tournament *tuning, const cJSON *report)
{
    const char *verdict = json_text(json_get(report, "comparison"), "verdict");
    if (!tuning->finished)
        return NULL;
    if (json_flag(report, "unchanged"))
        return "It found nothing: no values did better than the starting ones.";
    if (text_equal(verdict, "better"))
        return "It found better values: they beat the starting version on unused seeds.";
    if (text_equal(verdict, "not-better"))
        return "It found nothing: on unused seeds, its values were not clearly better than the "
               "starting ones.";
    return "It found nothing certain: the comparison on unused seeds is undecided.";
}

cJSON *tuning_report(struct db *db, const struct tournament *tuning, struct error *error)
{
    if (!db_begin(db, error))
        return NULL;
    cJSON *report = cJSON_CreateObject(), *stored = tuning_load(db, tuning->id, error);
    cJSON *steps = stored ? tuning_steps(db, tuning->id, error) : NULL, *check = NULL;
    json_set_text(report, "name", tuning->name);
    json_set_text(report, "game", tuning->game);
    json_set_number(report, "games", (double)tuning->games);
    json_set_number(report, "planned_games", (double)tuning->planned_games);
    json_set_flag(report, "finished", tuning->finished);
    json_set_text(report, "unit", tuning->seats > 1 ? "% of wins" : "points");
    if (steps)
        add_ranges(report, stored, steps);
    bool ok = steps && add_bots(db, tuning, report, error) && add_faults(db, tuning, report, error)
              && (check = describe_check(db, tuning, json_text(stored, "comparison"), error));
    json_set(report, "comparison", check);
    json_set_text(report, "outcome", word_outcome(tuning, report));
    cJSON_Delete(stored);
    cJSON_Delete(steps);
    return json_keep_if(db_end(db, ok, error), report);
}
