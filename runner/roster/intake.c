#include "intake.h"

#include "builds.h"
#include "files.h"
#include "paths.h"

bool intake_file(struct intake *intake, const char *path, struct error *error)
{
    struct build *build = intake->build;
    struct buffer content = {0};
    if (!file_read(path, (size_t)BUILD_MOST_MIB << 20, &content, error)) {
        buffer_free(&content);
        error->kind = ERROR_USAGE;
        return false;
    }
    intake->name = path_stem(path);
    *build = (struct build){.is_plugin = true, .recipe = cJSON_CreateObject()};
    build_add_file(build, path_file_name(path), &content)->executable = true;
    json_set_text(build->recipe, "plugin", path_file_name(path));
    build_identify(build, path_file_name(path));
    return true;
}

bool intake_command(struct intake *intake, const char *text, struct error *error)
{
    (void)intake, (void)text;
    return fail_usage(error, "only plugins can play so far");
}
