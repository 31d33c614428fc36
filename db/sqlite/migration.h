/* Recognises a sensei database, and migrates it to the latest schema. Each file in schema/ takes a
 * database from one version to the next; `PRAGMA user_version` counts those applied. A released
 * file never changes. */
#ifndef DB_SQLITE_MIGRATION_H
#define DB_SQLITE_MIGRATION_H

#include "base/embedded.h"
#include "db/sqlite/db.h"

extern const struct embedded schema_steps[];

/* Has `add_data` called after each step of a migration, in its transaction, for what SQL cannot
 * work out. Call it before any thread starts. */
void schema_on_step(void (*add_data)(struct db *db, int schema_version));

int schema_latest(const struct embedded *steps);
/* Gives 0 for an empty file. Refuses a foreign one, and one that is newer than `steps`. */
bool schema_read_version(struct db *db, const struct embedded *steps, int *version,
                         struct error *error);
/* Applies the steps that the database lacks: all of them or none. They run with the foreign keys
 * off, so a step that deletes rows must delete those that refer to them too. */
bool schema_migrate(struct db *db, const struct embedded *steps, struct error *error);

#endif
