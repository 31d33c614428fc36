#include "pages.h"

#include "tournaments.h"

static cJSON *query_tournaments(const struct request *request, struct error *error)
{
    cJSON *rows = tournaments_list(request->db, INT64_MAX, 50, error);
    if (!rows)
        return NULL;
    cJSON *page = cJSON_CreateObject();
    json_set(page, "tournaments", rows);
    return page;
}

const struct route page_routes[] = {
    {"/", query_tournaments, .template = "tournaments"},
    {"/tournaments", query_tournaments, .template = "tournaments"},
    {0},
};
