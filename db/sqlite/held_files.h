/* The main files that this process's writing connections have open. For db/ only. Any thread may
 * call these. */
#ifndef DB_SQLITE_HELD_FILES_H
#define DB_SQLITE_HELD_FILES_H

#include "base/alloc.h"

#include <sys/stat.h>

struct held_file;

struct held_file *held_file_add(const char *path, const struct stat *status) NEVER_NULL;
/* Accepts NULL. */
void held_file_remove(struct held_file *file);
/* Whether one was opened by this path, and is no longer the file that it names. */
bool held_file_is_gone(const char *path);

#endif
