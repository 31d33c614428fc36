#include "web/event/rules_page.h"

#include "web/event/views.h"
#include "web/players/tetris_rules.h"

static void view_rules(struct event *event, cJSON *page)
{
    view_tetris_rules(event_running_round(event) ? &event->round_settings : &event->settings, page);
}

static cJSON *query_rules(const struct request *request, struct error *error)
{
    return event_page_query(request, ACCESS_ANYONE, view_rules, error);
}

const struct route rules_routes[] = {
    {"/rules", query_rules, "event/rules", .without_db = true},
    {0},
};
