#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_CHUNK_BYTES = 64 * 1024, OPEN_FOLDERS = 16, LEAST_ENTRY_BYTES = 4096 };
/* Not the most that is allowed, since libwebsockets sizes its tables by the limit. */
enum { WANTED_OPEN_FILES = 32768 };

bool file_is_same(const struct stat *one, const struct stat *other)
{
    return one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

static bool read_to_end(int fd, const char *path, size_t limit_bytes, struct buffer *out,
                        struct error *error)
{
    for (size_t start = out->length; out->length - start <= limit_bytes;) {
        ssize_t got = read(fd, buffer_reserve(out, READ_CHUNK_BYTES), READ_CHUNK_BYTES);
        if (got == 0)
            return true;
        if (got > 0)
            buffer_set_length(out, out->length + (size_t)got);
        else if (errno != EINTR)
            return fail_errno(error, "cannot read %s", path);
    }
    return fail(error, "%s is larger than the limit of %zu KiB", path, limit_bytes / 1024);
}

bool file_read(const char *path, size_t limit_bytes, struct buffer *out, struct error *error)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return fail_errno(error, "cannot read %s", path);
    bool ok = read_to_end(fd, path, limit_bytes, out, error);
    close(fd);
    return ok;
}

void file_peek(const char *path, char *start, size_t capacity)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return;
    if (read(fd, start, capacity - 1) < 0)
        *start = '\0';
    close(fd);
}

static bool create_parents(const char *path, struct error *error)
{
    bool ok = true;
    for (const char *slash = strchr(path, '/'); ok && slash; slash = strchr(slash + 1, '/')) {
        char *parent = alloc_slice(path, (size_t)(slash - path));
        if (*parent && mkdir(parent, 0777) != 0 && errno != EEXIST)
            ok = fail_errno(error, "cannot create the folder %s", parent);
        free(parent);
    }
    return ok;
}

bool fd_write_all(int fd, const void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t written = write(fd, (const char *)bytes + done, length - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            return false;
    }
    return true;
}

void fd_close(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

bool file_create(const char *path, const void *bytes, size_t length, mode_t mode,
                 struct error *error)
{
    if (!create_parents(path, error))
        return false;
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (fd < 0)
        return fail_errno(error, "cannot create %s", path);
    bool ok = fd_write_all(fd, bytes, length) || fail_errno(error, "cannot write %s", path);
    if (close(fd) != 0 && ok)
        ok = fail_errno(error, "cannot write %s", path);
    if (!ok)
        unlink(path);
    return ok;
}

bool folder_create(const char *path, struct error *error)
{
    char *inside = alloc_format("%s/", path);
    bool ok = create_parents(inside, error);
    free(inside);
    return ok;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

bool folder_remove(const char *path, struct error *error)
{
    return nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0
           || fail_errno(error, "cannot remove %s", path);
}

bool folder_fits(const char *path, size_t limit_bytes)
{
    FTS *tree = fts_open((char *[]){(char *)path, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    if (!tree)
        return false;
    size_t bytes = 0;
    bool fits = true;
    for (const FTSENT *entry; fits && (errno = 0, entry = fts_read(tree));) {
        if (entry->fts_info == FTS_NS || entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR)
            fits = entry->fts_errno == ENOENT || entry->fts_errno == ENOTDIR;
        else if (entry->fts_info != FTS_DP)
            bytes += (size_t)MAX(entry->fts_statp->st_size, LEAST_ENTRY_BYTES);
        fits = fits && bytes <= limit_bytes;
    }
    fits = fits && errno == 0;
    return fts_close(tree) == 0 && fits;
}

void files_set_open_limit(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return;
    limit.rlim_cur = MIN(limit.rlim_max, (rlim_t)WANTED_OPEN_FILES);
    setrlimit(RLIMIT_NOFILE, &limit); /* if it stays too low, opening a file will say so */
}
