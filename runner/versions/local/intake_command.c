#include "runner/versions/local/intake_command.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/shell_words.h"
#include "base/text.h"
#include "runner/versions/build/shebang.h"
#include "runner/versions/local/imports_java.h"
#include "runner/versions/local/imports_python.h"
#include "runner/versions/toolchains/interpreter.h"
#include "runner/versions/toolchains/node_prelude.h"

#include <ctype.h>
#include <elf.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { SHEBANG_BYTES = 512 };

/* The word itself if it is a file, or the file of the Python module or Java class of that name.
 * NULL for an installed program, or if there is no such file. The caller frees it. */
static char *word_file(const char *word)
{
    static const char *const endings[] = {".py", "/__main__.py", ".class"};
    if (path_is_file(word))
        return program_is_installed(word) ? NULL : alloc_text(word);
    char *slashed = substitute(word, ".", "/"), *found = NULL;
    for (size_t i = 0; !found && i < COUNT(endings); i++) {
        char *path = alloc_format("%s%s", slashed, endings[i]);
        found = path_is_file(path) ? alloc_text(path) : NULL;
        free(path);
    }
    free(slashed);
    return found;
}

static bool word_is_class_path_flag(const char *word)
{
    return text_equal(word, "-cp") || text_equal(word, "-classpath")
           || text_equal(word, "--class-path") || text_equal(word, "-p")
           || text_equal(word, "--module-path");
}

/* The file of the class that a word may name, in the first folder of the class path that has it. */
static char *file_on_class_path(const char *class_path, const char *word)
{
    struct strings entries = {0};
    text_split(class_path, ':', &entries);
    char *slashed = substitute(word, ".", "/"), *found = NULL;
    for (size_t i = 0; !found && i < entries.count; i++) {
        char *path = alloc_format("%s/%s.class", entries.items[i], slashed);
        found = path_is_file(path) ? alloc_text(path) : NULL;
        free(path);
    }
    free(slashed);
    strings_free(&entries);
    return found;
}

char *command_guess_main_file(const char *command)
{
    struct strings words = {0};
    struct error ignored; /* intake_from_command reports it */
    shell_words_split(command, &words, &ignored);
    char *found = NULL;
    const char *class_path = NULL;
    for (size_t i = 0; !found && i < words.count; i++) {
        const char *word = words.items[i];
        if (class_path)
            found = file_on_class_path(class_path, word);
        /* The program is no module: `node` is not node.py. */
        if (!found && (i > 0 || path_is_file(word)))
            found = word_file(word);
        if (i > 0 && word_is_class_path_flag(words.items[i - 1]))
            class_path = word;
    }
    strings_free(&words);
    return found;
}

static void name_after(struct intake_work *work, const char *name)
{
    if (!work->intake->name)
        work->intake->name = alloc_text(name);
}

/* "pkg.bot" gives "bot". */
static void name_after_last_part(struct intake_work *work, const char *dotted)
{
    name_after(work, strrchr(dotted, '.') ? strrchr(dotted, '.') + 1 : dotted);
}

/* An ending with more than letters is a part of the name, as in eng1.2 or bot.v2. */
static void name_after_file(struct intake_work *work, const char *path)
{
    const char *ending = path_extension(path);
    for (ending += *ending == '.'; isalpha((unsigned char)*ending);)
        ending++;
    char *stem = path_stem(path);
    name_after(work, *ending ? path_file_name(path) : stem);
    free(stem);
}

static void keep_word(struct intake_work *work, const char *word)
{
    strings_add(&work->words, word);
}

/* An interpreter looks for imports beside the real file, not beside a link to it. */
static bool take_script(struct intake_work *work, const char *path, enum language language,
                        struct error *error)
{
    if (!intake_check_file(work, path, error))
        return false;
    name_after_file(work, path);
    struct stat status;
    bool is_link = lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
    char *real = is_link ? realpath(path, NULL) : path_from(work->collector.here, path);
    if (!real)
        return fail_errno(error, "cannot resolve %s", path);
    char *folder = path_parent(real);
    collector_search(&work->collector, folder);
    allowed_paths_add_named(&work->collector.allowed_paths, real);
    collect_file(&work->collector, "/", real, language ? language : file_language(real));
    strings_adopt(&work->words, collect_named(&work->collector, real));
    free(folder);
    free(real);
    return true;
}

/* The first file among the words is the script. A word that only looks like a script is reported as
 * missing. */
static bool take_word(struct intake_work *work, const char *word, enum language language,
                      struct error *error)
{
    bool looks_like_script = file_kind_of(word) && *word != '-' && !strpbrk(word, " =");
    if (!work->intake->name && (looks_like_script || path_is_file(word))
        && !collector_is_database(&work->collector, word))
        return take_script(work, word, language, error);
    strings_adopt(&work->words, intake_argument(work, word));
    return true;
}

/* To name a module or a class is to name its file, so that file is allowed. */
static void allow_file_of(struct collector *collector, const char *word)
{
    char *path = word_file(word), *folder = path ? path_folder(path) : NULL;
    if (path) {
        allowed_paths_add_named(&collector->allowed_paths, path);
        allowed_paths_add_folder(&collector->allowed_paths, folder);
    }
    free(folder);
    free(path);
}

/* A module that is not here is taken for an installed one. */
static void take_python_module(struct intake_work *work, const char *module)
{
    struct collector *collector = &work->collector;
    char *main_module = alloc_format("%s.__main__", module);
    allow_file_of(collector, module);
    collector_search(collector, collector->here);
    python_collect_module(collector, collector->here, main_module);
    free(main_module);
    free(collector_refer(collector, collector->here));
    name_after_last_part(work, module);
    keep_word(work, module);
}

/* A folder that also holds the user's other things is searched for the classes that are needed. */
static char *take_class_path_entry(struct intake_work *work, const char *entry,
                                   struct strings *searched)
{
    struct collector *collector = &work->collector;
    char *path = path_from(collector->here, entry), *word;
    if (text_equal(path_file_name(entry), "*")) {
        char *folder = path_parent(path);
        allowed_paths_add_named(&collector->allowed_paths, folder);
        collect_matching(collector, folder, ".jar", LANGUAGE_OTHER);
        char *copy = collector_refer(collector, folder);
        word = alloc_format("%s/*", copy);
        free(copy);
        free(folder);
    } else if (intake_is_shared_folder(work, path)) {
        strings_add(searched, path);
        word = collector_refer(collector, path);
    } else {
        char *typed = alloc_format("%s%s", *entry == '/' ? "" : "./", entry);
        word = intake_argument(work, typed);
        free(typed);
    }
    free(path);
    return word;
}

static void take_class_path(struct intake_work *work, const char *text, struct strings *searched)
{
    struct strings entries = {0};
    struct buffer rewritten = {0};
    text_split(text, ':', &entries);
    for (size_t i = 0; i < entries.count; i++) {
        char *word = take_class_path_entry(work, entries.items[i], searched);
        buffer_printf(&rewritten, "%s%s", i > 0 ? ":" : "", word);
        free(word);
    }
    strings_adopt(&work->words, buffer_take(&rewritten));
    strings_free(&entries);
}

static bool take_main_class(struct intake_work *work, const char *name, struct strings *searched,
                            struct error *error)
{
    struct collector *collector = &work->collector;
    name_after_last_part(work, name);
    keep_word(work, name);
    if (!collector->top) {
        strings_add(searched, collector->here);
        free(collector_refer(collector, collector->here));
    }
    allow_file_of(collector, name);
    for (size_t i = 0; i < searched->count; i++)
        allowed_paths_add_folder(&collector->allowed_paths, searched->items[i]);
    return java_collect_class(collector, searched, name) || collector->count > 0
           || fail_usage(error, "there is no class %s on the class path; has it been compiled?",
                         name);
}

/* Of the JVM's other flags, only long ones such as --add-opens take the next word as a value. */
static bool is_main_class(const char *word, const char *previous)
{
    return *word != '-' && *word != '@' && !file_kind_of(word) && !text_equal(previous, "-jar")
           && !text_equal(previous, "-m") && !text_starts_with(previous, "--add-");
}

static bool take_arguments(struct intake_work *work, const struct strings *typed,
                           enum language language, struct error *error)
{
    struct strings searched = {0};
    bool ok = true;
    for (size_t i = 1; ok && i < typed->count; i++) {
        const char *word = typed->items[i], *previous = typed->items[i - 1];
        /* Once there is a name, the words are the bot's and no longer the interpreter's. */
        enum language reader = work->intake->name ? LANGUAGE_OTHER : language;
        if (reader == LANGUAGE_PYTHON && text_equal(previous, "-m"))
            take_python_module(work, word);
        else if (reader == LANGUAGE_JAVA && word_is_class_path_flag(previous))
            take_class_path(work, word, &searched);
        else if (reader == LANGUAGE_JAVA && is_main_class(word, previous))
            ok = take_main_class(work, word, &searched, error);
        else
            ok = take_word(work, word, reader == LANGUAGE_JAVA ? LANGUAGE_OTHER : reader, error);
    }
    strings_free(&searched);
    return ok;
}

/* `flags` come from a "#!" line, and end with NULL. The bot's author wrote them, so files that they
 * name are not collected. */
static bool take_interpreted(struct intake_work *work, const struct strings *typed,
                             char *const *flags, struct error *error)
{
    struct recipe *recipe = &work->intake->build->recipe;
    if (!(recipe->interpreter = interpreter_find(typed->items[0], error)))
        return false;
    keep_word(work, typed->items[0]);
    while (flags && *flags)
        keep_word(work, *flags++);
    if (!take_arguments(work, typed, interpreter_language(typed->items[0]), error))
        return false;
    name_after(work, path_file_name(typed->items[0]));
    return true;
}

/* An interpreter is run unconfined to find its real path, and the bot may read its installation. So
 * it must not be one that the script's author supplied. */
static bool may_interpret(const struct intake_work *work, const char *script, const char *word)
{
    struct error ignored;
    char *program = program_find(word, &ignored);
    bool may =
        program
        && (work->intake->request->trusted || program_is_the_users(work->collector.here, program));
    if (program && !may)
        text_print(stderr,
                   "sensei: the #! line of %s is ignored, since %s is not on the PATH "
                   "(cmd:INTERPRETER FILE uses it anyway)\n",
                   script, word);
    free(program);
    return may;
}

/* Adds the interpreter and its flags, or nothing. The "#!" line at `start` decides
 * if its interpreter is installed; otherwise the script's extension does. */
static void choose_interpreter(const struct intake_work *work, const char *script,
                               const char *start, struct strings *words)
{
    const struct file_kind *kind = file_kind_of(script);
    shebang_read(start, words);
    if (words->count > 0 && may_interpret(work, script, words->items[0]))
        return;
    strings_free(words);
    if (kind && kind->runner)
        text_split(kind->runner, ' ', words);
}

/* A link keeps its own name, since one program may act by the name that it is called by. */
static void take_native_program(struct intake_work *work, const char *program)
{
    name_after_file(work, program);
    char *folder = path_parent(program);
    collector_search(&work->collector, folder);
    free(folder);
    strings_adopt(&work->words, collect_named(&work->collector, program));
    if (work->collector.count > 0)
        work->collector.files[0].executable = true;
}

static bool take_own_program(struct intake_work *work, const char *program,
                             const struct strings *typed, struct error *error)
{
    if (!intake_check_file(work, program, error))
        return false;
    char start[SHEBANG_BYTES] = {0};
    file_peek(program, start, sizeof start);
    if (text_starts_with(start, ELFMAG)) {
        take_native_program(work, program);
        return take_arguments(work, typed, LANGUAGE_OTHER, error);
    }
    struct strings runner = {0}, words = {0};
    choose_interpreter(work, program, start, &runner);
    if (runner.count == 0)
        return fail_usage(
            error,
            "it is not a plugin or a program, nor a script that starts with "
            "#! and an installed interpreter; give a source its language's ending, such as .py, or "
            "for other languages write cmd:INTERPRETER FILE");
    strings_add(&words, runner.items[0]);
    for (size_t i = 0; i < typed->count; i++)
        strings_add(&words, i == 0 ? program : typed->items[i]);
    bool ok = take_interpreted(work, &words, runner.items + 1, error);
    strings_free(&runner);
    strings_free(&words);
    return ok;
}

static void record_command(struct intake_work *work)
{
    work->intake->build->recipe.command = work->words;
    work->words = (struct strings){0};
    node_prelude_add(work->intake->build);
    build_identify(work->intake->build, NULL);
}

bool intake_python_module(struct intake_work *work, const char *main_file, const char *start_in,
                          const char *module, struct error *error)
{
    struct collector *collector = &work->collector;
    if (!(work->intake->build->recipe.interpreter = interpreter_find("python3", error)))
        return false;
    /* The folder above a package is searched, but only the bot's own files there are allowed. */
    strings_add(&collector->folders, start_in);
    free(collect_named(collector, main_file));
    python_collect_module(collector, start_in, module);
    free(collector_refer(collector, start_in));
    text_split("python3 -m", ' ', &work->words);
    keep_word(work, module);
    if (!intake_collect_rest(work, error))
        return false;
    intake_start_in(work, start_in);
    record_command(work);
    return true;
}

bool intake_command(struct intake_work *work, const struct strings *typed,
                    bool (*is_installed)(const char *program), struct error *error)
{
    const char *first = typed->items[0];
    if (strchr(first, '/') && !intake_check_file(work, first, error))
        return false;
    char *program = program_find(first, error);
    if (!program && strchr(first, '='))
        return fail_usage(error, "no shell runs it, so put `env` in front of %s", first);
    bool ok = program
              && (is_installed(program) ? take_interpreted(work, typed, NULL, error)
                                        : take_own_program(work, program, typed, error))
              && intake_collect_rest(work, error);
    free(program);
    if (ok)
        record_command(work);
    return ok;
}
