/* The event as its pages show it. Each function adds members to the page's object. None shows a
 * seed or a hash, and only the host's show an e-mail address. */
#ifndef SERVER_EVENT_VIEWS_H
#define SERVER_EVENT_VIEWS_H

#include "event.h"

enum { SHOWN_LEADERS = 10 };

void view_state(const struct event *event, cJSON *page);
void view_overview(struct event *event, cJSON *page);
void view_player(struct event *event, size_t player, bool is_own, cJSON *page);
void view_controls(struct event *event, cJSON *page);
void view_results(const struct event *event, cJSON *page);

/* In rules_view.c. */
void view_rules(const struct settings *settings, cJSON *page);
/* For each level: its figures, its goal, and the earliest tick at which it can start, or null. */
cJSON *view_levels(const struct settings *settings);
/* The options of the rules, for a form. */
cJSON *view_options(const struct settings *settings);

cJSON *add_object_to(cJSON *array);

#endif
