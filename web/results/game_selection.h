/* Parses the URL parameters, or the flags of `sensei games`, that filter and sort a list of games.
 */
#ifndef WEB_RESULTS_GAME_SELECTION_H
#define WEB_RESULTS_GAME_SELECTION_H

#include "db/queries/game_search.h"
#include "web/http/route.h"

/* A filter that owns the strings that it points to, so that it can outlive the request. */
struct selection {
    struct game_filter filter;
    struct strings texts, where;
    struct game_set games; /* those that fit `where` */
};

/* Initialise it with `{0}`, or with the tournament if the fields name none. Do not move it
 * afterwards. Call selection_free whether or not this succeeds. */
bool selection_read(struct db *db, const struct fields *fields, struct selection *selection,
                    struct error *error);
void selection_free(struct selection *selection);
/* The value of `sort` that asks for this order. */
const char *selection_sort_name(enum game_order order);

#endif
