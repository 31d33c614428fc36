#include "sdk_stamp.h"

#include "files.h"
#include "home.h"
#include "paths.h"

#include <stdlib.h>

static bool add_bytes(struct buffer *bytes, const char *path, struct error *error)
{
    if (!path_is_folder(path))
        return file_read(path, (size_t)BUILD_MOST_MIB << 20, bytes, error);
    struct strings names = {0};
    folder_list(path, &names);
    bool ok = true;
    for (size_t i = 0; ok && i < names.count; i++) {
        char *inner = path_from(path, names.items[i]);
        ok = add_bytes(bytes, inner, error);
        free(inner);
    }
    strings_free(&names);
    return ok;
}

bool sdk_stamp_build(struct build *build, struct error *error)
{
    static const char *const parts[] = {"lib/libsensei.a", "include/sensei"};
    struct buffer bytes = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT(parts); i++) {
        char *path = home_path(parts[i], error);
        ok = path && add_bytes(&bytes, path, error);
        free(path);
    }
    if (ok)
        json_set_text(build->recipe, "sdk", hash_of(&bytes).hex);
    buffer_free(&bytes);
    return ok;
}
