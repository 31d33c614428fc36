#include "base/temp_folder.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* Earlier releases use this name too, so what they leave behind is removed as well. */
#define PREFIX "sensei-shelf-"
#define TEMPLATE PREFIX "XXXXXX"

enum { MOST_ATTEMPTS = 8 };

/* Locks a folder and returns its descriptor; or -1 if it is another user's, in use, or removed. */
static int lock_folder(const char *path)
{
    int fd = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (fd < 0)
        return -1;
    struct stat status;
    if (flock(fd, LOCK_EX | LOCK_NB) == 0 && fstat(fd, &status) == 0 && status.st_uid == geteuid()
        && access(path, F_OK) == 0)
        return fd;
    close(fd);
    return -1;
}

static void remove_abandoned(const char *parent)
{
    DIR *listing = opendir(parent);
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (!text_starts_with(entry->d_name, PREFIX) || strlen(entry->d_name) != strlen(TEMPLATE))
            continue;
        struct temp_folder left = {.path = alloc_format("%s/%s", parent, entry->d_name)};
        left.lock_fd = lock_folder(left.path);
        if (left.lock_fd >= 0)
            temp_folder_remove(&left);
        free(left.path);
    }
    closedir(listing);
}

/* Another run may remove the folder as abandoned before it is locked; then we make a new one. */
static bool create_in(struct temp_folder *folder, const char *parent, struct error *error)
{
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        char *path = alloc_format("%s/" TEMPLATE, parent);
        int fd = mkdtemp(path) ? lock_folder(path) : -1;
        if (fd >= 0) {
            *folder = (struct temp_folder){path, fd};
            return true;
        }
        error_set_errno(error, "cannot create and lock a folder in %s", parent);
        rmdir(path); /* if it is there at all */
        free(path);
    }
    return false;
}

static bool allows_programs(const char *parent, struct error *error)
{
    struct statvfs mount;
    if (statvfs(parent, &mount) != 0)
        return fail_errno(error, "cannot examine %s", parent);
    return !(mount.f_flag & ST_NOEXEC)
           || fail(error, "no program can run from %s, since it is mounted noexec", parent);
}

const char *temp_folder_parent(void)
{
    const char *given = getenv("TMPDIR");
    return given && *given ? given : "/tmp";
}

bool temp_folder_create(struct temp_folder *folder, struct error *error)
{
    *folder = (struct temp_folder){0};
    const char *given = temp_folder_parent();
    char *parent = realpath(given, NULL);
    bool ok = parent ? allows_programs(parent, error) : fail_errno(error, "cannot use %s", given);
    if (ok)
        remove_abandoned(parent);
    ok = ok && create_in(folder, parent, error);
    free(parent);
    return ok || fail_within(error, "set TMPDIR to another folder for the bots' private copies");
}

bool temp_folder_restore(struct temp_folder *folder, struct error *error)
{
    struct stat ours, found;
    if (fstat(folder->lock_fd, &ours) == 0 && lstat(folder->path, &found) == 0
        && file_is_same(&ours, &found))
        return true;
    /* Its name is known by now, so a folder that someone else has put there will not do. */
    char *parent = path_parent(folder->path);
    bool ok = folder_create(parent, error);
    free(parent);
    int fd = ok && mkdir(folder->path, S_IRWXU) == 0 ? lock_folder(folder->path) : -1;
    if (fd < 0)
        return ok && fail_errno(error, "%s was removed, and cannot be made again", folder->path);
    close(folder->lock_fd);
    folder->lock_fd = fd;
    return true;
}

void temp_folder_remove(struct temp_folder *folder)
{
    if (!folder->path)
        return;
    struct error ignored; /* the next run tries again */
    folder_remove(folder->path, &ignored);
    close(folder->lock_fd);
    free(folder->path);
    *folder = (struct temp_folder){0};
}
