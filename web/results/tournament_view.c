#include "web/results/tournament_view.h"

#include "base/compare.h"
#include "web/results/plot.h"

#include <math.h>
#include <stdlib.h>

/* For the legend, and for columns that would be empty: `any.KEY` if a row has that member. */
static void flag_present_keys(cJSON *page, const cJSON *rows)
{
    static const char *const keys[] = {
        "close_to_next", "provisional", "prior_bound",   "low",
        "games",         "faults",      "think_mean_us", "score_worked_out",
        "still_in",      "start_level", "rated_ticks",   "retired"};
    cJSON *any = cJSON_AddObjectToObject(page, "any");
    for (const cJSON *row = rows->child; row; row = row->next) {
        for (size_t i = 0; i < COUNT(keys); i++)
            if (json_flag(row, keys[i]) || json_number(row, keys[i]) != 0)
                json_set_flag(any, keys[i], true);
        if (cJSON_GetArraySize(json_get(row, "penalties")) > 0)
            json_set_flag(any, "penalties", true);
        if (json_number(row, "group") > 1)
            json_set_flag(any, "groups", true);
        if (cJSON_IsNumber(json_get(json_get(row, "scores"), "median")))
            json_set_flag(any, "median", true);
    }
}

/* Gives every row the same columns, `page[key]`, even a bot that has not played yet. */
static void add_means_per_game(cJSON *page, cJSON *rows, const char *key, const char *means_key)
{
    cJSON *columns = cJSON_AddObjectToObject(page, key);
    for (const cJSON *row = rows->child; row; row = row->next)
        json_add_numbers(columns, json_get(row, key));
    for (cJSON *row = rows->child; row; row = row->next) {
        cJSON *means = cJSON_AddObjectToObject(row, means_key);
        for (const cJSON *column = columns->child; column; column = column->next)
            json_set_number(means, column->string,
                            json_number(json_get(row, key), column->string)
                                / json_number(row, "games"));
    }
}

static void link_neighbours(cJSON *rows)
{
    for (cJSON *row = rows->child; row; row = row->next) {
        const cJSON *above = row == rows->child ? NULL : row->prev;
        json_set_flag(row, "close_to_above", json_flag(above, "close_to_next"));
        json_set_flag(row, "starts_group",
                      json_number(above, "group") != json_number(row, "group"));
        json_set_number(row, "margin",
                        (json_number_or_nan(row, "high") - json_number_or_nan(row, "low")) / 2);
    }
}

static cJSON *name_of(const cJSON *row)
{
    cJSON *name = cJSON_CreateObject();
    json_set_text(name, "bot", json_text(row, "bot"));
    json_set_number(name, "version", json_number(row, "version"));
    return name;
}

static cJSON *cross_cell(const cJSON *counts, const cJSON *opponent)
{
    cJSON *cell = cJSON_CreateObject();
    json_set(cell, "opponent", name_of(opponent));
    json_set(cell, "counts", cJSON_Duplicate(counts, true));
    double lead = cJSON_GetNumberValue(cJSON_GetArrayItem(counts, 0))
                  - cJSON_GetNumberValue(cJSON_GetArrayItem(counts, 2));
    json_set_text(cell, "side", lead > 0 ? "ahead" : lead < 0 ? "behind" : "level");
    return cell;
}

/* `cross`: for each bot its name and its `cells`; empty if no two have met. */
static void add_cross(cJSON *page, const cJSON *rows)
{
    cJSON *cross = cJSON_AddArrayToObject(page, "cross");
    const cJSON *row = rows->child, *line;
    bool met = false;
    cJSON_ArrayForEach (line, json_get(page, "cross_table")) {
        cJSON *named = name_of(row), *cells = cJSON_AddArrayToObject(named, "cells");
        const cJSON *opponent = rows->child;
        for (const cJSON *counts = line->child; counts; counts = counts->next) {
            cJSON_AddItemToArray(cells, cross_cell(counts, opponent));
            met = met || counts->child;
            opponent = opponent->next;
        }
        cJSON_AddItemToArray(cross, named);
        row = row->next;
    }
    json_set_flag(page, "cross_is_cut", row != NULL);
    if (!met)
        json_set(page, "cross", cJSON_CreateArray());
}

static cJSON *add_child(cJSON *list, const char *list_key)
{
    cJSON *child = json_add_object(list);
    cJSON_AddArrayToObject(child, list_key);
    return child;
}

static int compare_places(const void *one, const void *other)
{
    const cJSON *first = *(cJSON *const *)one, *second = *(cJSON *const *)other;
    int order = COMPARE(json_flag(second, "advanced"), json_flag(first, "advanced"));
    order =
        order ? order : COMPARE(json_number(second, "games") > 0, json_number(first, "games") > 0);
    order = order ? order : COMPARE(json_number(second, "merit"), json_number(first, "merit"));
    order = order ? order : COMPARE(json_number(first, "faults"), json_number(second, "faults"));
    return order ? order : COMPARE(json_number(first, "position"), json_number(second, "position"));
}

static void sort_best_first(cJSON *places, bool lower_is_better)
{
    size_t count = (size_t)cJSON_GetArraySize(places);
    cJSON **sorted = alloc_zeroed(count, sizeof(cJSON *));
    for (size_t i = 0; i < count; i++) {
        sorted[i] = cJSON_DetachItemFromArray(places, 0);
        json_set_number(sorted[i], "merit",
                        (lower_is_better ? -1 : 1) * json_number(sorted[i], "mean_score"));
    }
    qsort(sorted, count, sizeof(cJSON *), compare_places);
    for (size_t i = 0; i < count; i++)
        cJSON_AddItemToArray(places, sorted[i]);
    free(sorted);
}

/* `stages`: for each round its `matches`, each with `places`. A solo round is one match, with the
 * best first. */
static void add_stages(cJSON *page)
{
    cJSON *stages = cJSON_AddArrayToObject(page, "stages"), *stage = NULL, *match = NULL;
    bool duel = json_integer(page, "seats") > 1;
    const cJSON *place;
    cJSON_ArrayForEach (place, json_get(page, "bracket")) {
        int64_t number = duel ? json_integer(place, "slot") / 2 : 0;
        if (!stage || json_integer(stage, "round") != json_integer(place, "round")) {
            stage = add_child(stages, "matches");
            json_set_number(stage, "round", json_number(place, "round"));
            match = NULL;
        }
        bool starts_match = !match || json_integer(match, "number") != number;
        if (starts_match)
            match = add_child(json_get(stage, "matches"), "places");
        json_set_number(match, "number", (double)number);
        json_set_flag(match, "bye", duel && starts_match);
        cJSON_AddItemToArray(json_get(match, "places"), cJSON_Duplicate(place, true));
    }
    for (stage = stages->child; stage && !duel; stage = stage->next)
        sort_best_first(json_get(json_get(stage, "matches")->child, "places"),
                        json_flag(page, "lower_is_better"));
}

void tournament_view_arrange(cJSON *page)
{
    cJSON *rows = json_get(page, "standings");
    flag_present_keys(page, rows);
    add_means_per_game(page, rows, "penalties", "mean_penalties");
    add_means_per_game(page, rows, "measures", "mean_measures");
    link_neighbours(rows);
    const char *tie_break = json_text(json_get(page, "event"), "tie_break");
    for (cJSON *row = rows->child; *tie_break && row; row = row->next)
        json_set_number(row, "tie_break",
                        json_number_or_nan(json_get(row, "penalties"), tie_break));
    plot_intervals(page, rows, NULL);
    if (!json_get(page, "ladder")) /* which shows no distributions */
        plot_rows(page, rows,
                  &(struct plot){"box", "scores", {"min", "q1", "median", "q3", "max"}, false});
    add_cross(page, rows);
    add_stages(page);
    /* For links from rows whose own `game` is an id. */
    json_set_text(page, "game_name", json_text(page, "game"));
    json_set_flag(page, "duel", json_integer(page, "seats") > 1);
}
