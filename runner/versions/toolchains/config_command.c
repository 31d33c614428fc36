#include "runner/versions/toolchains/config_command.h"

#include "base/paths.h"
#include "base/text.h"
#include "runner/versions/build/shebang.h"
#include "runner/versions/toolchains/interpreter.h"
#include "runner/versions/toolchains/node_prelude.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>

static struct build_file *find_named(const struct build *build, const char *word)
{
    char *home = alloc_format("/%s", build->recipe.start_in ? build->recipe.start_in : "");
    char *path = path_from(home, word);
    struct build_file *file = *word == '/' ? NULL : build_find_file(build, path + 1);
    free(path);
    free(home);
    return file;
}

static bool fail_missing(const char *word, const struct bot_config *config, struct error *error)
{
    return fail_usage(error, "'run' names %s, which is not among the bot's files%s", word,
                      config->build ? " after the build" : "");
}

static struct build_file *find_built_program(const struct build *build, struct error *error)
{
    struct build_file *found = NULL;
    size_t count = 0;
    for (struct build_file *file = build->files; file < build->files + build->file_count; file++) {
        if (file->built && (file->executable || text_ends_with(file->path, ".jar"))) {
            found = file;
            count++;
        }
    }
    if (count != 1)
        error_set(error, ERROR_USAGE,
                  "its build command made %zu programs; say how to start the bot, as in "
                  "\"run\": \"./bot\"",
                  count);
    return count == 1 ? found : NULL;
}

/* A relative path is refused without being looked up, since that may run the program unconfined. */
static bool find_interpreter(struct recipe *recipe, struct error *error)
{
    const char *word = recipe->command.items[0];
    char *here = current_folder(error);
    if (!here)
        return false;
    struct error ignored;
    char *program = *word == '/' || !strchr(word, '/') ? program_find(word, &ignored) : NULL;
    bool is_usable =
        program && program_is_installed(program) && program_is_the_users(here, program);
    free(program);
    free(here);
    if (!is_usable)
        return fail_usage(error,
                          "'run' needs %s, which is neither one of the bot's files nor an "
                          "installed interpreter",
                          word);
    recipe->interpreter = interpreter_find(word, error);
    return recipe->interpreter;
}

/* Adds the words that go in front of a file that is no native program. */
static bool add_runner(const struct build_file *file, struct strings *command, struct error *error)
{
    const struct file_kind *kind = file_kind_of(file->path);
    if (kind && kind->runner)
        text_split(kind->runner, ' ', command);
    else
        shebang_read(buffer_text(&file->content), command);
    return command->count > 0
           || fail_usage(error, "'run' cannot start %s, which is %s", file->path,
                         kind ? "a source; name it alone and give no 'build', or else compile it "
                                "in 'build' and name the program"
                              : "neither a program nor a script that starts with #!");
}

static bool describe_plugin(struct build *build, const struct build_file *file,
                            const struct bot_config *config, struct error *error)
{
    build->is_plugin = true;
    build->recipe.plugin = alloc_text(file->path);
    return config->run.count <= 1 || fail_usage(error, "a plugin takes no arguments");
}

bool config_command_describe(struct build *build, const struct bot_config *config,
                             struct error *error)
{
    const struct strings *run = &config->run;
    struct strings *command = &build->recipe.command;
    struct build_file *file =
        run->count > 0 ? find_named(build, run->items[0]) : find_built_program(build, error);
    if (!file && run->count == 0)
        return false;
    if (!file && *run->items[0] != '/' && strchr(run->items[0], '/'))
        return fail_missing(run->items[0], config, error);
    if (file && text_ends_with(file->path, ".so"))
        return describe_plugin(build, file, config, error);
    bool is_native = file && text_starts_with(buffer_text(&file->content), ELFMAG);
    if (is_native)
        file->executable = true;
    else if (file && !add_runner(file, command, error))
        return false;
    if (file)
        strings_adopt(command, alloc_format(FILES_PLACEHOLDER "/%s", file->path));
    for (size_t i = file ? 1 : 0; i < run->count; i++) {
        const char *word = run->items[i];
        if (!file && i > 0 && file_kind_of(word) && !strpbrk(word, " =:") && *word != '/'
            && !find_named(build, word))
            return fail_missing(word, config, error);
        strings_add(command, word);
    }
    if (!is_native && !find_interpreter(&build->recipe, error))
        return false;
    node_prelude_add(build);
    return true;
}
