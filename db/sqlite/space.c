/* Only VACUUM shortens the file, and it needs room for copies of all that stays. So the free pages
 * are first turned into holes, which needs no room at all. SQLite never reads such a page. */
#include "db/sqlite/space.h"

#include "base/files.h"
#include "db/sqlite/connection.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { RESERVE_BYTES = 256 * 1024 };
/* VACUUM writes a temporary file, the WAL, and then into the main file's holes. Its cost follows
 * what stays, so it waits until a tenth of the pages are free. */
enum { VACUUM_COPIES = 3, VACUUM_AT_ONE_IN = 10 };
/* From sqlite.org/fileformat.html. A trunk page of the free list holds big-endian words: the next
 * trunk, the number of its leaves, and the leaves. */
enum { FIRST_TRUNK_AT = 32, NEXT_TRUNK = 0, LEAF_COUNT = 1, FIRST_LEAF = 2 };

struct page_counts {
    int64_t page_bytes, all, free;
};

int64_t db_free_bytes(const struct db *db)
{
    struct statvfs disk;
    if (fstatvfs(db->lock_fd, &disk) != 0 || disk.f_blocks == 0)
        return INT64_MAX;
    return (int64_t)((geteuid() == 0 ? disk.f_bfree : disk.f_bavail) * disk.f_frsize);
}

int64_t db_log_bytes(const struct db *db)
{
    return db_file_sidecar_bytes(db->path, "-wal");
}

bool db_check_room(struct db *db, struct error *error)
{
    /* A WAL can be emptied only while the main file has room to take it in. */
    if (db_free_bytes(db) - db_log_bytes(db) / 2 < 2 * RESERVE_BYTES)
        db_try_to_scrub(db);
    return db_free_bytes(db) >= RESERVE_BYTES
           || fail(error, "cannot write to the database %s: the disk is full", db->path);
}

int64_t db_disk_bytes(const struct db *db)
{
    int64_t bytes = 0;
    struct stat status;
    for (int part = 0; part < DB_FILE_PARTS; part++)
        if (db_file_stat_part(db->path, part, &status))
            bytes += status.st_blocks * S_BLKSIZE;
    return bytes;
}

static struct page_counts count_pages(struct db *db)
{
    return (struct page_counts){sql_integer(db, "PRAGMA page_size", NO_ARGS),
                                sql_integer(db, "PRAGMA page_count", NO_ARGS),
                                sql_integer(db, "PRAGMA freelist_count", NO_ARGS)};
}

int64_t db_used_bytes(struct db *db)
{
    struct page_counts pages = count_pages(db);
    return (pages.all - pages.free) * pages.page_bytes;
}

/* Sets `is_leaf[n]` for each free page n but the trunks. False if the list does not add up. */
static bool find_free_leaves(int fd, const struct page_counts *pages, bool *is_leaf)
{
    size_t page_bytes = (size_t)pages->page_bytes;
    uint32_t *words = alloc_zeroed(1, page_bytes);
    int64_t found = 0;
    bool ok = pread(fd, words, sizeof *words, FIRST_TRUNK_AT) == sizeof *words;
    for (int64_t trunk; ok && (trunk = ntohl(words[NEXT_TRUNK])) != 0;) {
        ok = pread(fd, words, page_bytes, (trunk - 1) * pages->page_bytes) == pages->page_bytes;
        int64_t count = ntohl(words[LEAF_COUNT]);
        found += 1 + count;
        ok = ok && found <= pages->free && (size_t)count + FIRST_LEAF <= page_bytes / sizeof *words;
        for (int64_t i = 0; ok && i < count; i++) {
            int64_t leaf = ntohl(words[FIRST_LEAF + i]);
            ok = leaf > 1 && leaf <= pages->all && !is_leaf[leaf];
            if (ok)
                is_leaf[leaf] = true;
        }
    }
    free(words);
    return ok && found == pages->free;
}

static void punch_free_pages(int fd, const struct page_counts *pages)
{
    bool *is_leaf = alloc_zeroed((size_t)pages->all + 2, sizeof *is_leaf);
    bool ok = find_free_leaves(fd, pages, is_leaf);
    int64_t first = WATCHED_BYTES / pages->page_bytes + 1;
    for (int64_t end; ok && first <= pages->all; first = end + 1) {
        for (end = first; is_leaf[end];)
            end++;
        ok = end == first
             || fallocate(fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE,
                          (first - 1) * pages->page_bytes, (end - first) * pages->page_bytes)
                    == 0;
    }
    free(is_leaf);
}

/* With an empty WAL and the write lock, the main file is the whole database, and is what every
 * reader sees. */
bool db_make_holes(struct db *db)
{
    struct error ignored;
    db_try_to_scrub(db);
    if (!db_begin(db, &ignored))
        return false;
    struct page_counts pages = count_pages(db);
    if (db->main_fd < 0)
        db->main_fd = open(db->path, O_RDWR | O_CLOEXEC);
    struct stat status;
    bool is_whole = sql_ok(db, &ignored) && db_log_bytes(db) == 0
                    && fstat(db->main_fd, &status) == 0
                    && file_is_same(&status, &db->watch.parts[DB_FILE_MAIN]);
    if (is_whole)
        punch_free_pages(db->main_fd, &pages);
    return db_end(db, true, &ignored) && is_whole;
}

void db_release_space(struct db *db)
{
    db_make_holes(db);
    struct error ignored;
    struct page_counts pages = count_pages(db);
    int64_t used_bytes = db_used_bytes(db);
    if (sql_ok(db, &ignored) && pages.free * VACUUM_AT_ONE_IN >= pages.all
        && db_free_bytes(db) > VACUUM_COPIES * used_bytes + RESERVE_BYTES)
        db_vacuum(db, &ignored);
    db_try_to_scrub(db);
}
