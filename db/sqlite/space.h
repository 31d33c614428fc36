/* A database's room on the disk. Call these on a writing connection, outside a transaction. */
#ifndef DB_SQLITE_SPACE_H
#define DB_SQLITE_SPACE_H

#include "db/sqlite/db.h"

/* Zeroing a page costs room in the WAL, so only what may be private is zeroed. */
#define STOP_ZEROING "PRAGMA secure_delete = FAST"
#define RESUME_ZEROING "PRAGMA secure_delete = ON"

/* What its disk has left; INT64_MAX if the file system does not tell. */
int64_t db_free_bytes(const struct db *db);
/* Fails as for a full disk while there is still the little room that deleting needs. */
bool db_check_room(struct db *db, struct error *error);
/* What the database's files take up on the disk. */
int64_t db_disk_bytes(const struct db *db);
/* The part of that which is the write-ahead log. */
int64_t db_log_bytes(const struct db *db);
/* The size of the pages that hold data. It may also be called within a transaction. */
int64_t db_used_bytes(struct db *db);
/* Gives the pages of deleted rows back to the file system, as far as that can be done now. Those
 * that stay are used again by later writes. False if a reader or writer was in the way. */
bool db_make_holes(struct db *db);
/* The same, and shortens the file if that is worthwhile and there is room for it. */
void db_release_space(struct db *db);

#endif
