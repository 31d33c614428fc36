/* Opening, closing and transactions.
 *
 * Several processes may share a file, in WAL mode. Before SQLite 3.51.3, a checkpoint racing with
 * another connection's commit can corrupt it. So writers take turns under a lock of their own, held
 * through the commit and the checkpoint that it may set off, and all other connections are
 * read-only. The lock is an flock on the -wal file: that needs no extra file, and unlike the main
 * one, it carries no POSIX lock of SQLite's that closing our descriptor would drop. */
#include "connection.h"
#include "schema.h"

#include "interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { RETRY_MS = 2, PATIENCE_MS = 30000, PATIENCE_AFTER_INTERRUPT_MS = 400 };

/* SQLite's busy handler, and ours. */
static int wait_and_retry(void *unused, int attempts)
{
    (void)unused;
    int patience_ms = interrupt_requested() ? PATIENCE_AFTER_INTERRUPT_MS : PATIENCE_MS;
    if (attempts * RETRY_MS >= patience_ms)
        return false;
    sqlite3_sleep(RETRY_MS);
    return true;
}

/* Always a URI, so that no file name (":memory:", "file:x") means anything special. */
static char *uri_of(const char *path, const char *query)
{
    struct buffer uri = {0};
    buffer_add_text(&uri, path[0] == '/' ? "file://" : "file:./");
    for (; *path; path++)
        if (strchr("%?#", *path))
            buffer_printf(&uri, "%%%02X", *path);
        else
            buffer_add_byte(&uri, *path);
    buffer_printf(&uri, "?%s", query);
    return buffer_take(&uri);
}

static struct db *connect_with(const char *path, const char *query, bool writes,
                               struct error *error)
{
    struct db *db = alloc_zeroed(1, sizeof *db);
    *db = (struct db){.path = alloc_text(path), .writes = writes, .turn_fd = -1};
    char *uri = uri_of(path, query);
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX;
    if (sqlite3_open_v2(uri, &db->sqlite, flags, NULL) != SQLITE_OK
        || sqlite3_busy_handler(db->sqlite, wait_and_retry, NULL) != SQLITE_OK
        || sqlite3_db_config(db->sqlite, SQLITE_DBCONFIG_DQS_DML, 0, NULL) != SQLITE_OK)
        sql_note_failure(db);
    free(uri);
    if (sql_ok(db, error))
        return db;
    db_close(db);
    return NULL;
}

static struct db *keep_if(bool ok, struct db *db)
{
    if (ok)
        return db;
    db_close(db);
    return NULL;
}

/* Looks at the main file alone, since even a read-only connection would leave files beside a
 * stranger's database. Only a refusal counts: a read without locks can fail by racing a writer. */
static bool may_be_ours(const char *path, struct error *error)
{
    struct db *db = connect_with(path, "mode=ro&immutable=1", false, error);
    if (!db)
        return false;
    int version;
    bool refused = !schema_read_version(db, schema_steps, &version, error)
                   && sqlite3_errcode(db->sqlite) != SQLITE_CORRUPT;
    db_close(db);
    return !refused;
}

static bool switch_to_wal(struct db *db, struct error *error)
{
    /* This pragma does not call the busy handler. */
    int code, attempts = 0;
    do
        code = sqlite3_exec(db->sqlite, "PRAGMA journal_mode = WAL", NULL, NULL, NULL);
    while (code == SQLITE_BUSY && wait_and_retry(NULL, attempts++));
    if (code != SQLITE_OK)
        sql_note_failure(db);
    /* The read opens the -wal file. NORMAL stays consistent, at a tenth of FULL's cost. */
    sql_script(db, "SELECT count(*) FROM sqlite_schema; PRAGMA synchronous = NORMAL;"
                   "PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 16777216;"
                   "PRAGMA secure_delete = ON");
    if (!sql_ok(db, error))
        return false;
    const char *wal = sqlite3_filename_wal(sqlite3_db_filename(db->sqlite, "main"));
    db->turn_fd = open(wal, O_RDWR | O_CLOEXEC);
    return db->turn_fd >= 0
           || fail_errno(error, "cannot open %s (the database needs a local file system)", wal);
}

static struct db *open_writer(const char *path, struct error *error)
{
    struct db *db = connect_with(path, "mode=rwc", true, error);
    int version = 0;
    bool ok = db && schema_read_version(db, schema_steps, &version, error);
    /* A new file gets its marks before it gets a WAL, so that may_be_ours always sees them. */
    if (ok && version == 0)
        ok = schema_migrate(db, schema_steps, error);
    ok = ok && switch_to_wal(db, error);
    if (ok && version > 0 && version < schema_latest(schema_steps))
        ok = schema_migrate(db, schema_steps, error);
    return keep_if(ok, db);
}

static struct db *open_stand_in(const char *path, struct error *error)
{
    struct db *db = connect_with(path, "mode=memory", false, error);
    if (db)
        db->stand_in = true;
    return keep_if(db && schema_migrate(db, schema_steps, error), db);
}

/* Reading in WAL mode creates two files. Where we may not, and no writer has, none is at work. */
static bool is_frozen(const char *path)
{
    const char *slash = strrchr(path, '/');
    char *folder = slash ? alloc_slice(path, (size_t)(slash - path) + 1) : alloc_text(".");
    char *wal = alloc_format("%s-wal", path);
    bool frozen = access(folder, W_OK) != 0 && access(wal, F_OK) != 0;
    free(folder);
    free(wal);
    return frozen;
}

static struct db *open_reader(const char *path, struct error *error)
{
    const char *query = is_frozen(path) ? "mode=ro&immutable=1" : "mode=ro";
    struct db *db = connect_with(path, query, false, error);
    int version;
    if (!db || !schema_read_version(db, schema_steps, &version, error))
        return keep_if(false, db);
    if (version == schema_latest(schema_steps))
        return db;
    db_close(db);
    if (version == 0)
        return open_stand_in(path, error);
    struct db *upgraded = open_writer(path, error);
    db = upgraded ? connect_with(path, "mode=ro", false, error) : NULL;
    db_close(upgraded);
    return db;
}

static bool check_path(const char *path, enum db_mode mode, bool *exists, struct error *error)
{
    struct stat status;
    *exists = stat(path, &status) == 0;
    if (!*path)
        return fail_usage(error, "the database's file name is empty");
    if (*exists && !S_ISREG(status.st_mode))
        return fail(error, "%s is not a sensei database: it is not a plain file", path);
    if (*exists)
        return may_be_ours(path, error);
    if (errno != ENOENT)
        return fail_errno(error, "cannot open the database %s", path);
    if (mode == DB_READ || mode == DB_WRITE)
        return fail_not_found(error,
                              "there is no database %s; 'sensei run' makes one, and --db names "
                              "another",
                              path);
    return true;
}

struct db *db_open(const char *path, enum db_mode mode, struct error *error)
{
    bool exists;
    if (!check_path(path, mode, &exists, error))
        return NULL;
    if (mode == DB_WRITE || mode == DB_WRITE_OR_CREATE)
        return open_writer(path, error);
    return exists ? open_reader(path, error) : open_stand_in(path, error);
}

static bool take_turn(struct db *db, struct error *error)
{
    for (int attempts = 0; db->turn_fd >= 0 && flock(db->turn_fd, LOCK_EX | LOCK_NB) != 0;) {
        if (errno != EWOULDBLOCK && errno != EINTR)
            return fail_errno(error, "cannot lock the database %s", db->path);
        if (!wait_and_retry(NULL, attempts++))
            return fail(error, "cannot write to the database %s: another sensei keeps it locked",
                        db->path);
    }
    return true;
}

static void end_turn(struct db *db)
{
    if (db->turn_fd >= 0)
        flock(db->turn_fd, LOCK_UN); /* cannot fail on an open descriptor */
}

void db_close(struct db *db)
{
    if (!db)
        return;
    sql_forget_statements(db);
    /* Leave all in the main file even if a reader stays, for people who copy just that. If it does
     * not work out, the WAL still has it all. */
    if (db->turn_fd >= 0 && flock(db->turn_fd, LOCK_EX | LOCK_NB) == 0)
        sqlite3_wal_checkpoint_v2(db->sqlite, NULL, SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
    sqlite3_close(db->sqlite);
    if (db->turn_fd >= 0)
        close(db->turn_fd);
    free(db->path);
    free(db);
}

const char *db_path(const struct db *db)
{
    return db->path;
}

bool db_is_stand_in(const struct db *db)
{
    return db->stand_in;
}

bool db_begin(struct db *db, struct error *error)
{
    if (db->depth == 0) {
        if (!take_turn(db, error))
            return false;
        sql_run(db, db->writes ? "BEGIN IMMEDIATE" : "BEGIN", NO_ARGS);
        if (!sql_ok(db, error)) {
            end_turn(db);
            return false;
        }
    }
    db->depth++;
    return true;
}

bool db_end(struct db *db, bool ok, struct error *error)
{
    if (--db->depth > 0)
        return sql_ok(db, error) && ok;
    if (ok)
        sql_run(db, "COMMIT", NO_ARGS);
    ok = sql_ok(db, error) && ok;
    /* If even this fails, closing the connection rolls back. */
    if (!sqlite3_get_autocommit(db->sqlite))
        sqlite3_exec(db->sqlite, "ROLLBACK", NULL, NULL, NULL);
    end_turn(db);
    return ok;
}

bool db_scrub(struct db *db, struct error *error)
{
    if (!take_turn(db, error))
        return false;
    if (sqlite3_wal_checkpoint_v2(db->sqlite, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL)
        != SQLITE_OK)
        sql_note_failure(db);
    end_turn(db);
    return sql_ok(db, error);
}

/* A lock on one byte of the -wal file, of a kind that is independent of the writers' flock. */
bool db_claim(struct db *db, int64_t tournament_id, bool *is_ours, struct error *error)
{
    struct flock claim = {.l_type = F_WRLCK, .l_start = tournament_id, .l_len = 1};
    *is_ours = fcntl(db->turn_fd, F_OFD_SETLK, &claim) == 0;
    return *is_ours || errno == EAGAIN || errno == EACCES
           || fail_errno(error, "cannot lock the database %s", db->path);
}
