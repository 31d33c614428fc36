/* The inside of a connection, shared by db.c, sql.c and schema.c. */
#ifndef DB_CONNECTION_H
#define DB_CONNECTION_H

#include "sql.h"

#include <sys/stat.h>

#define SQL_DAMAGED "it is damaged or cut short; restore it from a backup"

struct db {
    sqlite3 *sqlite;
    char *path;
    bool writes, stand_in, is_public;
    bool unlocked; /* read without locks, in the hope that it stays `as_opened` */
    struct stat as_opened;
    int turn_fd; /* locked while it is our turn to write; -1 on a reading connection */
    int depth;   /* of nested transactions */
    sqlite3_stmt **statements;
    size_t statement_count;
    bool failed;
    struct error failure;
};

/* Makes SQLite's latest error stick, unless an earlier one already has. */
void sql_note_failure(struct db *db);
void sql_forget_statements(struct db *db);

#endif
