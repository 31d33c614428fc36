/* What a ladder's host is shown beside its standings. */
#ifndef DB_QUERIES_LADDER_OVERVIEW_H
#define DB_QUERIES_LADDER_OVERVIEW_H

#include "db/sqlite/db.h"

/* {games, last_game_at, public_attributes, retired_house_bots}, or NULL. The last
 * are the `most_retired` that were entered last, as [{version_id, bot, version, parameters}]. */
cJSON *ladder_overview(struct db *db, int64_t ladder_id, int most_retired, struct error *error);

#endif
