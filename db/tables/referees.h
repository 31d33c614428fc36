/* The table `referee`. Its rows are objects with `name`, `traits` and `command`. */
#ifndef DB_TABLES_REFEREES_H
#define DB_TABLES_REFEREES_H

#include "db/sqlite/db.h"

/* By name: all of them for a NULL name, or else at most one. */
cJSON *referees_list(struct db *db, const char *name, struct error *error);
/* Replaces any of that name. */
bool referees_save(struct db *db, const char *name, const cJSON *traits, const cJSON *command,
                   struct error *error);
bool referees_remove(struct db *db, const char *name, struct error *error);
/* Adds the name of each game that has a referee or a stored version. */
bool referees_game_names(struct db *db, struct strings *names, struct error *error);

#endif
