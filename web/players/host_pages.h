/* The host's pages, for any tournament that people can join. The link's key moves into a cookie at
 * once, so that it stays out of the address bar and the Referer header. A browser sends cookies for
 * other sites' forms too, so each form carries a token that only these pages know. A script sends
 * the key as a bearer token instead. */
#ifndef WEB_PLAYERS_HOST_PAGES_H
#define WEB_PLAYERS_HOST_PAGES_H

#include "runner/players/host_request.h"
#include "web/players/page_call.h"

/* What the tournament supplies. The queries check the host's access. */
struct host_pages {
    const char *template, *player_template;
    route_query *query_controls; /* with `roster`, whose rows have a player's `id` */
    route_query *query_results;  /* with `rows`, for the CSV */
    /* On the route's thread, once the host is known. It completes `call`, whose context is the
     * host_request, and runs it. */
    bool (*act)(struct page_call *call, struct error *error);
};

/* Handlers for routes `without_db`. */
route_handler host_show_page, host_take_form, host_download_results;

/* On the loop: adds what the templates in players/host show. */
void view_host_accounts(const struct uploads *uploads, cJSON *page);
/* On the loop: adds `id`, `name`, `email`, `link_tag` and `handed_in` to a row of the roster. */
void view_host_account(const struct accounts *accounts, size_t player, cJSON *row);

#endif
