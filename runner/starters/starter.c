/* A starter's files are those under bots/starters/GAME/LANGUAGE, of which bot.* is renamed after
 * the bot. Its README.md and its Makefile begin with shared parts, which are the .md and .mk files
 * in bots/starters. */
#include "runner/starters/starter.h"

#include "base/embedded.h"
#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Makefile text that finds the same folder as base/install_dir.h does, for the sensei on the
 * PATH. */
#define HOME_FROM_PATH                                                                             \
    "\"$$(dirname \"$$(realpath \"$$(command -v sensei)\")\" | sed 's,/bin$$,,')\""

#define SKELETON_FOLDER "skeleton/"

extern const struct embedded starter_templates[];

const struct starter starters[] = {
    {"tetris", "java", "src/YourSolver.java", ".", .title = "Java", .needs = "JDK 11 or later",
     .play_command = "java Play.java", .test_command = "java Play.java test"},
    {"tetris", "js", "your_solver.js", ".", .title = "JavaScript", .needs = "Node 18 or later",
     .play_command = "node play.js", .test_command = "npm test"},
    {"tetris", "python", "your_solver.py", ".", .title = "Python", .needs = "Python 3.8 or later",
     .play_command = "python3 play.py", .test_command = "python3 -m unittest"},
    {"tetris", "c", "__NAME__.c", "./__NAME__.so", .needs_make = true, .title = "C",
     .needs = "Linux, a C compiler, make and sensei", .play_command = "make play",
     .test_command = "make test"},
    {"royale", "c", "__NAME__.c", "./__NAME__.so", .needs_make = true, .title = "C"},
    {"royale", "cpp", "__NAME__.cpp", "./__NAME__.cpp", .title = "C++"},
    {"royale", "python", "__NAME__.py", "./__NAME__.py", .title = "Python"},
    {0},
};

static const char *usual_name(const char *language)
{
    static const char *const aliases[][2] = {
        {"c++", "cpp"}, {"javascript", "js"}, {"py", "python"}};
    for (size_t i = 0; i < COUNT(aliases); i++)
        if (strcasecmp(language, aliases[i][0]) == 0)
            return aliases[i][1];
    return language;
}

const struct starter *starter_find(const char *game, const char *language, struct error *error)
{
    for (const struct starter *starter = starters; starter->game; starter++)
        if (text_equal(starter->game, game)
            && strcasecmp(starter->language, usual_name(language)) == 0)
            return starter;
    struct strings languages = {0};
    for (const struct starter *starter = starters; starter->game; starter++)
        if (text_equal(starter->game, game))
            strings_add(&languages, starter->language);
    error_set(error, ERROR_USAGE, "there is no %s starter in '%s'", game, language);
    fail_with_choices(error, language, &languages);
    strings_free(&languages);
    return NULL;
}

/* The name goes into comments, file names and a Makefile. */
bool starter_check_name(const char *name, struct error *error)
{
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        if (!isalnum(*at) && *at < 0x80 && !strchr(at == (const void *)name ? "_" : "_-+. ", *at))
            return fail_usage(error,
                              "a new bot's name starts with a letter, a digit or _, and may go on "
                              "with -, +, . and spaces; '%s' does not",
                              name);
    return true;
}

static char *shell_word(const char *text)
{
    struct buffer word = {0};
    text_add_shell_word(&word, text);
    return buffer_take(&word);
}

static char *make_variable(const char *text)
{
    char *word = shell_word(text), *doubled = substitute(word, "$", "$$");
    char *escaped = substitute(doubled, "#", "\\#");
    free(word);
    free(doubled);
    return escaped;
}

static char *text_or_empty(const char *text)
{
    return alloc_text(text ? text : "");
}

char *starter_fill(const struct starter_copy *copy, const char *template)
{
    const struct starter *starter = copy->starter;
    char *played = substitute(starter->played, "__NAME__", copy->name);
    const struct {
        const char *placeholder;
        char *text;
    } fillings[] = {
        {"__GAME__", alloc_text(starter->game)},
        {"__TITLE__", text_or_empty(copy->game_title)},
        {"__RIVALS__", text_or_empty(copy->rivals)},
        {"__NEEDS__", text_or_empty(starter->needs)},
        {"__PLAY__", text_or_empty(starter->play_command)},
        {"__TEST__", text_or_empty(starter->test_command)},
        {"__MAKE__", alloc_text(starter->needs_make ? "make && " : "")},
        {"__SOURCE__", alloc_text(starter->source)},
        {"__NAME__", alloc_text(copy->name)},
        {"__WORD__", shell_word(copy->name)},
        {"__FILE__", shell_word(played)},
        {"__MAKE_NAME__", substitute(copy->name, " ", "\\ ")},
        {"__MAKE_HOME__", copy->home ? make_variable(copy->home) : alloc_text(HOME_FROM_PATH)},
    };
    char *text = alloc_text(template);
    for (size_t i = 0; i < COUNT(fillings); i++) {
        char *filled = substitute(text, fillings[i].placeholder, fillings[i].text);
        free(fillings[i].text);
        free(text);
        text = filled;
    }
    free(played);
    return text;
}

static void append(cJSON *files, const struct starter_copy *copy, const char *path,
                   const struct embedded *template)
{
    if (!template)
        return;
    char *filled_path = starter_fill(copy, path), *part = starter_fill(copy, template->bytes);
    const char *start = json_text(files, filled_path);
    char *text = alloc_format("%s%s%s", start, *start ? "\n" : "", part);
    json_set_text(files, filled_path, text);
    free(filled_path);
    free(part);
    free(text);
}

cJSON *starter_files(const struct starter_copy *copy)
{
    const struct starter *starter = copy->starter;
    cJSON *files = alloc_checked(cJSON_CreateObject());
    char *makefile = alloc_format("%s.mk", starter->language);
    char *folder = alloc_format("%s/%s/", starter->game, starter->language);
    const char *readme = copy->is_for_ladder     ? "ladder.md"
                         : starter->play_command ? "kit.md"
                                                 : "README.md";
    append(files, copy, "README.md", embedded_find(starter_templates, readme));
    if (starter->play_command)
        append(files, copy, "README.md", embedded_find(starter_templates, "kit_work.md"));
    append(files, copy, "Makefile", embedded_find(starter_templates, makefile));
    for (const struct embedded *file = starter_templates; file->path; file++) {
        if (!text_starts_with(file->path, folder))
            continue;
        const char *path = file->path + strlen(folder);
        append(files, copy, text_starts_with(path, "bot.") ? starter->source : path, file);
    }
    if (starter->play_command)
        append(files, copy, ".gitignore", embedded_find(starter_templates, "kit.gitignore"));
    free(makefile);
    free(folder);
    return files;
}

cJSON *starter_skeletons(void)
{
    cJSON *files = cJSON_CreateObject();
    for (const struct embedded *file = starter_templates; file->path; file++)
        if (text_starts_with(file->path, SKELETON_FOLDER))
            json_set_text(files, file->path + strlen(SKELETON_FOLDER), file->bytes);
    return files;
}
