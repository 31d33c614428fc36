#include "web/results/tournament_list.h"

#include "base/text.h"
#include "db/queries/bot_history.h"
#include "db/tables/tournaments.h"
#include "runner/match/load.h"
#include "web/results/page_data.h"

#include "base/format.h"
#include <stdlib.h>
#include <time.h>

/* A killed run leaves no record, so one that has stored no game for this long counts as stopped. */
enum { RUNNING_WITHIN_S = 120 };
enum { PAGE_TOURNAMENTS = 50, NAMED_ENTRANTS = 3 };

/* A tournament is listed in the first section that matches it. */
static const struct section {
    const char *title, *key, *value;
} sections[] = {
    {"Running", "state", "running"},         {"Ladders", "kind", "ladder"},
    {"Tournaments", "kind", "tournament"},   {"Events", "kind", "event"},
    {"On remote servers", "kind", "remote"}, {"Tunings", "kind", "tuning"},
    {"Comparisons", "kind", "comparison"},
};

/* A ladder also runs while it rests. */
static bool is_running(struct db *db, const cJSON *row)
{
    if (text_equal(json_text(row, "kind"), "ladder"))
        return db_is_claimed(db, json_integer(row, "id"));
    struct tm updated = {0};
    return strptime(json_text(row, "updated_at"), "%Y-%m-%dT%H:%M:%S", &updated)
           && time(NULL) - timegm(&updated) < RUNNING_WITHIN_S;
}

static void add_state(struct db *db, cJSON *row)
{
    json_set_text(row, "state",
                  json_flag(row, "finished") ? "finished"
                  : is_running(db, row)      ? "running"
                                             : "unfinished");
    json_set_flag(
        row, "under_load",
        load_marks_tournament(json_integer(row, "games_under_load"), json_integer(row, "games")));
}

cJSON *tournament_heading(struct db *db, int64_t id, struct error *error)
{
    cJSON *rows = tournaments_list(db, id + 1, 1, error);
    cJSON *row = cJSON_DetachItemFromArray(rows, 0);
    if (row)
        add_state(db, row);
    else if (rows)
        error_set(error, ERROR_NOT_FOUND, "the tournament has been deleted");
    cJSON_Delete(rows);
    return row;
}

/* Deletes `rows`. */
static void add_sections(cJSON *page, cJSON *rows)
{
    cJSON *shown = cJSON_AddArrayToObject(page, "sections");
    for (const struct section *kind = sections; kind < sections + COUNT(sections); kind++) {
        cJSON *section = cJSON_CreateObject(), *own = cJSON_AddArrayToObject(section, "rows");
        json_set_text(section, "title", kind->title);
        for (cJSON *row = rows->child, *next; row; row = next) {
            next = row->next;
            json_set_number(row, "more_bots",
                            json_number(row, "bots")
                                - cJSON_GetArraySize(json_get(row, "entrants")));
            if (text_equal(json_text(row, kind->key), kind->value))
                cJSON_AddItemToArray(own, cJSON_DetachItemViaPointer(rows, row));
        }
        if (own->child)
            cJSON_AddItemToArray(shown, section);
        else
            cJSON_Delete(section);
    }
    cJSON_Delete(rows);
}

cJSON *query_tournaments(const struct request *request, struct error *error)
{
    int64_t before = INT64_MAX, last_id = 0;
    if (!request_integer(request, "before", 1, INT64_MAX, &before, error))
        return NULL;
    cJSON *rows = tournaments_list(request->db, before, PAGE_TOURNAMENTS + 1, error);
    if (!rows)
        return NULL;
    bool more = page_trim(rows, PAGE_TOURNAMENTS);
    for (cJSON *row = rows->child; row; row = row->next) {
        add_state(request->db, row);
        last_id = json_integer(row, "id");
        json_set(row, "entrants", bot_history_entrants(request->db, last_id, NAMED_ENTRANTS));
    }
    cJSON *page = cJSON_CreateObject();
    if (request->api)
        json_set(page, "tournaments", rows);
    else
        add_sections(page, rows);
    struct short_text next = format_short("before=%lld", (long long)last_id);
    json_set_text(page, "next", more ? next.text : NULL);
    return page;
}
