#include "runner/versions/toolchains/compile.h"

#include "base/files.h"
#include "base/install_dir.h"
#include "base/paths.h"
#include "base/temp_folder.h"
#include "runner/versions/build/program_sources.h"
#include "runner/versions/build/source_tokens.h"
#include "runner/versions/toolchains/toolchain.h"

#include <ctype.h>
#include <stdlib.h>
#include <unistd.h>

static const struct toolchain *const toolchains[LANGUAGE_COUNT] = {
    [LANGUAGE_C] = &c_toolchain,           [LANGUAGE_CPP] = &c_toolchain,
    [LANGUAGE_JAVA] = &java_toolchain,     [LANGUAGE_RUST] = &rust_toolchain,
    [LANGUAGE_GO] = &go_toolchain,         [LANGUAGE_CSHARP] = &csharp_toolchain,
    [LANGUAGE_KOTLIN] = &kotlin_toolchain, [LANGUAGE_TYPESCRIPT] = &typescript_toolchain,
};

void compile_identify(struct build *build, const struct compilation *compilation)
{
    struct strings *asked = &build->recipe.compile;
    char *name = alloc_text(languages[compilation->language].name);
    for (char *at = name; *at; at++)
        *at = (char)tolower(*at);
    strings_adopt(asked, name);
    strings_add_all(asked, &compilation->compiler);
    strings_add_all(asked, &compilation->flags);
    /* TypeScript's output is found by the main file's path, so that path counts. */
    if (compilation->language == LANGUAGE_TYPESCRIPT)
        strings_add(asked, compilation->main_file);
    build_identify(build, compilation->main_file);
}

bool compile_list_sdk(struct strings *paths, struct error *error)
{
    static const char *const parts[] = {"lib/libsensei.a", "include/sensei"};
    for (size_t i = 0; i < COUNT(parts); i++) {
        char *path = install_path(parts[i], error);
        if (!path)
            return false;
        strings_adopt(paths, path);
    }
    return true;
}

bool compile_record_sdk(struct build *build, struct error *error)
{
    struct strings parts = {0}, files = {0};
    bool ok = compile_list_sdk(&parts, error);
    for (size_t i = 0; ok && i < parts.count; i++) {
        size_t before = files.count;
        folder_list_files(parts.items[i], &files);
        ok = files.count > before || fail(error, "cannot find the SDK's %s", parts.items[i]);
    }
    struct buffer bytes = {0};
    for (size_t i = 0; ok && i < files.count; i++)
        ok = file_read(files.items[i], BUILD_MOST_BYTES, &bytes, error);
    if (ok)
        build->recipe.sdk = alloc_text(hash_of(&bytes).hex);
    buffer_free(&bytes);
    strings_free(&files);
    strings_free(&parts);
    return ok;
}

/* A sandboxed linker cannot change a file's mode, so the mode may not tell what is a program. */
static bool take_output(struct build *build, const struct compile_job *job, const char *output,
                        struct error *error)
{
    bool makes_executable = toolchains[job->compilation->language]->makes_executable;
    bool is_sandboxed = job->limits.confinement == COMPILER_SANDBOXED;
    struct strings paths = {0};
    folder_list_files(output, &paths);
    bool ok = true;
    for (size_t i = 0; ok && i < paths.count; i++) {
        struct buffer content = {0};
        ok = file_read(paths.items[i], BUILD_MOST_BYTES, &content, error);
        struct build_file *file =
            build_add_file(build, path_below(paths.items[i], job->folder), &content);
        file->built = true;
        file->executable = makes_executable && (is_sandboxed || access(paths.items[i], X_OK) == 0);
    }
    strings_free(&paths);
    return ok;
}

static bool compile_sources(struct build *build, const struct compilation *compilation,
                            const struct strings *sources, bool is_retry, struct buffer *messages,
                            struct error *error)
{
    struct temp_folder folder;
    if (!temp_folder_create(&folder, error))
        return false;
    struct compile_job job = {build,
                              compilation,
                              sources,
                              folder.path,
                              messages,
                              is_retry,
                              .limits = compilation->limits};
    build_expand_words(&build->recipe.allow, folder.path, &job.readable);
    char *output = path_from(folder.path, BUILT_FOLDER);
    bool ok = build_unpack(build, folder.path, error)
              && (access(output, F_OK) != 0
                  || fail_usage(error, "its files may not include a folder " BUILT_FOLDER))
              && folder_create(output, error)
              && toolchains[compilation->language]->compile(&job, error)
              && take_output(build, &job, output, error);
    free(output);
    strings_free(&job.readable);
    strings_free(&job.variables);
    temp_folder_remove(&folder);
    return ok;
}

/* A contest's bot is often one whole file, beside the parts that it was joined from or beside old
 * experiments. If this fails too, the first failure is the one to report. */
static bool compile_alone(struct build *build, const struct compilation *compilation,
                          struct buffer *messages)
{
    struct strings sources = {0};
    strings_add(&sources, compilation->main_file);
    struct buffer own_messages = {0};
    struct error ignored;
    bool ok = compile_sources(build, compilation, &sources, true, &own_messages, &ignored);
    if (ok) {
        buffer_set_length(messages, 0);
        buffer_printf(messages, "%s%s is compiled alone, since it fails with the other sources\n",
                      buffer_text(&own_messages), compilation->main_file);
    }
    buffer_free(&own_messages);
    strings_free(&sources);
    return ok;
}

/* A compiler that cannot read UTF-16 complains of every other byte, and does not say why. */
static bool fail_with_encoding(const struct build *build, struct buffer *messages,
                               struct error *error)
{
    for (size_t i = 0; error->kind != ERROR_INTERRUPTED && i < build->file_count; i++) {
        const struct build_file *file = &build->files[i];
        enum language language =
            file_is_header(file->path) ? LANGUAGE_C : file_language(file->path);
        if (toolchains[language] && !toolchains[language]->reads_utf16
            && source_is_utf16(&file->content)) {
            buffer_set_length(messages, 0);
            error_set(error, error->kind, "%s is saved as UTF-16; save it as UTF-8", file->path);
            break;
        }
    }
    return false;
}

bool compile_run(struct build *build, const struct compilation *compilation,
                 struct buffer *messages, struct error *error)
{
    struct strings sources = {0};
    program_sources(build, compilation->main_file, &sources);
    bool ok = compile_sources(build, compilation, &sources, false, messages, error)
              || (sources.count > 1 && messages->length > 0 && error->kind != ERROR_INTERRUPTED
                  && compile_alone(build, compilation, messages));
    strings_free(&sources);
    return ok || fail_with_encoding(build, messages, error);
}

bool compile_finish(struct build *build, const struct compilation *compilation, struct error *error)
{
    return toolchains[compilation->language]->describe(build, compilation, error);
}
