#include "runner/versions/toolchains/interpreter.h"

#include "base/files.h"
#include "base/lines.h"
#include "base/paths.h"
#include "base/subprocess.h"
#include "base/text.h"
#include "runner/seat/confinement.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ANSWER "sensei-interpreter="
#define ASK_PYTHON {"-Sc", "import sys; print('" ANSWER "' + sys.executable)"}, ANSWER, ""
#define ASK_NODE {"-p", "'" ANSWER "' + process.execPath"}, ANSWER, ""

enum { LONGEST_LINE_BYTES = 64 * 1024 };

/* Version managers differ, but each one's shim starts the real runtime, which can print its own
 * path. */
static const struct runtime {
    const char *name; /* a version may follow, as in python3.11 */
    enum language language;
    const char *query[2];
    const char *before_answer, *after_answer;
} runtimes[] = {
    {"python", LANGUAGE_PYTHON, ASK_PYTHON},
    {"pypy", LANGUAGE_PYTHON, ASK_PYTHON},
    {"node", LANGUAGE_NODE, ASK_NODE},
    {"nodejs", LANGUAGE_NODE, ASK_NODE},
    {"bun", LANGUAGE_NODE, ASK_NODE},
    {"java", LANGUAGE_JAVA, {"-XshowSettings:properties", "-version"}, "java.home = ", "/bin/java"},
    {"ruby", LANGUAGE_OTHER, {"-e", "puts '" ANSWER "' + RbConfig.ruby"}, ANSWER, ""},
    {"perl", LANGUAGE_OTHER, {"-e", "print '" ANSWER "', $^X"}, ANSWER, ""},
    {"php", LANGUAGE_OTHER, {"-r", "echo '" ANSWER "', PHP_BINARY;"}, ANSWER, ""},
    {.name = "deno", .language = LANGUAGE_NODE},
    {.name = "bash"},
    {.name = "dotnet"},
    {.name = "julia"},
    {.name = "lua"},
    {.name = "luajit"},
    {.name = "mono"},
};

/* The whole prefix is not made readable, since it may be a project's folder or someone's home. */
static const char *const parts_of_prefix[] = {"lib",       "lib64",      "libexec", "conf",
                                              "jre",       "ssl",        "release", "pyvenv.cfg",
                                              "etc/julia", "share/julia"};
/* .NET has no bin folder, and keeps these beside its program. */
static const char *const parts_of_dotnet[] = {"host", "shared"};

static const struct runtime *find_runtime(const char *path)
{
    const char *name = path_file_name(path);
    for (size_t i = 0; i < COUNT(runtimes); i++) {
        if (!text_starts_with(name, runtimes[i].name))
            continue;
        const char *version = name + strlen(runtimes[i].name);
        if (!version[strspn(version, "0123456789.")])
            return &runtimes[i];
    }
    return NULL;
}

enum language interpreter_language(const char *path)
{
    const struct runtime *runtime = find_runtime(path);
    return runtime ? runtime->language : LANGUAGE_OTHER;
}

bool interpreter_is_known(const char *path)
{
    return find_runtime(path);
}

bool program_is_installed(const char *path)
{
    return find_runtime(path) || confinement_grants_commands(path);
}

static char *search_path(const char *here, const char *name)
{
    const char *variable = getenv("PATH");
    struct strings folders = {0};
    text_split(variable ? variable : "/usr/local/bin:/usr/bin:/bin", ':', &folders);
    char *found = NULL;
    for (size_t i = 0; !found && i < folders.count; i++) {
        char *folder = path_from(here, folders.items[i]), *path = path_from(folder, name);
        if (path_is_file(path) && access(path, X_OK) == 0)
            found = alloc_text(path);
        free(path);
        free(folder);
    }
    strings_free(&folders);
    return found;
}

/* A link to a system folder does not count, since the link's parent would become the readable
 * prefix. */
static bool lies_in_system_folder(const char *path)
{
    char *folder = path_parent(path), *resolved = realpath(folder, NULL);
    bool is_plain = resolved && (text_equal(folder, resolved) || text_equal(folder, "/bin"));
    bool is_system = is_plain && confinement_grants_commands(folder);
    free(resolved);
    free(folder);
    return is_system;
}

bool program_is_the_users(const char *here, const char *path)
{
    char *found = search_path(here, path_file_name(path));
    bool is_users = (found && text_equal(found, path)) || lies_in_system_folder(path);
    free(found);
    return is_users;
}

char *program_on_path(const char *name)
{
    struct error ignored; /* only a relative folder of the PATH needs the current one */
    char *here = current_folder(&ignored), *path = search_path(here ? here : "/", name);
    free(here);
    return path;
}

bool fail_not_installed(struct error *error, const char *name)
{
    enum language language = tool_language(name);
    if (language == LANGUAGE_OTHER)
        return fail_usage(error, "there is no program '%s'%s", name,
                          strchr(name, '/') ? "" : " on the PATH");
    return fail_usage(error,
                      "%s needs %s, which is not on the PATH where sensei runs; on Debian or "
                      "Ubuntu, install the package %s",
                      languages[language].name, name, languages[language].package);
}

char *program_find(const char *word, struct error *error)
{
    char *here = current_folder(error);
    if (!here)
        return NULL;
    char *path = strchr(word, '/') ? NULL : search_path(here, word);
    if (!path && path_is_file(word))
        path = path_from(here, word);
    if (!path)
        fail_not_installed(error, word);
    free(here);
    return path;
}

static bool is_shim(const char *path)
{
    char start[sizeof "#!"] = {0};
    file_peek(path, start, sizeof start);
    /* Shims that are not scripts are links to the version manager's own binary. */
    char *resolved = realpath(path, NULL);
    bool is_other_program = resolved && !find_runtime(resolved);
    free(resolved);
    return text_equal(start, "#!") || is_other_program;
}

static char *query_runtime(const char *shim, const struct runtime *runtime, struct error *error)
{
    struct strings words = {0};
    strings_add(&words, shim);
    for (size_t i = 0; i < COUNT(runtime->query); i++)
        strings_add(&words, runtime->query[i]);
    struct buffer output = {0};
    bool ran = subprocess_run(&(struct subprocess){.words = &words}, &output, error);
    const char *said = buffer_text(&output);
    const char *answer = ran ? strstr(said, runtime->before_answer) : NULL;
    char *path = NULL;
    if (answer) {
        answer += strlen(runtime->before_answer);
        path = alloc_format("%.*s%s", (int)strcspn(answer, "\r\n"), answer, runtime->after_answer);
    } else if (ran || error->kind != ERROR_INTERRUPTED) {
        error_set(error, ERROR_FAILED, "cannot find the interpreter behind %s, which says: %.*s",
                  shim, (int)strcspn(said, "\n"), said);
    }
    buffer_free(&output);
    strings_free(&words);
    return path;
}

char *interpreter_find(const char *word, struct error *error)
{
    char *path = program_find(word, error);
    const struct runtime *runtime = path ? find_runtime(path) : NULL;
    if (!runtime || !runtime->before_answer || !is_shim(path))
        return path;
    char *real = query_runtime(path, runtime, error);
    free(path);
    return real;
}

static void add_parts(const char *folder, const char *const parts[], size_t count,
                      struct strings *readable)
{
    for (size_t i = 0; i < count; i++) {
        char *part = path_from(folder, parts[i]);
        if (access(part, R_OK) == 0 && !confinement_grants_commands(part)
            && !strings_contain(readable, part))
            strings_add(readable, part);
        free(part);
    }
}

static void add_prefix(const char *bin_folder, struct strings *readable)
{
    char *prefix = path_parent(bin_folder);
    add_parts(prefix, parts_of_prefix, COUNT(parts_of_prefix), readable);
    free(prefix);
}

/* A virtual environment names the Python that it was made from. */
static void add_base_python(const char *bin_folder, struct strings *readable)
{
    static const char key[] = "home = ";
    char *path = path_from(bin_folder, "../pyvenv.cfg"), *line;
    struct error ignored; /* most interpreters have no such file */
    struct lines *lines = lines_open(path, LONGEST_LINE_BYTES, &ignored);
    while (lines && lines_next(lines, &line, &ignored) && line)
        if (text_starts_with(line, key))
            add_prefix(line + strlen(key), readable);
    lines_close(lines);
    free(path);
}

void interpreter_add_needs(const char *path, struct strings *readable)
{
    char *resolved = realpath(path, NULL);
    const char *const places[] = {path, resolved};
    for (size_t i = 0; i < COUNT(places) && places[i]; i++) {
        char *folder = path_parent(places[i]);
        if (text_equal(path_file_name(folder), "bin")) {
            add_prefix(folder, readable);
            add_base_python(folder, readable);
        } else if (text_equal(path_file_name(places[i]), "dotnet")) {
            add_parts(folder, parts_of_dotnet, COUNT(parts_of_dotnet), readable);
        }
        free(folder);
    }
    free(resolved);
}
