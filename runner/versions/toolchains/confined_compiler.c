#include "runner/versions/toolchains/confined_compiler.h"

#include "base/paths.h"
#include "base/subprocess.h"
#include "base/text.h"
#include "runner/seat/confinement.h"
#include "runner/versions/toolchains/interpreter.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *const system_paths[] = {"/usr/include", "/usr/local/include", "/proc/cpuinfo",
                                           "/nix/store"};

struct compiler_thread {
    const struct launch *launch;
    struct buffer *messages;
    struct error *error;
    bool ok;
};

static bool is_part_of_toolchain(const char *path)
{
    const char *name = path_file_name(path);
    return text_equal(name, "bin") || text_equal(name, "include") || strstr(name, "-linux-");
}

static bool is_library(const char *path)
{
    return text_starts_with(path_file_name(path), "lib") && path_is_file(path);
}

static void add_from_folder(struct strings *readable, const char *folder,
                            bool (*is_wanted)(const char *path))
{
    struct strings names = {0};
    folder_list(folder, &names);
    for (size_t i = 0; i < names.count; i++) {
        char *path = path_from(folder, names.items[i]);
        if (is_wanted(path))
            strings_add(readable, path);
        free(path);
    }
    strings_free(&names);
}

static void add_toolchain(struct strings *readable, const char *word)
{
    struct error ignored; /* the word may be a flag, and subprocess_run reports a missing program */
    char *program = program_find(word, &ignored);
    char *resolved = program ? realpath(program, NULL) : NULL;
    if (resolved) {
        strings_add(readable, resolved);
        interpreter_add_needs(program, readable);
        char *folder = path_parent(resolved), *prefix = path_parent(folder);
        if (text_equal(path_file_name(folder), "bin"))
            add_from_folder(readable, prefix, is_part_of_toolchain);
        free(prefix);
        free(folder);
    }
    free(resolved);
    free(program);
}

/* A -L folder often holds the database too, so only its libraries become readable. */
static void add_named_path(struct strings *readable, const char *word)
{
    if (text_starts_with(word, "-L/"))
        add_from_folder(readable, word + strlen("-L"), is_library);
    else if (text_starts_with(word, "-I/"))
        strings_add(readable, word + strlen("-I"));
    else if (*word == '/')
        strings_add(readable, word);
}

/* A variable that is set already keeps its value. */
static void set_variable(struct strings *environment, const char *variable)
{
    size_t name_length = strcspn(variable, "=") + 1;
    for (size_t i = 0; i < environment->count; i++)
        if (strncmp(environment->items[i], variable, name_length) == 0)
            return;
    strings_add(environment, variable);
}

/* The compiler's temporary files must lie where it can read them. A ccache would be shared between
 * bots. */
static void make_environment(struct strings *environment, const struct launch *launch)
{
    for (size_t i = 0; i < launch->variables.count; i++)
        set_variable(environment, launch->variables.items[i]);
    char *temporary = alloc_format("TMPDIR=%s", launch->folder);
    set_variable(environment, temporary);
    free(temporary);
    set_variable(environment, "CCACHE_DISABLE=1");
    for (char **variable = environ; *variable; variable++)
        set_variable(environment, *variable);
}

static bool run_directly(const struct launch *launch, const struct subprocess_limits *limits,
                         struct buffer *messages, struct error *error)
{
    struct strings environment = {0};
    make_environment(&environment, launch);
    bool ok =
        subprocess_run(&(struct subprocess){&launch->command, launch->folder, environment.items,
                                            limits, .timeout_s = USERS_TOOL_TIMEOUT_S},
                       messages, error);
    strings_free(&environment);
    return ok;
}

static void *confine_and_run(void *argument)
{
    struct compiler_thread *run = argument;
    run->ok = confinement_limit_reading(run->launch, run->error)
              && run_directly(run->launch, &users_tool_limits, run->messages, run->error);
    return NULL;
}

/* Landlock binds a thread for good, with all that it starts, so each run gets its own thread. */
static bool run_with_reads_confined(const struct launch *launch, const char *database,
                                    struct buffer *messages, struct error *error)
{
    if (!confinement_hides_database(launch, database, error))
        return false;
    struct compiler_thread run = {launch, messages, error, false};
    pthread_t thread;
    int code = pthread_create(&thread, NULL, confine_and_run, &run);
    if (code == 0)
        code = pthread_join(thread, NULL);
    if (code != 0)
        return fail(error, "cannot run a thread: %s", strerror(code));
    if (!run.ok && strstr(buffer_text(messages), "Permission denied"))
        buffer_add_text(messages, "The compiler is confined. --allow PATH lets it read more, and "
                                  "--trusted anything.\n");
    return run.ok;
}

/* The child needs an absolute path, and a version manager's shim could not run in it. */
static bool describe_launch(struct launch *launch, const struct compiler_command *command,
                            bool is_sandboxed, struct error *error)
{
    const struct strings *words = command->words;
    bool is_looked_up = is_sandboxed || tool_language(words->items[0]) != LANGUAGE_OTHER;
    char *program =
        is_looked_up ? interpreter_find(words->items[0], error) : alloc_text(words->items[0]);
    if (!program)
        return false;
    strings_add_all(&launch->variables, command->variables);
    for (size_t i = 0; i < COUNT(system_paths); i++)
        strings_add(&launch->readable, system_paths[i]);
    strings_add_all(&launch->readable, command->readable);
    for (size_t i = 0; i < words->count; i++) {
        const char *word = i == 0 && is_sandboxed ? program : words->items[i];
        strings_add(&launch->command, word);
        if (i == 0 || i < command->program_words)
            add_toolchain(&launch->readable, word);
        if (!is_sandboxed)
            add_named_path(&launch->readable, word);
    }
    free(program);
    return true;
}

bool compiler_run(const struct compiler_command *command, const struct compiler_limits *limits,
                  struct buffer *messages, struct error *error)
{
    enum compiler_confinement confinement = limits->confinement;
    struct launch launch = {.folder = alloc_text(command->folder)};
    bool ok = describe_launch(&launch, command, confinement == COMPILER_SANDBOXED, error);
    /* A missing compiler is a usage error only so that an upload's player is told of it. */
    if (!ok && limits->tool.is_users)
        error->kind = ERROR_FAILED;
    if (ok && confinement == COMPILER_SANDBOXED)
        ok = confined_tool_run(&launch, &limits->tool, messages, error);
    else if (ok && confinement == COMPILER_READS_CONFINED)
        ok = run_with_reads_confined(&launch, limits->tool.database, messages, error);
    else if (ok)
        ok = run_directly(&launch, NULL, messages, error);
    launch_free(&launch);
    return ok;
}
