/* /tournaments/NAME, and / for the tournament that is the leaderboard. */
#ifndef WEB_RESULTS_TOURNAMENT_PAGE_H
#define WEB_RESULTS_TOURNAMENT_PAGE_H

#include "web/http/route.h"

route_query query_tournament, query_leaderboard;
/* The first without its filter. */
route_query query_tournament_form;

#endif
