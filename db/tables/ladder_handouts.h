/* What the host gives a ladder's players: the game's rules, and starters. db/schema explains them.
 * Call these within a transaction: db_end reports a failure. */
#ifndef DB_TABLES_LADDER_HANDOUTS_H
#define DB_TABLES_LADDER_HANDOUTS_H

#include "db/sqlite/db.h"

void ladder_save_rules(struct db *db, int64_t id, const char *rules);
void ladder_save_starters(struct db *db, int64_t id, const cJSON *starters);
/* The caller owns both results. */
char *ladder_load_rules(struct db *db, int64_t id) NEVER_NULL;
cJSON *ladder_load_starters(struct db *db, int64_t id) NEVER_NULL;

#endif
