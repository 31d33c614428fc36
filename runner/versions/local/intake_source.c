#include "runner/versions/local/intake_source.h"

#include "base/paths.h"
#include "base/shell_words.h"
#include "base/text.h"
#include "runner/versions/build/entry_point.h"
#include "runner/versions/toolchains/compile.h"

#include <stdlib.h>

/* The compiler runs in a private copy. Headers under a relative -I are collected by name, like the
 * source's neighbours; libraries under a relative -L are used in place. */
static char *folder_flag(struct collector *collector, const char *flag, const char *typed)
{
    char *folder = path_from(collector->here, typed);
    if (*typed != '/' && text_equal(flag, "-I")) {
        char *original = folder;
        collector_search(collector, original);
        folder = collector_refer(collector, original);
        free(original);
    }
    char *word = alloc_format("%s%s", flag, folder);
    free(folder);
    return word;
}

static bool read_flags(struct intake_work *work, struct error *error)
{
    const char *text = work->intake->request->cflags;
    struct strings typed = {0};
    bool ok = !text || shell_words_split(text, &typed, error) || fail_within(error, "--cflags");
    for (size_t i = 0; ok && i < typed.count; i++) {
        const char *word = typed.items[i];
        const char *flag = text_starts_with(word, "-I")   ? "-I"
                           : text_starts_with(word, "-L") ? "-L"
                                                          : NULL;
        if (flag) {
            const char *folder = word[2] || i + 1 == typed.count ? word + 2 : typed.items[++i];
            strings_adopt(&work->words, folder_flag(&work->collector, flag, folder));
        } else {
            strings_adopt(&work->words,
                          *word == '-' ? alloc_text(word) : intake_argument(work, word));
        }
    }
    strings_free(&typed);
    return ok;
}

static bool read_compiler(struct compilation *compilation, struct error *error)
{
    const char *variable = compilation->language == LANGUAGE_C ? "CC" : "CXX";
    const char *text = getenv(variable);
    return !text || shell_words_split(text, &compilation->compiler, error)
           || fail_within(error, "$%s", variable);
}

static bool reuse_stored(struct db *db, int64_t version_id, struct build *build,
                         struct error *error)
{
    struct build stored;
    bool ok = versions_load_build(db, version_id, &stored, error);
    for (size_t i = 0; ok && i < stored.file_count; i++) {
        if (stored.files[i].built) {
            build_adopt_file(build, stored.files[i]);
            stored.files[i] = (struct build_file){0};
        }
    }
    build_free(&stored);
    return ok;
}

static bool compile_or_reuse(const struct intake *intake, const struct compilation *compilation,
                             const char *path, struct error *error)
{
    int64_t stored_id;
    if ((compilation->uses_sdk && !compile_record_sdk(intake->build, error))
        || !versions_find_build(intake->db, intake->request->game->name, intake->build, &stored_id,
                                error))
        return false;
    if (stored_id)
        return reuse_stored(intake->db, stored_id, intake->build, error);
    text_print(stderr, "Compiling %s\n", path);
    struct buffer messages = {0};
    bool ok = compile_run(intake->build, compilation, &messages, error);
    text_print(stderr, "%s", buffer_text(&messages));
    /* These toolchains blame a failure on their caller, which is right only for an upload. */
    if (!ok && error->kind == ERROR_USAGE && !file_is_c_or_cpp(path))
        error->kind = ERROR_FAILED;
    buffer_free(&messages);
    return ok || fail_within(error, "cannot compile it");
}

/* Without annotation processors, a Java source cannot make its compiler read a file. The user's $CC
 * may need more than the sandbox allows. */
static struct compiler_limits choose_limits(const struct intake *intake, const char *path)
{
    bool is_harmless = intake->request->trusted || file_language(path) == LANGUAGE_JAVA;
    return (struct compiler_limits){
        is_harmless              ? COMPILER_UNCONFINED
        : file_is_c_or_cpp(path) ? COMPILER_READS_CONFINED
                                 : COMPILER_SANDBOXED,
        {.timeout_s = USERS_TOOL_TIMEOUT_S, .database = db_path(intake->db), .is_users = true}};
}

bool intake_source(struct intake_work *work, const char *path, struct error *error)
{
    struct build *build = work->intake->build;
    struct compilation compilation = {.language = file_language(path)};
    bool is_c = file_is_c_or_cpp(path);
    compilation.limits = choose_limits(work->intake, path);
    work->intake->name = path_stem(path);
    free(collect_named(&work->collector, path));
    bool ok = (!is_c || (read_flags(work, error) && read_compiler(&compilation, error)))
              && intake_collect_rest(work, error);
    if (ok) {
        compilation.main_file = build->files[0].path;
        compilation.flags = work->words;
        compilation.uses_sdk = work->includes_sdk && is_c;
        build->is_plugin =
            compilation.uses_sdk && sdk_sources_make_plugin(build->files, work->own_count);
        compile_identify(build, &compilation);
        ok = compile_or_reuse(work->intake, &compilation, path, error)
             && compile_finish(build, &compilation, error);
    }
    strings_free(&compilation.compiler);
    return ok;
}
