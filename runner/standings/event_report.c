#include "runner/standings/event_report.h"

#include "runner/standings/event_podium.h"
#include "runner/standings/event_scoring.h"

static cJSON *round_row(const struct event_round *round)
{
    cJSON *row = cJSON_CreateObject();
    json_set_number(row, "round", round->number);
    json_set_number(row, "ticks", (double)round->ticks);
    json_set_flag(row, "voided", round->voided);
    json_set_text(row, "seed", round->seed);
    json_set(row, "options", json_parse(round->options));
    return row;
}

cJSON *event_report(struct db *db, const struct tournament *tournament, struct error *error)
{
    struct event_record record;
    if (!event_load(db, tournament->id, event_tie_break(tournament), &record, error)) {
        event_record_free(&record);
        return NULL;
    }
    struct event_scoring scoring = event_scoring_of(&record, EVENT_SETTLED);
    cJSON *report = cJSON_CreateObject();
    json_set_text(report, "scoring", record.setup.by_sum ? "sum" : "last");
    json_set_text(report, "tie_break", event_tie_break(tournament));
    json_set_flag(report, "final_decides", scoring.final);
    json_set_text(report, "final", *record.final.name ? record.final.name : NULL);
    json_set_text(report, "final_role", event_scoring_final_role(&scoring));
    event_podium_add(&record, report);
    cJSON *rounds = cJSON_AddArrayToObject(report, "rounds");
    for (size_t i = 0; i < record.round_count; i++)
        if (event_scoring_shows(&scoring, &record.rounds[i]))
            cJSON_AddItemToArray(rounds, round_row(&record.rounds[i]));
    event_record_free(&record);
    return report;
}
