#include "web/ladder/projector_page.h"

#include "base/text.h"
#include "web/ladder/ladder_site.h"

#include <math.h>
#include <string.h>

enum { SHOWN_LEADERS = 10, LONG_NOTICE_BYTES = 160 };
enum { EAGER_REFRESH_MS = 1000, REFRESH_MS = 5000, COUNTED_SECONDS = 3600 };

static bool view_state(struct page_call *call, struct error *error)
{
    (void)error;
    const struct ladder *ladder = site_ladder(call->site);
    view_ladder(call->site, call->page);
    page_set_join_url(call->site, call->page);
    int players = 0;
    for (size_t i = 0; i < ladder->players.count; i++)
        players += !ladder->players.items[i].removed;
    json_set_number(call->page, "players", players);
    json_set_flag(call->page, "has_long_notice", strlen(ladder->setup.notice) > LONG_NOTICE_BYTES);
    return true;
}

/* The row is one of the ladder's standings, or of the final's places. */
static void add_leader(const cJSON *row, bool by_elo, cJSON *leaders)
{
    const char *name = json_text(row, json_get(row, "name") ? "name" : "player");
    double rating = json_number_or_nan(row, "rating");
    cJSON *leader = json_add_object(leaders);
    json_set_number(leader, "version_id", json_number(row, "version_id"));
    json_set_number(leader, "rank", json_number_or_nan(row, "rank"));
    json_set_text(leader, "name", *name ? name : json_text(row, "bot"));
    json_set_number(leader, "rating", by_elo ? round(rating) + 0.0 : rating);
    json_set_flag(leader, "house", json_flag(row, "house"));
    json_set_flag(leader, "provisional", json_flag(row, "provisional"));
    json_set_flag(leader, "by_ladder", cJSON_IsFalse(json_get(row, "in_final")));
}

/* Replaces `standings` and the final's `places` with as many `leaders` as fit. */
static void arrange(cJSON *page)
{
    cJSON *final = json_get(page, "final");
    cJSON *standings = cJSON_DetachItemFromObjectCaseSensitive(page, "standings");
    cJSON *places = cJSON_DetachItemFromObjectCaseSensitive(final, "places");
    const cJSON *row, *rows = cJSON_GetArraySize(places) > 0 ? places : standings;
    cJSON *leaders = cJSON_AddArrayToObject(page, "leaders");
    cJSON_ArrayForEach (row, rows)
        if (cJSON_GetArraySize(leaders) < SHOWN_LEADERS)
            add_leader(row, json_flag(final, "by_elo"), leaders);
    json_set_number(page, "others", cJSON_GetArraySize(rows) - cJSON_GetArraySize(leaders));
    bool is_eager =
        !text_equal(json_text(final, "state"), "over")
        && json_number_or_nan(json_get(final, "deadline"), "seconds_left") < COUNTED_SECONDS;
    json_set_number(page, "refresh_ms", is_eager ? EAGER_REFRESH_MS : REFRESH_MS);
    cJSON_Delete(places);
    cJSON_Delete(standings);
}

static cJSON *query_projector(const struct request *request, struct error *error)
{
    struct page_call call = {request, ACCESS_ANYONE, .run = view_state};
    cJSON *page = page_call_query(&call, error);
    if (!page || !json_keep_if(ladder_page_add_stored(request, NULL, page, error), page))
        return NULL;
    arrange(page);
    return page;
}

/* It is not shared among viewers as results are, since its countdown moves without the database. */
const struct route ladder_projector_routes[] = {
    {PROJECTOR_PATH, query_projector, "ladder/projector", .without_db = true, .is_crowded = true},
    {0},
};
