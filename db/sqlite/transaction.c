/* The file is in WAL mode. Before SQLite 3.51.3, a checkpoint racing with another connection's
 * commit can corrupt it. So writers take a write lock of our own, held through the commit and the
 * checkpoint that it may trigger, and all other connections are read-only. The lock is an flock on
 * the -wal file: that needs no extra file, and unlike the main one, it carries no POSIX lock of
 * SQLite's that closing our descriptor would drop.
 *
 * The lock may be held for minutes, as when a million games are merged or deleted. Its holder keeps
 * touching that file, and a waiting writer times out only once the holder has stopped doing so. */
#include "db/sqlite/transaction.h"

#include "base/interrupt.h"
#include "base/monotonic.h"
#include "db/sqlite/connection.h"
#include "db/sqlite/db_files.h"
#include "db/sqlite/rescue.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

enum { RETRY_MS = 2, TIMEOUT_MS = 30000, TIMEOUT_AFTER_INTERRUPT_MS = 400 };
/* Claims are locks on bytes of the -wal file, of a kind that is independent of the writers' flock.
 * A tournament has the byte at its id, and for its shards a range that starts at its id times this.
 */
#define SHARD_RANGE_BYTES (INT64_C(1) << 36)
enum { SHARD_INDEX_BITS = 18 };

#define LONG_WAIT_NS (3 * NS_PER_S)
enum { SCRUB_TIMEOUT_MS = 200, STEPS_BETWEEN_TOUCHES = 100000 };

void db_listen_for_locks(struct db *db, struct lock_listener listener)
{
    db->lock_listener = listener;
}

int db_wait_and_retry(void *connection, int attempts)
{
    struct db *db = connection;
    if (db->long_wait_at_ns != 0 && monotonic_ns() >= db->long_wait_at_ns) {
        db->long_wait_at_ns = 0;
        db->lock_listener.on_long_wait(db->lock_listener.context);
    }
    int timeout_ms = interrupt_requested() ? TIMEOUT_AFTER_INTERRUPT_MS : TIMEOUT_MS;
    if (attempts * RETRY_MS >= timeout_ms)
        return false;
    sqlite3_sleep(RETRY_MS);
    return true;
}

static int touch_log(void *connection)
{
    const struct db *db = connection;
    futimens(db->lock_fd, NULL); /* if it fails, waiting writers merely time out */
    return false;
}

static bool holder_is_active(const struct db *db, time_t *touched_at)
{
    struct stat status;
    if (fstat(db->lock_fd, &status) != 0 || status.st_mtime == *touched_at)
        return false;
    *touched_at = status.st_mtime;
    return true;
}

static bool wait_for_lock(struct db *db, struct error *error)
{
    time_t touched_at = 0;
    for (int attempts = 0; flock(db->lock_fd, LOCK_EX | LOCK_NB) != 0; attempts++) {
        if (errno != EWOULDBLOCK && errno != EINTR)
            return fail_errno(error, "cannot lock the database %s", db->path);
        if (holder_is_active(db, &touched_at) && !interrupt_requested())
            attempts = 0;
        if (!db_wait_and_retry(db, attempts))
            return fail(error, "cannot write to the database %s: another sensei keeps it locked",
                        db->path);
    }
    return true;
}

/* Releases the lock on the lost files. */
static bool move_to_rescue_copy(struct db *db, struct error *error)
{
    bool ok = db_rescue(db, error);
    flock(db->lock_fd, LOCK_UN);
    return ok && db_reopen(db, error);
}

static bool lock_for_writing(struct db *db, struct error *error)
{
    if (db->lock_fd < 0)
        return true;
    while (wait_for_lock(db, error)) {
        if (file_watch_look(db)) {
            sqlite3_progress_handler(db->sqlite, STEPS_BETWEEN_TOUCHES, touch_log, db);
            return true;
        }
        if (!move_to_rescue_copy(db, error))
            return false;
    }
    db->is_obstructed = true;
    return false;
}

void db_look_for_loss(struct db *db)
{
    struct error ignored; /* db_check_none_lost has it */
    if (db->lock_fd < 0 || db->depth > 0 || flock(db->lock_fd, LOCK_EX | LOCK_NB) != 0)
        return;
    if (file_watch_look(db))
        flock(db->lock_fd, LOCK_UN);
    else
        move_to_rescue_copy(db, &ignored);
}

static void unlock(struct db *db)
{
    if (db->lock_fd < 0)
        return;
    sqlite3_progress_handler(db->sqlite, 0, NULL, NULL);
    file_watch_look(db);         /* to note the main file as our checkpoint has left it */
    flock(db->lock_fd, LOCK_UN); /* cannot fail on an open descriptor */
}

static int64_t count_issued_ids(struct db *db)
{
    bool has_counters = db->lock_fd >= 0
                        && sqlite3_table_column_metadata(db->sqlite, NULL, "sqlite_sequence", NULL,
                                                         NULL, NULL, NULL, NULL, NULL)
                               == SQLITE_OK;
    return has_counters ? sql_integer(db, "SELECT sum(seq) FROM sqlite_sequence", NO_ARGS) : 0;
}

/* SQLite's own restoring leaves the files in place, but nothing else takes ids back. */
static bool check_not_restored(struct db *db, struct error *error)
{
    return count_issued_ids(db) >= db->issued_ids
           || fail(error, "cannot write to the database %s: an earlier copy was restored over it",
                   db->path);
}

static bool begin_outermost(struct db *db, struct error *error)
{
    db->is_obstructed = db->found_disk_full = false;
    if (!lock_for_writing(db, error))
        return false;
    sql_run(db, db->writes ? "BEGIN IMMEDIATE" : "BEGIN", NO_ARGS);
    if (sql_ok(db, error))
        return true;
    unlock(db);
    return false;
}

bool db_begin(struct db *db, struct error *error)
{
    if (db->depth == 0) {
        db->long_wait_at_ns = db->lock_listener.on_long_wait ? monotonic_ns() + LONG_WAIT_NS : 0;
        bool began = begin_outermost(db, error);
        db->long_wait_at_ns = 0;
        if (!began)
            return false;
    }
    if (++db->depth == 1 && !check_not_restored(db, error))
        return db_end(db, false, error);
    return true;
}

bool db_end(struct db *db, bool ok, struct error *error)
{
    if (--db->depth > 0)
        return sql_ok(db, error) && ok;
    int64_t issued_ids = ok ? count_issued_ids(db) : 0;
    if (ok)
        sql_run(db, "COMMIT", NO_ARGS);
    ok = sql_ok(db, error) && ok;
    if (ok)
        db->issued_ids = issued_ids;
    /* If even this fails, closing the connection rolls back. */
    if (!sqlite3_get_autocommit(db->sqlite))
        sqlite3_exec(db->sqlite, "ROLLBACK", NULL, NULL, NULL);
    unlock(db);
    return ok;
}

bool db_transact(struct db *db, const char *sql, const struct sql_value *args, struct error *error)
{
    if (!db_begin(db, error))
        return false;
    sql_run(db, sql, args);
    return db_end(db, true, error);
}

cJSON *db_end_with(struct db *db, cJSON *value, struct error *error)
{
    return json_keep_if(db_end(db, true, error), value);
}

bool db_scrub(struct db *db, bool *is_done, struct error *error)
{
    if (!lock_for_writing(db, error))
        return false;
    sqlite3_busy_timeout(db->sqlite, SCRUB_TIMEOUT_MS);
    int code = sqlite3_wal_checkpoint_v2(db->sqlite, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    *is_done = code == SQLITE_OK;
    if (!*is_done && code != SQLITE_BUSY)
        sql_note_failure(db);
    sqlite3_busy_handler(db->sqlite, db_wait_and_retry, db);
    unlock(db);
    return sql_ok(db, error);
}

void db_try_to_scrub(struct db *db)
{
    bool is_done;
    struct error ignored;
    db_scrub(db, &is_done, &ignored);
}

bool db_vacuum(struct db *db, struct error *error)
{
    if (!lock_for_writing(db, error))
        return false;
    sql_script(db, "VACUUM");
    unlock(db);
    return sql_ok(db, error);
}

static bool claim_bytes(struct db *db, int64_t start, int64_t length, bool *is_ours,
                        struct error *error)
{
    struct flock claim = {.l_type = F_WRLCK, .l_start = start, .l_len = length};
    *is_ours = fcntl(db->lock_fd, F_OFD_SETLK, &claim) == 0;
    return *is_ours || errno == EAGAIN || errno == EACCES
           || fail_errno(error, "cannot lock the database %s", db->path);
}

bool db_claim(struct db *db, int64_t tournament_id, bool *is_ours, struct error *error)
{
    db->claimed_id = tournament_id;
    *is_ours = db_is_placeholder(db);
    return *is_ours || claim_bytes(db, tournament_id, 1, is_ours, error);
}

bool db_is_claimed(const struct db *db, int64_t tournament_id)
{
    char *wal = db_file_part_path(db->path, DB_FILE_WAL);
    int fd = open(wal, O_RDONLY | O_CLOEXEC);
    free(wal);
    if (fd < 0)
        return false;
    struct flock claim = {.l_type = F_RDLCK, .l_start = tournament_id, .l_len = 1};
    bool is_claimed = fcntl(fd, F_OFD_GETLK, &claim) == 0 && claim.l_type != F_UNLCK;
    close(fd);
    return is_claimed;
}

bool db_claim_shard(struct db *db, int64_t tournament_id, int64_t index, int64_t count,
                    bool *is_ours, struct error *error)
{
    int64_t start = tournament_id * SHARD_RANGE_BYTES;
    if (count == 1)
        return claim_bytes(db, start, SHARD_RANGE_BYTES, is_ours, error);
    return claim_bytes(db, start + (count << SHARD_INDEX_BITS) + index, 1, is_ours, error);
}

void db_release_shards(struct db *db, int64_t tournament_id)
{
    struct flock claim = {.l_type = F_UNLCK,
                          .l_start = tournament_id * SHARD_RANGE_BYTES,
                          .l_len = SHARD_RANGE_BYTES};
    fcntl(db->lock_fd, F_OFD_SETLK, &claim); /* if it fails, closing the connection does it */
}
