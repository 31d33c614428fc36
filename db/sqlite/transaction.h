/* Transactions, and the locks by which processes share a database. */
#ifndef DB_SQLITE_TRANSACTION_H
#define DB_SQLITE_TRANSACTION_H

#include "base/json.h"

struct db;
struct sql_value;

/* Starts a transaction: a reading connection takes a snapshot, and a writing one the write lock.
 * Transactions nest, and only the outermost counts. */
bool db_begin(struct db *db, struct error *error);
/* Commits if `ok`, else rolls back. Returns whether `ok` was true and no statement failed. */
bool db_end(struct db *db, bool ok, struct error *error);
/* Commits and returns `value`. If that fails, it deletes `value` and returns NULL. */
cJSON *db_end_with(struct db *db, cJSON *value, struct error *error);
/* Runs one statement (see sql.h) as a transaction of its own, or as part of the caller's. */
bool db_transact(struct db *db, const char *sql, const struct sql_value *args, struct error *error);

/* On a writing connection, outside a transaction: empties the write-ahead log, which holds earlier
 * copies of overwritten data. It waits only briefly for readers, and is not done if one stays. */
bool db_scrub(struct db *db, bool *is_done, struct error *error);
/* The same, ignoring failure, after a commit that stands either way. */
void db_try_to_scrub(struct db *db);
/* Rewrites the file without its free pages. The conditions are those of db_scrub. */
bool db_vacuum(struct db *db, struct error *error);
/* Does what db_begin does about a lost database (rescue.h), unless another writer is at work. */
void db_look_for_loss(struct db *db);

/* On a writing connection: sets `*is_ours` unless another process has claimed that tournament. The
 * claim lasts until the connection is closed or the process dies. */
bool db_claim(struct db *db, int64_t tournament_id, bool *is_ours, struct error *error);
/* On any connection: whether one has claimed it now. */
bool db_is_claimed(const struct db *db, int64_t tournament_id);
/* As db_claim, for playing one shard of its games, apart from that claim. The only shard of one is
 * all the games, so it conflicts with any other. */
bool db_claim_shard(struct db *db, int64_t tournament_id, int64_t index, int64_t count,
                    bool *is_ours, struct error *error);
void db_release_shards(struct db *db, int64_t tournament_id);

/* `on_long_wait` is called from within db_begin, once that has waited some seconds for another
 * writer. It must not use the connection. */
struct lock_listener {
    void (*on_long_wait)(void *context);
    void *context;
};
void db_listen_for_locks(struct db *db, struct lock_listener listener);

/* SQLite's busy handler, which we also call: sleeps briefly, or returns 0 after the timeout. */
int db_wait_and_retry(void *connection, int attempts);

#endif
