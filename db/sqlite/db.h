/* db/ holds the schema and all SQL. It decides no ranking, and words nothing but error messages.
 *
 *   schema/    the migrations, which also explain the columns
 *   sqlite/    connections, statements, transactions, backup, the background writer
 *   tables/    storing and loading, with a file for each subject
 *   queries/   read-only rows for pages, commands and the standings
 *   merge/     merging other databases in, and the small databases of shards
 *
 * This file opens and closes a connection, which one thread uses at a time. */
#ifndef DB_SQLITE_DB_H
#define DB_SQLITE_DB_H

#include "base/embedded.h"
#include "db/sqlite/transaction.h"

#include <sys/stat.h>

enum db_mode {
    DB_READ,
    DB_READ_OR_EMPTY, /* without a file, an empty placeholder in memory */
    DB_READ_AS_IS,    /* the file is not changed, and no file is created beside it */
    DB_WRITE,
    DB_WRITE_OR_CREATE,
};

/* A file that is not our database, or is from a newer version, is refused and left untouched. One
 * from an older version is migrated. With DB_READ_AS_IS, or to read a file that may not be written,
 * a private copy of it is. */
struct db *db_open(const char *path, enum db_mode mode, struct error *error);
/* db_open with DB_READ_AS_IS, for a file with that `status` and a schema of these `steps`. */
struct db *db_open_as_is(const char *path, const struct stat *status, const struct embedded *steps,
                         struct error *error);
/* A database in memory: an empty one, or a copy of what db_write_image has written. */
struct db *db_open_image(const struct buffer *image, struct error *error);
/* Adds the whole of such a database to `out`, compressed. */
void db_write_image(struct db *db, struct buffer *out);
/* Accepts NULL. */
void db_close(struct db *db);
const char *db_path(const struct db *db);
/* True for the placeholder of DB_READ_OR_EMPTY. Open the path again to see if the file exists now.
 */
bool db_is_placeholder(const struct db *db);
/* After reading with DB_READ_AS_IS: fails if a writer may have changed the file meanwhile. */
bool db_check_unchanged(const struct db *db, struct error *error);
/* From now on a commit survives a power cut too, at the cost of waiting for the disk. */
bool db_make_durable(struct db *db, struct error *error);

/* On a reading connection: asks `is_unwanted` about every millisecond of a query, which fails once
 * the answer is yes. NULL asks nothing. */
void db_stop_when(struct db *db, bool (*is_unwanted)(void *context), void *context);

/* For pages that anyone may read. An uploaded bot could quote its source, so from now on its games
 * come without their logs or its attributes, and with `hidden_cause` (borrowed) in place of a
 * fault's cause. */
void db_make_public(struct db *db, const char *hidden_cause);
/* On a public connection: a game comes with all that this player's own bots have printed. */
void db_show_player(struct db *db, int64_t tournament_id, size_t player);

#endif
