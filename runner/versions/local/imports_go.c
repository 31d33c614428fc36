#include "runner/versions/local/imports_go.h"

#include "base/paths.h"
#include "base/text.h"
#include "runner/versions/build/go_module.h"
#include "runner/versions/build/source_tokens.h"

#include <stdlib.h>

static void collect_package(struct collector *collector, const char *base, const char *path)
{
    char *folder = path_from(base, path);
    struct strings names = {0};
    folder_list(folder, &names);
    for (size_t i = 0; i < names.count; i++)
        if (file_language(names.items[i]) == LANGUAGE_GO
            && !text_ends_with(names.items[i], "_test.go"))
            collect_file(collector, folder, names.items[i], LANGUAGE_GO);
    strings_free(&names);
    free(folder);
}

static void collect_from_module(struct collector *collector, const char *import)
{
    if (collector->count < 2 || project_file_language(collector->files[1].place) != LANGUAGE_GO)
        return;
    struct go_module module = go_module_read(&collector->files[1].content);
    char *root = path_parent(collector->files[1].place);
    char *path = path_is_within(import, module.name)
                     ? alloc_format("./%s", path_below(import, module.name))
                     : alloc_format("vendor/%s", import);
    collect_file(collector, root, GO_VENDOR_LIST, LANGUAGE_OTHER);
    collect_package(collector, root, path);
    free(path);
    free(root);
    free(module.name);
}

/* Imports come before the first function. */
void go_follow(struct collector *collector, const char *folder, const struct strings *tokens)
{
    bool is_importing = false;
    for (char *const *at = tokens->items; *at && !text_equal(*at, "func"); at++) {
        const char *import = is_importing ? token_quoted(*at) : NULL;
        if (import && *import == '.')
            collect_package(collector, folder, import);
        else if (import)
            collect_from_module(collector, import);
        else if (text_equal(*at, "import"))
            is_importing = true;
        else if (text_equal(*at, "var") || text_equal(*at, "const") || text_equal(*at, "type"))
            break;
    }
}
