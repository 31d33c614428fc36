/* Deleting tournaments and versions. Call these outside a transaction. */
#ifndef DB_TABLES_DELETION_H
#define DB_TABLES_DELETION_H

#include "db/sqlite/db.h"

/* {id, name, games, ladder_players, final, final_of}, also of a tournament that is partly deleted.
 * The last two name a ladder's final and a final's ladder. It fails where the next would refuse. */
cJSON *tournament_to_delete(struct db *db, const char *name, struct error *error);
/* It refuses an event, a ladder or its final, or a session of `connect`, while that runs. If this
 * is cut short, the tournament is left partly deleted, and all that can be done is to call it
 * again.
 */
bool tournament_delete(struct db *db, int64_t id, struct error *error);

/* These two take one version of the bot or, with the number 0, all of them. */

/* Adds the names of the tournaments that hold them. */
bool versions_find_uses(struct db *db, const char *game, const char *name, int64_t number,
                        struct strings *tournaments, struct error *error);
/* Also deletes the files that no other version has. It fails if a tournament holds one. */
bool versions_delete(struct db *db, const char *game, const char *name, int64_t number,
                     struct error *error);

#endif
