/* What the event's pages share. A view runs on the loop, and adds members to a page's object. No
 * view shows a seed or a hash, and only the host's views show an e-mail address. */
#ifndef WEB_EVENT_VIEWS_H
#define WEB_EVENT_VIEWS_H

#include "runner/event/house_bots.h"
#include "web/players/page_call.h"

/* The context of the event's routes. */
struct event_site {
    struct player_site players; /* first, so that the players' routes can share the context */
    struct event *event;
};

/* For functions that run on the loop. */
static inline struct event *site_event(const struct player_site *site)
{
    return ((const struct event_site *)site)->event;
}

/* From a route: returns a page with `event`, the members that `view` adds, and `join_url`. */
cJSON *event_page_query(const struct request *request, enum page_access access,
                        void (*view)(struct event *event, cJSON *page), struct error *error);

/* Adds `event`. */
void view_state(const struct event *event, cJSON *page);
/* Adds `final`, if there is one. */
void view_final(const struct event *event, cJSON *page);

/* These add to a player's row. */
void view_place(const struct event_place *place, cJSON *row);
/* The place, and who has it. */
void view_standing(const struct event *event, const struct event_place *place, cJSON *row);
void view_connection(const struct event *event, size_t player, cJSON *row);
/* The version that is in the final, and the one that a new final would take if that is another. */
void view_finalist(const struct event *event, size_t player, cJSON *row);
void view_frame(const struct live_glass *glass, cJSON *row);

/* The callbacks of a player_site. */
void view_site_state(const struct player_site *site, cJSON *page);
void view_live_bot(const struct player_site *site, size_t player, cJSON *view);

#endif
