/* What a ladder's pages share. A view runs on the loop, and adds members to a page's object. */
#ifndef WEB_LADDER_LADDER_SITE_H
#define WEB_LADDER_LADDER_SITE_H

#include "runner/ladder/ladder.h"
#include "web/players/page_call.h"

#define LADDER_PLAYER_PATH "/player/"

/* The context of the ladder's routes. */
struct ladder_site {
    struct player_site players; /* first, so that the players' routes can share the context */
    struct ladder *ladder;
};

/* For functions that run on the loop. */
static inline struct ladder *site_ladder(const struct player_site *site)
{
    return ((const struct ladder_site *)site)->ladder;
}

/* For any thread, since it never changes. */
static inline const struct tournament *request_ladder(const struct request *request)
{
    return site_ladder(request->context)->tournament;
}

/* The same. */
static inline const struct settings *request_settings(const struct request *request)
{
    return &site_ladder(request->context)->settings;
}

/* Adds `ladder`, which has what any visitor may know of its state. */
void view_ladder(const struct player_site *site, cJSON *page);

/* `keys` ends with NULL. A member that `from` lacks becomes null. `from` may be NULL. */
void page_copy_members(cJSON *to, const cJSON *from, const char *const *keys);

typedef bool ladder_page_reader(struct db *db, const struct tournament *ladder, cJSON *page,
                                struct error *error);
/* On a route's thread: adds `final`, the `standings` of the versions that play, and what `more`
 * adds, all as of one moment. `more` may be NULL. */
bool ladder_page_add_stored(const struct request *request, ladder_page_reader *more, cJSON *page,
                            struct error *error);

#endif
