#include "base/paths.h"

#include "base/text.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

char *path_folder(const char *path)
{
    size_t length = (size_t)(path_file_name(path) - path);
    return length > 0 ? alloc_slice(path, length) : alloc_text(".");
}

const char *path_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_skip_dot_slash(const char *path)
{
    return text_starts_with(path, "./") ? path + strlen("./") : path;
}

bool path_is_within(const char *path, const char *folder)
{
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

static void add_steps(struct buffer *out, const char *path)
{
    for (size_t length; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        if (length == 2 && strncmp(path, "..", 2) == 0) {
            if (out->length > 0)
                buffer_set_length(out, (size_t)(path_file_name(out->bytes) - 1 - out->bytes));
        } else if (length > 1 || (length == 1 && *path != '.')) {
            buffer_printf(out, "/%.*s", (int)length, path);
        }
    }
}

char *path_from(const char *folder, const char *path)
{
    struct buffer out = {0};
    if (*path != '/')
        add_steps(&out, folder);
    add_steps(&out, path);
    if (out.length == 0)
        buffer_add_byte(&out, '/');
    return buffer_take(&out);
}

char *path_parent(const char *path)
{
    return path_from(path, "..");
}

const char *path_extension(const char *path)
{
    const char *name = path_file_name(path), *dot = strrchr(name, '.');
    return dot && dot > name ? dot : name + strlen(name);
}

char *path_stem(const char *path)
{
    const char *name = path_file_name(path);
    return alloc_slice(name, (size_t)(path_extension(path) - name));
}

const char *path_below(const char *path, const char *folder)
{
    const char *rest = path + strlen(folder);
    return rest + (*rest == '/');
}

char *current_folder(struct error *error)
{
    char *folder = getcwd(NULL, 0);
    if (!folder)
        error_set_errno(error, "cannot find the current folder");
    return folder;
}

char *path_for_user(const char *variable, const char *usual, const char *part, struct error *error)
{
    const char *folder = getenv(variable), *home = getenv("HOME");
    if (folder && *folder == '/')
        return alloc_format("%s/%s", folder, part);
    if (home && *home == '/')
        return alloc_format("%s/%s/%s", home, usual, part);
    error_set(error, ERROR_FAILED, "neither $%s nor $HOME names a folder", variable);
    return NULL;
}

bool path_is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

void folder_list(const char *folder, struct strings *names)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        if (entries[i]->d_name[0] != '.')
            strings_add(names, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
}

void folder_list_files(const char *path, struct strings *paths)
{
    if (path_is_file(path))
        strings_add(paths, path);
    struct strings names = {0};
    folder_list(path, &names);
    for (size_t i = 0; i < names.count; i++) {
        char *inner = path_from(path, names.items[i]);
        folder_list_files(inner, paths);
        free(inner);
    }
    strings_free(&names);
}
