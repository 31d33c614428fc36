/* Working with paths, and listing folders. Results that are not const are the caller's to free. */
#ifndef BASE_PATHS_H
#define BASE_PATHS_H

#include "base/buffer.h"

/* `path` as seen from the absolute `folder`, with each . and .. resolved and no link followed. */
char *path_from(const char *folder, const char *path) NEVER_NULL;
/* The folder part of `path`, as written; "." if it names none. */
char *path_folder(const char *path) NEVER_NULL;
/* The folder that holds an absolute path; "/" for "/". */
char *path_parent(const char *path) NEVER_NULL;
/* What follows the last slash. It points into `path`. */
const char *path_file_name(const char *path);
/* What follows a leading "./", or else all of it. It points into `path`. */
const char *path_skip_dot_slash(const char *path);
/* The file's name without its extension. */
char *path_stem(const char *path) NEVER_NULL;
/* From the name's last dot on, or "". It points into `path`. */
const char *path_extension(const char *path);
/* True if `path` is `folder` or lies under it, going by their text alone. */
bool path_is_within(const char *path, const char *folder);
/* What is left of `path` after `folder`, which must contain it; "" for the folder itself. */
const char *path_below(const char *path, const char *folder);

char *current_folder(struct error *error);
/* `part` within the folder that an XDG `variable` names, or else within ~/`usual`. */
char *path_for_user(const char *variable, const char *usual, const char *part, struct error *error);
/* Both follow links. */
bool path_is_file(const char *path);
bool path_is_folder(const char *path);
/* Adds the names in the folder, sorted, without hidden ones. An unreadable folder adds none. */
void folder_list(const char *folder, struct strings *names);
/* Adds the paths of all files under the absolute `path`, as folder_list finds them; or `path`,
 * if a file. */
void folder_list_files(const char *path, struct strings *paths);

#endif
