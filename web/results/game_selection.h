/* Parses the URL parameters that filter and sort a list of games. */
#ifndef WEB_RESULTS_GAME_SELECTION_H
#define WEB_RESULTS_GAME_SELECTION_H

#include "db/queries/game_search.h"
#include "web/http/route.h"

/* A filter that owns the strings that it points to, so that it can outlive the request. */
struct selection {
    struct game_filter filter;
    struct strings texts;
};

/* Initialise it with `{0}`. Call selection_free whether or not this succeeds. */
bool selection_read(const struct request *request, struct selection *selection,
                    struct error *error);
void selection_free(struct selection *selection);
/* The value of `sort` that asks for this order. */
const char *selection_sort_name(enum game_order order);

#endif
