#include "db/sqlite/db.h"

#include "base/compression.h"
#include "base/monotonic.h"
#include "db/sqlite/connection.h"
#include "db/sqlite/db_files.h"
#include "db/sqlite/game_set.h"
#include "db/sqlite/held_files.h"
#include "db/sqlite/migration.h"
#include "db/sqlite/rescue.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { STEPS_BETWEEN_ASKING = 10000, MOST_IMAGE_BYTES = 64 << 20 };

#define RESCUE_WAIT_NS (3 * NS_PER_S)
#define RESCUE_RETRY_NS (5 * NS_PER_MS)

static struct db *keep_if(bool ok, struct db *db)
{
    if (ok)
        return db;
    db_close(db);
    return NULL;
}

/* SQLite would count its memory under one lock for all threads. If it has started already, this
 * fails, and it goes on counting. */
static void configure_sqlite(void)
{
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
}

/* `query` has the options of the file's URI. If it is NULL, the database is a temporary one, and
 * `path` only names it in messages. */
static struct db *connect_with(const char *path, const char *query, bool writes,
                               struct error *error)
{
    static pthread_once_t configured = PTHREAD_ONCE_INIT;
    pthread_once(&configured, configure_sqlite);
    char *uri = query ? db_file_uri(path, query) : alloc_text("");
    struct db *db = alloc_zeroed(1, sizeof *db);
    *db = (struct db){.path = alloc_text(path), .writes = writes, .lock_fd = -1, .main_fd = -1};
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX;
    if (sqlite3_open_v2(uri, &db->sqlite, flags, NULL) != SQLITE_OK
        || sqlite3_busy_handler(db->sqlite, db_wait_and_retry, db) != SQLITE_OK
        || sqlite3_db_config(db->sqlite, SQLITE_DBCONFIG_DQS_DML, 0, NULL) != SQLITE_OK
        || game_set_add_function(db) != SQLITE_OK)
        sql_note_failure(db);
    free(uri);
    return keep_if(sql_ok(db, error), db);
}

/* Reads the main file alone, since even a read-only connection would leave files beside another
 * program's database. Damage counts only in an idle file: a read without locks can race a writer,
 * and the WAL may hold what the main file lacks. */
static bool may_be_ours(const char *path, const struct stat *status, struct error *error)
{
    struct db *db = connect_with(path, "mode=ro&immutable=1", false, error);
    if (!db)
        return false;
    int version;
    bool ok = schema_read_version(db, schema_steps, &version, error);
    bool damaged = !ok && sqlite3_errcode(db->sqlite) == SQLITE_CORRUPT;
    /* SQLite itself notices only whole pages that are missing. */
    if (ok
        && sql_integer(db, "SELECT ?1 % page_size FROM pragma_page_size",
                       ARGS(sql_int(status->st_size)))) {
        ok = fail(error, "cannot read the database %s: %s", path, SQL_DAMAGED);
        damaged = true;
    }
    db_close(db);
    return ok || (damaged && !db_file_is_idle(path, status));
}

static bool switch_to_wal(struct db *db, struct error *error)
{
    /* This pragma does not call the busy handler. */
    int code, attempts = 0;
    do
        code = sqlite3_exec(db->sqlite, "PRAGMA journal_mode = WAL", NULL, NULL, NULL);
    while (code == SQLITE_BUSY && db_wait_and_retry(db, attempts++));
    if (code != SQLITE_OK)
        sql_note_failure(db);
    /* The read opens the -wal file. NORMAL stays consistent, at a tenth of FULL's cost. */
    sql_script(db, "SELECT count(*) FROM sqlite_schema; PRAGMA synchronous = NORMAL;"
                   "PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 16777216;"
                   "PRAGMA secure_delete = ON");
    if (!sql_ok(db, error))
        return false;
    const char *wal = sqlite3_filename_wal(sqlite3_db_filename(db->sqlite, "main"));
    if (!file_watch_start(db, error))
        return false;
    db->held_file = held_file_add(db->path, &db->watch.parts[DB_FILE_MAIN]);
    db->lock_fd = open(wal, O_RDWR | O_CLOEXEC);
    return db->lock_fd >= 0
           || fail_errno(error, "cannot open %s (the database needs a local file system)", wal);
}

static struct db *open_writer(const char *path, struct error *error)
{
    db_file_remove_orphan(path);
    struct db *db = connect_with(path, "mode=rwc", true, error);
    int version = 0;
    bool ok = db && schema_read_version(db, schema_steps, &version, error);
    /* A new file gets its application id before its WAL, so that may_be_ours always sees the id. */
    if (ok && version == 0)
        ok = schema_migrate(db, schema_steps, error);
    ok = ok && switch_to_wal(db, error);
    if (ok && version > 0 && version < schema_latest(schema_steps))
        ok = schema_migrate(db, schema_steps, error);
    return keep_if(ok, db);
}

static struct db *open_placeholder(const char *path, struct error *error)
{
    struct db *db = connect_with(path, "mode=memory", false, error);
    if (db)
        db->is_placeholder = true;
    return keep_if(db && schema_migrate(db, schema_steps, error), db);
}

static bool read_image(struct db *db, const struct buffer *image, struct error *error)
{
    struct buffer plain = {0};
    bool ok = unpack(image, MOST_IMAGE_BYTES, &plain, error);
    if (ok) {
        sqlite3_int64 length = (sqlite3_int64)plain.length;
        void *bytes = alloc_checked(sqlite3_malloc64(plain.length + 1));
        memcpy(bytes, buffer_text(&plain), plain.length);
        if (sqlite3_deserialize(db->sqlite, "main", bytes, length, length,
                                SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_RESIZEABLE)
            != SQLITE_OK)
            sql_note_failure(db);
    }
    buffer_free(&plain);
    return ok && sql_ok(db, error);
}

struct db *db_open_image(const struct buffer *image, struct error *error)
{
    struct db *db = connect_with("in memory", "mode=memory", false, error);
    if (db)
        sql_script(db, "PRAGMA page_size = 1024"); /* most of its tables stay empty */
    return keep_if(db && (!image || read_image(db, image, error))
                       && schema_migrate(db, schema_steps, error),
                   db);
}

void db_write_image(struct db *db, struct buffer *out)
{
    sqlite3_int64 length;
    char *bytes = alloc_checked(sqlite3_serialize(db->sqlite, "main", &length, 0));
    pack(&(struct buffer){.bytes = bytes, .length = (size_t)length}, PACK_LOG, out);
    sqlite3_free(bytes);
}

/* SQLite keeps an unnamed database in an unlinked temporary file, so even a kill leaves nothing. */
static struct db *open_migrated_copy(struct db *original, const struct embedded *steps,
                                     struct error *error)
{
    struct db *copy = connect_with(original->path, NULL, false, error);
    if (!copy)
        return NULL;
    sqlite3_backup *backup = sqlite3_backup_init(copy->sqlite, "main", original->sqlite, "main");
    bool copied = backup && sqlite3_backup_step(backup, -1) == SQLITE_DONE;
    if (sqlite3_backup_finish(backup) != SQLITE_OK || !copied)
        sql_note_failure(copy);
    bool ok = db_check_unchanged(original, error) && sql_ok(copy, error)
              && schema_migrate(copy, steps, error);
    return keep_if(ok || fail_within(error, "cannot bring a temporary copy up to date"), copy);
}

static struct db *open_reader(const char *path, struct error *error)
{
    /* A process killed while creating the file leaves a journal that only a writer can roll back.
     */
    struct error ignored;
    if (db_file_sidecar_bytes(path, "-journal") > 0)
        db_close(open_writer(path, &ignored));
    const char *query = db_file_is_immutable(path) ? "mode=ro&immutable=1" : "mode=ro";
    struct db *db = connect_with(path, query, false, error);
    int version;
    if (!db || !schema_read_version(db, schema_steps, &version, error))
        return keep_if(false, db);
    if (version == schema_latest(schema_steps))
        return db;
    if (version > 0 && !db_file_is_writable(path)) {
        struct db *copy = open_migrated_copy(db, schema_steps, error);
        db_close(db);
        return copy;
    }
    db_close(db);
    if (version == 0)
        return open_placeholder(path, error);
    struct db *upgraded = open_writer(path, error);
    db = upgraded ? connect_with(path, "mode=ro", false, error) : NULL;
    db_close(upgraded);
    return db;
}

/* A file without a WAL is read without locks; db_check_unchanged then detects a writer. */
struct db *db_open_as_is(const char *path, const struct stat *status, const struct embedded *steps,
                         struct error *error)
{
    bool unlocked = db_file_sidecar_bytes(path, "-wal") < 0;
    struct db *db = connect_with(path, unlocked ? "mode=ro&immutable=1" : "mode=ro", false, error);
    int version;
    if (!db || !schema_read_version(db, steps, &version, error))
        return keep_if(false, db);
    db->unlocked = unlocked;
    db->as_opened = *status;
    if (version == 0)
        return keep_if(fail(error, "%s is not a sensei database: it is empty", path), db);
    if (version == schema_latest(steps))
        return db;
    struct db *copy = open_migrated_copy(db, steps, error);
    db_close(db);
    return copy;
}

static bool check_path(const char *path, enum db_mode mode, struct stat *status, bool *exists,
                       struct error *error)
{
    *exists = stat(path, status) == 0;
    if (!*path)
        return fail_usage(error, "the database's file name is empty");
    if (*exists && !S_ISREG(status->st_mode))
        return fail(error, "%s is not a sensei database: it is not a plain file", path);
    if (*exists)
        return may_be_ours(path, status, error);
    if (errno != ENOENT || mode == DB_READ_AS_IS)
        return fail_errno(error, "cannot open the database %s", path);
    if (mode == DB_READ || mode == DB_WRITE)
        return fail_not_found(error,
                              "there is no database %s; 'sensei run' makes one, and --db names "
                              "another",
                              path);
    /* SQLite would try again read-only, and then blame the file for not being there. */
    return mode != DB_WRITE_OR_CREATE || db_file_folder_is_writable(path)
           || fail_errno(error, "cannot create the database %s", path);
}

/* db_current_path, once a writer has rescued a database that was lost just now. Before that, a file
 * that has taken its name would be opened with its -wal and -shm files, and reset the latter. */
static const char *await_current_path(const char *path, struct error *error)
{
    int64_t deadline_ns = monotonic_ns() + RESCUE_WAIT_NS;
    while ((path = db_current_path(path, error)) && held_file_is_gone(path)) {
        if (monotonic_ns() >= deadline_ns) {
            error_set(error, ERROR_FAILED,
                      "cannot open the database %s: it has just been removed or replaced", path);
            return NULL;
        }
        sleep_ns(RESCUE_RETRY_NS);
    }
    return path;
}

struct db *db_open(const char *path, enum db_mode mode, struct error *error)
{
    bool exists;
    struct stat status;
    path = await_current_path(path, error);
    if (!path || !check_path(path, mode, &status, &exists, error))
        return NULL;
    if (mode == DB_READ_AS_IS)
        return db_open_as_is(path, &status, schema_steps, error);
    if (mode == DB_WRITE || mode == DB_WRITE_OR_CREATE)
        return open_writer(path, error);
    return exists ? open_reader(path, error) : open_placeholder(path, error);
}

bool db_reopen(struct db *db, struct error *error)
{
    struct db *other = db_open(db->path, DB_WRITE, error);
    bool is_ours;
    if (!other || (db->is_durable && !db_make_durable(other, error))
        || (db->claimed_id != 0 && !db_claim(other, db->claimed_id, &is_ours, error))) {
        db_close(other);
        db->is_obstructed = true;
        return false;
    }
    struct db lost = *db;
    *db = *other;
    *other = lost;
    db->former = other;
    db->lock_listener = lost.lock_listener;
    /* Both were set for the other address. */
    if (game_set_add_function(db) != SQLITE_OK
        || sqlite3_busy_handler(db->sqlite, db_wait_and_retry, db) != SQLITE_OK)
        sql_note_failure(db);
    return sql_ok(db, error);
}

static void release(struct db *db)
{
    for (size_t i = 0; i < db->statement_count; i++)
        sqlite3_finalize(db->statements[i]);
    free(db->statements);
    /* Checkpoint even if a reader stays, for people who copy just the main file. If this fails, the
     * WAL still has the data. */
    if (db->lock_fd >= 0 && db->watch.change == FILES_IN_PLACE
        && flock(db->lock_fd, LOCK_EX | LOCK_NB) == 0)
        sqlite3_wal_checkpoint_v2(db->sqlite, NULL, SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
    sqlite3_close(db->sqlite);
    if (db->lock_fd >= 0)
        close(db->lock_fd);
    held_file_remove(db->held_file);
    free(db->path);
    free(db);
}

static int ask_whether_unwanted(void *connection)
{
    const struct db *db = connection;
    return db->is_unwanted(db->unwanted_context);
}

void db_stop_when(struct db *db, bool (*is_unwanted)(void *context), void *context)
{
    db->is_unwanted = is_unwanted;
    db->unwanted_context = context;
    sqlite3_progress_handler(db->sqlite, STEPS_BETWEEN_ASKING,
                             is_unwanted ? ask_whether_unwanted : NULL, db);
}

void db_close(struct db *db)
{
    if (db)
        db_look_for_loss(db);
    for (struct db *former; db; db = former) {
        former = db->former;
        release(db);
    }
}

void db_make_public(struct db *db, const char *hidden_cause)
{
    db->hidden_cause = hidden_cause;
}

void db_show_player(struct db *db, int64_t tournament_id, size_t player)
{
    db->viewer.tournament_id = tournament_id;
    db->viewer.player = player;
}

const char *db_path(const struct db *db)
{
    return db->path;
}

bool db_is_placeholder(const struct db *db)
{
    return db->is_placeholder;
}

bool db_check_unchanged(const struct db *db, struct error *error)
{
    return !db->unlocked || db_file_is_unchanged(db->path, &db->as_opened)
           || fail(error, "%s changed while it was being read; try again", db->path);
}

bool db_make_durable(struct db *db, struct error *error)
{
    db->is_durable = true;
    sql_script(db, "PRAGMA synchronous = FULL");
    return sql_ok(db, error);
}
