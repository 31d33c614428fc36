/* The starters that a ladder offers: the host's, and those of `sensei new` for its game. If there
 * are neither, it offers skeletons. */
#ifndef WEB_LADDER_STARTER_DOWNLOADS_H
#define WEB_LADDER_STARTER_DOWNLOADS_H

#include "db/tables/tournaments.h"
#include "web/http/route.h"

/* For /starters/FILE. */
route_handler starter_download;

/* Adds `starters`, as {file, title, is_skeleton}. Call it within a transaction. */
void view_starters(struct db *db, const struct tournament *ladder, cJSON *page);

#endif
