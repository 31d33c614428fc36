/* What a ladder's page has that other tournaments' pages lack. */
#ifndef WEB_RESULTS_LADDER_VIEW_H
#define WEB_RESULTS_LADDER_VIEW_H

#include "db/tables/tournaments.h"
#include "web/http/route.h"

/* The page's member `ladder`: the host's notice, the deadline and the latest games. */
cJSON *ladder_view_describe(struct db *db, const struct tournament *ladder, struct error *error);
/* The player of a row of the standings, or NULL if it has none or the bot has that name too. */
const char *ladder_view_other_name(const cJSON *row);
/* For the templates, once the page has its standings. */
void ladder_view_arrange(cJSON *page);
/* The ratings over time. They grow with every version, so the page fetches them once it shows. */
route_query query_ladder_history;

#endif
