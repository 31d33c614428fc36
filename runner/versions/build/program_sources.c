#include "runner/versions/build/program_sources.h"

#include "base/paths.h"
#include "base/text.h"
#include "runner/versions/build/entry_point.h"
#include "runner/versions/build/languages.h"
#include "runner/versions/build/path_roles.h"
#include "runner/versions/build/source_tokens.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

/* No list that is searched for each file grows beyond this, so that the cost stays linear. */
enum { LIST_MOST_ITEMS = 256 };

struct source_selection {
    const struct build *build;
    const char *main_file;
    enum language language;
    char *main_folder;
    struct strings other_programs; /* their folders, where those lie apart from ours */
    struct strings excluded;       /* patterns of paths */
    struct strings used_tests;     /* names with a test's word that the program's sources mention */
    struct strings projects;       /* C#: the program's own, and those that it refers to */
    struct strings linked;         /* C#: patterns of paths that a project takes from elsewhere */
};

static bool is_listed(const struct strings *patterns, const char *path)
{
    for (size_t i = 0; i < patterns->count; i++)
        if (fnmatch(patterns->items[i], path, 0) == 0)
            return true;
    return false;
}

static void adopt_once(struct strings *list, char *text)
{
    if (list->count < LIST_MOST_ITEMS && !strings_contain(list, text))
        strings_adopt(list, text);
    else
        free(text);
}

void header_add_folders(const char *path, struct strings *folders)
{
    if (!file_is_header(path))
        return;
    adopt_once(folders, alloc_text(""));
    for (const char *end = path; (end = strchr(end, '/')); end++)
        adopt_once(folders, alloc_slice(path, (size_t)(end - path)));
}

/* A source that another includes must not be compiled a second time. */
static void exclude_included(struct source_selection *selection, const struct build_file *file)
{
    struct strings tokens = {0};
    source_tokens(&file->content, LANGUAGE_C, &tokens);
    for (char *const *at = tokens.items; at[2]; at++) {
        const char *name = text_equal(*at, "include") ? token_quoted(at[1]) : NULL;
        if (name && file_is_c_or_cpp(name))
            adopt_once(&selection->excluded, build_path_from(file->path, name));
    }
    strings_free(&tokens);
}

/* A source with such a name, as in HitTest.cpp, is no test if its class or header is used. */
static void note_used_tests(struct source_selection *selection, const struct build_file *file)
{
    bool is_c = file_is_c_or_cpp(selection->main_file);
    struct strings tokens = {0};
    source_tokens(&file->content, selection->language, &tokens);
    for (char *const *at = tokens.items + 1; *at; at++) {
        const char *name = !is_c                           ? (token_is_word(*at) ? *at : NULL)
                           : text_equal(at[-1], "include") ? token_quoted(*at)
                                                           : NULL;
        if (!name || !strcasestr(name, "test"))
            continue;
        name = path_file_name(name);
        adopt_once(&selection->used_tests, alloc_slice(name, strcspn(name, ".")));
    }
    strings_free(&tokens);
}

static bool is_aside(const struct source_selection *selection, const char *path)
{
    char *stem = path_stem(path);
    bool is_test = path_has_test_name(path) && !strings_contain(&selection->used_tests, stem);
    free(stem);
    return is_test || path_has_aside_folder(path, selection->main_file);
}

/* Adds the paths in each `start`"PATH" of a .csproj. */
static void read_project_paths(const struct build_file *project, const char *start,
                               struct strings *paths)
{
    for (const char *at = buffer_text(&project->content); (at = strstr(at, start));) {
        at += strlen(start);
        size_t length = strcspn(at, "\"");
        char *written = alloc_slice(at, length), *slashed = substitute(written, "\\", "/");
        char *pattern = substitute(slashed, "**/", "*");
        adopt_once(paths, build_path_from(project->path, pattern));
        free(pattern);
        free(slashed);
        free(written);
        at += length;
    }
}

static void read_csharp_projects(struct source_selection *selection)
{
    const struct build_file *project = build_find_project(selection->build, selection->main_file);
    if (project)
        strings_add(&selection->projects, project->path);
    for (size_t i = 0; i < selection->projects.count; i++) {
        if (!(project = build_find_file(selection->build, selection->projects.items[i])))
            continue;
        read_project_paths(project, "<ProjectReference Include=\"", &selection->projects);
        read_project_paths(project, "<Compile Include=\"", &selection->linked);
        read_project_paths(project, "<Compile Remove=\"", &selection->excluded);
        /* MSBuild leaves these out of every project. */
        adopt_once(&selection->excluded, build_path_from(project->path, "bin/*"));
        adopt_once(&selection->excluded, build_path_from(project->path, "obj/*"));
    }
}

static bool is_in_projects(const struct source_selection *selection, const char *path)
{
    for (size_t i = 0; i < selection->projects.count; i++) {
        char *folder = build_path_from(selection->projects.items[i], ".");
        bool is_within = build_path_is_within(path, folder);
        free(folder);
        if (is_within)
            return true;
    }
    return is_listed(&selection->linked, path);
}

static bool is_in_other_program(const struct source_selection *selection, const char *path)
{
    for (size_t i = 0; i < selection->other_programs.count; i++)
        if (build_path_is_within(path, selection->other_programs.items[i]))
            return true;
    return false;
}

/* Go finds the packages in other folders by itself. */
static bool belongs(const struct source_selection *selection, const char *path)
{
    if (selection->language == LANGUAGE_GO)
        return build_path_is_within(path, selection->main_folder)
               && !strchr(path + strlen(selection->main_folder) + 1, '/')
               && !text_ends_with(path, "_test.go");
    return !is_aside(selection, path) && !is_listed(&selection->excluded, path)
           && (selection->projects.count > 0 ? is_in_projects(selection, path)
                                             : !is_in_other_program(selection, path));
}

static void note_other_program(struct source_selection *selection, const char *path)
{
    char *folder = build_path_from(path, ".");
    if (build_path_is_within(path, selection->main_folder)
        || build_path_is_within(selection->main_file, folder))
        free(folder);
    else
        adopt_once(&selection->other_programs, folder);
}

static void list_candidates(struct source_selection *selection, struct strings *candidates)
{
    enum language own = selection->language;
    for (size_t i = 0; i < selection->build->file_count; i++) {
        const struct build_file *file = &selection->build->files[i];
        enum language language = file_language(file->path);
        if (file_is_c_or_cpp(selection->main_file)
            && (file_is_c_or_cpp(file->path) || file_is_header(file->path)))
            exclude_included(selection, file);
        if (language != own && !(language == LANGUAGE_C && own == LANGUAGE_CPP))
            continue;
        bool is_main = text_equal(file->path, selection->main_file);
        if (!is_main && source_entry_point(file->path, &file->content) != ENTRY_NONE) {
            note_other_program(selection, file->path);
            continue;
        }
        if (!is_main)
            strings_add(candidates, file->path);
        if (is_main || !path_is_aside(file->path, selection->main_file))
            note_used_tests(selection, file);
    }
}

void program_sources(const struct build *build, const char *main_file, struct strings *sources)
{
    strings_add(sources, main_file);
    struct source_selection selection = {build, main_file, .language = file_language(main_file)};
    if (!languages[selection.language].lists_sources)
        return;
    selection.main_folder = build_path_from(main_file, ".");
    struct strings candidates = {0};
    list_candidates(&selection, &candidates);
    if (selection.language == LANGUAGE_CSHARP)
        read_csharp_projects(&selection);
    for (size_t i = 0; i < candidates.count; i++)
        if (belongs(&selection, candidates.items[i]))
            strings_add(sources, candidates.items[i]);
    strings_free(&candidates);
    free(selection.main_folder);
    strings_free(&selection.other_programs);
    strings_free(&selection.excluded);
    strings_free(&selection.used_tests);
    strings_free(&selection.projects);
    strings_free(&selection.linked);
}
