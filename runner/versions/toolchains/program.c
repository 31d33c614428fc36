#include "runner/versions/toolchains/program.h"

#include "base/text.h"
#include "runner/versions/build/entry_point.h"
#include "runner/versions/toolchains/compile.h"
#include "runner/versions/toolchains/interpreter.h"
#include "runner/versions/toolchains/node_prelude.h"

#include <string.h>

static bool describe_script(struct build *build, const char *path, struct error *error)
{
    struct strings *command = &build->recipe.command;
    text_split(file_kind_of(path)->runner, ' ', command);
    strings_adopt(command, alloc_format(FILES_PLACEHOLDER "/%s", path));
    if (!(build->recipe.interpreter = interpreter_find(command->items[0], error)))
        return false;
    node_prelude_add(build);
    build_identify(build, NULL);
    return true;
}

static bool compile(struct build *build, const char *path, const struct tool_limits *limits,
                    struct buffer *messages, struct error *error)
{
    struct compilation compilation = {.language = file_language(path),
                                      .main_file = path,
                                      .uses_sdk = file_is_c_or_cpp(path),
                                      .limits = {COMPILER_SANDBOXED, *limits}};
    const struct build_file *file = build_find_file(build, path);
    const char *text = buffer_text(&file->content);
    build->is_plugin = compilation.uses_sdk
                       && (strstr(text, "SENSEI_BOT") || strstr(text, "sensei/"))
                       && sdk_sources_make_plugin(file, 1);
    compile_identify(build, &compilation);
    if (compile_run(build, &compilation, messages, error))
        return compile_finish(build, &compilation, error);
    return messages->length > 0 ? fail_within(error, "it does not compile") : false;
}

bool program_build(struct build *build, const char *main_file, const struct tool_limits *limits,
                   struct buffer *messages, struct error *error)
{
    const struct file_kind *kind = file_kind_of(main_file);
    if (kind)
        return kind->runner ? describe_script(build, main_file, error)
                            : compile(build, main_file, limits, messages, error);
    build->is_plugin = true;
    build->recipe.plugin = alloc_text(main_file);
    build_identify(build, main_file);
    return true;
}
