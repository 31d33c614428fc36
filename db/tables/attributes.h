/* The table `attribute`. A name belongs to the first who gives it: the rules or the referee, then
 * the public bots by seat, then the private ones. So no bot can change what another source said,
 * and what a private bot prints has no bearing on what is public. A bot whose [TDATA] differs from
 * an earlier bot's keeps that value as its own attribute. */
#ifndef DB_TABLES_ATTRIBUTES_H
#define DB_TABLES_ATTRIBUTES_H

#include "db/tables/games.h"

/* As in the column `origin`. */
enum attribute_origin { ORIGIN_GAME, ORIGIN_BOT, ORIGIN_PRIVATE_BOT };

enum { ATTRIBUTE_WHOLE_GAME = -1 };    /* in place of a seat */
enum { ATTRIBUTES_MOST_STORED = 128 }; /* of each object in a record */

/* Lets public pages show, and filter by, what the tournament's private bots print. */
bool attributes_make_public(struct db *db, int64_t tournament_id, bool are_public,
                            struct error *error);

/* Call the rest within a transaction: db_end reports a failure. */

/* What the rules say of a game before it is played, or NULL. The caller owns the object. */
typedef cJSON *attributes_of_seed(const char *game, const cJSON *options, const char *seed);
/* For a database from before attributes: stores these for all its games of that kind. */
void attributes_fill_in(struct db *db, const char *game, attributes_of_seed *work_out);

/* For db/ only. These two are parts of games_store and games_load. */
void attributes_store(struct db *db, const struct game_record *record);
void attributes_load(struct db *db, struct game_record *record);
/* Sets `attributes` on a row of game_rows.h, and on each of its players. */
void attributes_add_to_row(struct db *db, int64_t game_id, cJSON *game);
/* For a version that has just become private. */
void attributes_make_private(struct db *db, int64_t version_id);

#endif
