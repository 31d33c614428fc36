#include "web/results/tuning_view.h"

#include "web/results/plot.h"

/* Moves the ranges into a new array, with the largest effect first. */
static cJSON *sort_by_effect(cJSON *ranges)
{
    cJSON *sorted = cJSON_CreateArray();
    while (ranges->child) {
        cJSON *largest = ranges->child;
        for (cJSON *range = largest->next; range; range = range->next)
            if (json_number(range, "effect") > json_number(largest, "effect"))
                largest = range;
        cJSON_AddItemToArray(sorted, cJSON_DetachItemViaPointer(ranges, largest));
    }
    return sorted;
}

void tuning_view_arrange(cJSON *report)
{
    json_set(report, "ranges", sort_by_effect(json_get(report, "ranges")));
    plot_rows(report, json_get(report, "ranges"),
              &(struct plot){.name = "bar", .keys = {"effect"}, .from_zero = true});
}
