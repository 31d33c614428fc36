#include "db/sqlite/held_files.h"

#include "base/files.h"
#include "base/text.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/queue.h>

struct held_file {
    LIST_ENTRY(held_file) link;
    char *path;
    struct stat status;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* guards the list */
static LIST_HEAD(, held_file) files;

struct held_file *held_file_add(const char *path, const struct stat *status)
{
    struct held_file *file = alloc_zeroed(1, sizeof *file);
    *file = (struct held_file){.path = alloc_text(path), .status = *status};
    pthread_mutex_lock(&lock);
    LIST_INSERT_HEAD(&files, file, link);
    pthread_mutex_unlock(&lock);
    return file;
}

void held_file_remove(struct held_file *file)
{
    if (!file)
        return;
    pthread_mutex_lock(&lock);
    LIST_REMOVE(file, link);
    pthread_mutex_unlock(&lock);
    free(file->path);
    free(file);
}

bool held_file_is_gone(const char *path)
{
    struct stat now;
    bool exists = stat(path, &now) == 0, is_gone = false;
    if (!exists && errno != ENOENT && errno != ENOTDIR)
        return false;
    pthread_mutex_lock(&lock);
    for (const struct held_file *file = LIST_FIRST(&files); file; file = LIST_NEXT(file, link))
        is_gone |= text_equal(file->path, path) && !(exists && file_is_same(&now, &file->status));
    pthread_mutex_unlock(&lock);
    return is_gone;
}
