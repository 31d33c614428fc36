/* A connection's members, for the few files of db/ that need them. */
#ifndef DB_SQLITE_CONNECTION_H
#define DB_SQLITE_CONNECTION_H

#include "db/sqlite/file_watch.h"
#include "db/sqlite/sql.h"
#include "db/sqlite/transaction.h"

#include <sys/stat.h>

#define SQL_DAMAGED "it is damaged or cut short; restore it from a backup"

struct db {
    sqlite3 *sqlite;
    char *path;
    bool writes, is_placeholder;
    const char *hidden_cause;      /* NULL unless the connection is public */
    const struct game_set *chosen; /* may be NULL */
    struct {
        int64_t tournament_id; /* 0 without db_show_player */
        size_t player;
    } viewer;
    bool unlocked; /* read without locks, which is safe only while it stays `as_opened` */
    struct stat as_opened;
    int lock_fd; /* holds the write lock in a transaction; -1 on a reading connection */
    int main_fd; /* or -1; never closed, which would drop the locks of all our connections */
    int depth;   /* of nested transactions */
    sqlite3_stmt **statements;
    size_t statement_count;
    bool (*is_unwanted)(void *context); /* see db_stop_when */
    void *unwanted_context;
    struct error failure;
    bool failed;
    /* Since the latest db_begin, something has failed that may work later. */
    bool is_obstructed, found_disk_full;

    /* Only on a writing connection. */
    bool is_detached, is_durable;
    struct lock_listener lock_listener;
    int64_t long_wait_at_ns; /* when db_begin is to tell the listener, or 0 */
    struct file_watch watch;
    struct held_file *held_file;
    int64_t issued_ids; /* by AUTOINCREMENT, as of our latest commit */
    int64_t claimed_id; /* the latest, or 0 */
    struct db *former;  /* the lost files, kept open since callers may hold statements on them */
};

/* Points a connection whose files are lost at their rescue copy. */
bool db_reopen(struct db *db, struct error *error);

#endif
