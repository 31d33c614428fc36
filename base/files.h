/* Reading, creating and removing whole files and folders. */
#ifndef BASE_FILES_H
#define BASE_FILES_H

#include "base/buffer.h"

#include <sys/stat.h>
#include <sys/types.h>

bool file_is_same(const struct stat *one, const struct stat *other);
/* Adds the file's bytes to `out`. A file longer than `limit_bytes` is refused. */
bool file_read(const char *path, size_t limit_bytes, struct buffer *out, struct error *error);
/* Reads the file's first bytes into `start`, which must be zeroed. Its last byte stays a NUL. */
void file_peek(const char *path, char *start, size_t capacity);
/* Creates the file, and the folders above it. An existing file is refused. */
bool file_create(const char *path, const void *bytes, size_t length, mode_t mode,
                 struct error *error);
/* Sets errno if it fails. */
bool fd_write_all(int fd, const void *bytes, size_t length);
/* Closes it unless it is -1, and sets it to -1. */
void fd_close(int *fd);
/* Creates the folder and those above it, unless it exists. */
bool folder_create(const char *path, struct error *error);
/* Removes the folder and all in it, following no link. */
bool folder_remove(const char *path, struct error *error);
/* Whether all that is in the folder takes no more than that, with each entry taking at least 4 KiB.
 * False also if a part cannot be measured. It follows no link, and the folder may be changing. */
bool folder_fits(const char *path, size_t limit_bytes);

/* Lets this process have enough files open for any command, as far as the system allows. */
void files_set_open_limit(void);

#endif
