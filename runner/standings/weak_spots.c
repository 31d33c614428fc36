#include "runner/standings/weak_spots.h"

#include "base/format.h"
#include "base/stats/weak_range.h"
#include "db/queries/attribute_filter.h"
#include "db/queries/attribute_sample.h"

#include <stdlib.h>

/* The chance of any finding without a real effect. The two kinds of attributes share it. */
#define FALSE_FINDINGS 0.04

enum spot_measure { MEASURE_SHARE, MEASURE_SCORE, MEASURE_LEAD };
enum { FIXED_BY_SEED, MAY_FOLLOW_PLAY, KINDS };

struct spot_search {
    struct attribute_sample sample;
    enum spot_measure measure;
    double direction; /* an outcome is the measure times this */
    double *outcomes;
    int64_t *seeds;
};

struct factor_list {
    const struct attribute_column *columns[2 * SAMPLE_MOST_COLUMNS];
    struct range_factor factors[2 * SAMPLE_MOST_COLUMNS];
    size_t count;
};

/* A referee reports its attributes after the game, so only repeated seeds show which are fixed. */
static bool is_fixed_by_seed(const struct spot_search *search,
                             const struct attribute_column *column)
{
    bool was_repeated = false;
    for (size_t i = 1; i < search->sample.count; i++) {
        if (search->seeds[i] != search->seeds[i - 1])
            continue;
        double one = column->values[i - 1], other = column->values[i];
        if (one != other && !(isnan(one) && isnan(other)))
            return false;
        was_repeated = true;
    }
    return was_repeated && !column->is_printed && !column->is_of_seat;
}

static void add_condition(struct strings *where, const struct attribute_column *column,
                          const char *sign, double value)
{
    cJSON *json = column->is_text ? cJSON_CreateString(column->texts.items[(size_t)value])
                                  : cJSON_CreateNumber(value);
    strings_adopt(where, attribute_filter_write(column->name, sign, json));
    cJSON_Delete(json);
}

/* A range of all the values stands for the games that have the attribute at all. */
static struct strings conditions_of(const struct attribute_column *column,
                                    const struct weak_range *range)
{
    struct strings where = {0};
    if (range->low == range->high) {
        add_condition(&where, column, "=", range->low);
        return where;
    }
    if (!range->from_lowest || range->to_highest)
        add_condition(&where, column, ">=", range->low);
    if (!range->to_highest)
        add_condition(&where, column, "<=", range->high);
    return where;
}

static struct short_text format_mean(const struct spot_search *search, double outcome)
{
    double mean = search->direction * outcome;
    if (search->measure == MEASURE_SHARE)
        return format_short("%s%%", format_number(round(100 * mean)).text);
    return search->measure == MEASURE_LEAD ? format_signed(mean) : format_number(mean);
}

static char *word_finding(const struct spot_search *search, const struct weak_range *range,
                          const struct strings *where)
{
    static const char *const measures[] = {[MEASURE_SHARE] = "its share of the points",
                                           [MEASURE_SCORE] = "its mean score",
                                           [MEASURE_LEAD] = "its mean lead on a seed"};
    return alloc_format(
        "does worst where %s%s%s: in those %s of its %s%s games, %s is %s, against "
        "%s in the rest",
        where->items[0], where->count > 1 ? " and " : "", where->count > 1 ? where->items[1] : "",
        format_count((int64_t)range->count).text, search->sample.is_cut ? "last " : "",
        format_count((int64_t)search->sample.count).text, measures[search->measure],
        format_mean(search, range->mean).text, format_mean(search, range->mean_elsewhere).text);
}

static cJSON *describe(const struct spot_search *search, const struct attribute_column *column,
                       const struct weak_range *range, int kind)
{
    static const char *const measures[] = {
        [MEASURE_SHARE] = "share", [MEASURE_SCORE] = "score", [MEASURE_LEAD] = "lead"};
    struct strings where = conditions_of(column, range);
    char *finding = word_finding(search, range, &where);
    cJSON *spot = cJSON_CreateObject();
    json_set_text(spot, "attribute", column->name);
    json_set(spot, "where", json_from_strings(&where));
    json_set_number(spot, "from", column->is_text ? NAN : range->low);
    json_set_number(spot, "to", column->is_text ? NAN : range->high);
    json_set_number(spot, "games", (double)range->count);
    json_set_number(spot, "games_searched", (double)search->sample.count);
    json_set_text(spot, "measure", measures[search->measure]);
    json_set_number(spot, "mean", search->direction * range->mean);
    json_set_number(spot, "mean_elsewhere", search->direction * range->mean_elsewhere);
    json_set_number(spot, "p_value", range->p_value);
    json_set_flag(spot, "printed", column->is_printed);
    json_set_text(spot, "finding", finding);
    json_set_text(
        spot, "caution",
        kind == FIXED_BY_SEED ? NULL
        : column->is_printed
            ? "A bot printed this attribute, so it may be a result of doing badly, not a cause."
            : "The play may decide this attribute, so it may be a result of doing badly, not a cause.");
    free(finding);
    strings_free(&where);
    return spot;
}

static void add_spots(const struct spot_search *search, cJSON *spots)
{
    const struct attribute_sample *sample = &search->sample;
    struct factor_list lists[KINDS] = {0};
    for (size_t i = 0; i < sample->column_count; i++) {
        const struct attribute_column *column = &sample->columns[i];
        struct factor_list *list =
            &lists[is_fixed_by_seed(search, column) ? FIXED_BY_SEED : MAY_FOLLOW_PLAY];
        list->columns[list->count] = column;
        list->factors[list->count++] = (struct range_factor){column->values, column->is_text};
    }
    bool has_both = lists[FIXED_BY_SEED].count > 0 && lists[MAY_FOLLOW_PLAY].count > 0;
    for (int kind = 0; kind < KINDS; kind++) {
        struct weak_range range;
        if (lists[kind].count > 0
            && weak_range_find(
                (struct range_sample){sample->count, search->outcomes, search->seeds},
                lists[kind].factors, lists[kind].count, FALSE_FINDINGS / (1 + has_both), &range))
            cJSON_AddItemToArray(spots,
                                 describe(search, lists[kind].columns[range.factor], &range, kind));
    }
}

/* With `seeds`, each game's outcome is the lead on its seed. Frees the search. */
static cJSON *search_sample(struct spot_search *search, const struct compared_seed *seeds)
{
    const struct attribute_sample *sample = &search->sample;
    search->outcomes = alloc_zeroed(sample->count, sizeof *search->outcomes);
    search->seeds = alloc_zeroed(sample->count, sizeof *search->seeds);
    for (size_t i = 0; i < sample->count; i++) {
        const struct sampled_result *result = &sample->results[i];
        bool is_new =
            i > 0
            && (result->round != result[-1].round || result->seed_index != result[-1].seed_index);
        search->seeds[i] = i > 0 ? search->seeds[i - 1] + is_new : 0;
        search->outcomes[i] = seeds ? seeds[result->seed_index].result.lead
                              : search->measure == MEASURE_SHARE
                                  ? result->share
                                  : search->direction * (double)result->score;
    }
    cJSON *spots = cJSON_CreateArray();
    add_spots(search, spots);
    free(search->outcomes);
    free(search->seeds);
    attribute_sample_free(&search->sample);
    return spots;
}

cJSON *weak_spots_of_version(struct db *db, const struct tournament *tournament, int64_t version_id)
{
    bool is_solo = tournament->seats == 1;
    struct spot_search search = {.measure = is_solo ? MEASURE_SCORE : MEASURE_SHARE,
                                 .direction =
                                     is_solo && tournament_lower_is_better(tournament) ? -1 : 1};
    /* A ladder's pages share the machine with its games for weeks, so they read less. */
    size_t most_results = SAMPLE_MOST_RESULTS / (tournament_is_ladder(tournament) ? 4 : 1);
    attribute_sample_read(db, tournament->id, version_id, INT64_MAX, most_results, &search.sample);
    return search_sample(&search, NULL);
}

cJSON *weak_spots_of_candidate(struct db *db, const struct comparison *comparison)
{
    bool by_lead = comparison->matchup.method != METHOD_PAIRS;
    struct spot_search search = {.measure = by_lead ? MEASURE_LEAD : MEASURE_SHARE, .direction = 1};
    attribute_sample_read(db, comparison->tournament->id, comparison->matchup.version_ids[0],
                          (int64_t)comparison->count, SAMPLE_MOST_RESULTS, &search.sample);
    return search_sample(&search, by_lead ? comparison->seeds : NULL);
}
