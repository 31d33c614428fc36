#include "runner/versions/build/main_file.h"

#include "base/paths.h"
#include "base/text.h"
#include "runner/versions/build/dependencies.h"
#include "runner/versions/build/languages.h"
#include "runner/versions/build/path_roles.h"
#include "runner/versions/build/source_graph.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LISTED = 12 };

/* In both lists, the best comes first. */
enum usual_rank {
    USUAL_OF_KIT,
    USUAL_PLUGIN_SOURCE,
    USUAL_BY_NAME,
    USUAL_ANY_SOURCE,
    USUAL_NESTED_PLUGIN_SOURCE,
    USUAL_LIBRARY,
    USUAL_NEVER,
};

enum likelihood {
    LIKELY,
    MERGED,        /* a likely program's sources in one file, which may be out of date */
    WITHOUT_INPUT, /* nothing shows that it is a bot, and nothing that it is a tool */
    LIKE_A_TOOL,   /* it has a tool's name or habits, but takes input or has nothing to build */
    NOT_THE_BOT,
    NO_PROGRAM,
};

struct chooser {
    const struct build *files;
    const char *folder_name;
    struct source_graph graph;
    const struct graph_source *usual; /* may be NULL */
    struct strings referee_folders;
    enum likelihood *likelihoods, best; /* of each source, and of the candidates */
};

bool main_file_reads(const char *path)
{
    if (file_is_foreign_source(path))
        return true;
    bool is_binary = text_ends_with(path, ".jar") || text_ends_with(path, ".so");
    return strchr(path, '/') ? source_graph_reads(path) && !is_binary
                             : source_graph_reads(path) || text_equal(path, "package.json")
                                   || project_file_language(path) != LANGUAGE_OTHER;
}

static bool has_main_name(const char *path)
{
    const char *name = path_file_name(path);
    return strncasecmp(name, "main.", strlen("main.")) == 0 || text_equal(name, "__main__.py");
}

static bool has_folders_name(const struct chooser *chooser, const char *path)
{
    char *stem = path_stem(path);
    bool has = chooser->folder_name && text_equal(stem, chooser->folder_name);
    free(stem);
    return has;
}

/* Only the languages of the first release count, so that a folder's bot stays the one that it was
 * when sensei learns another. */
static enum usual_rank usual_rank_of(const struct graph_source *source)
{
    const char *path = source->path;
    if (text_equal(path, JAVA_KIT_MAIN_FILE) || text_equal(path, "play.js")
        || text_equal(path, "play.py"))
        return USUAL_OF_KIT;
    bool is_nested = strchr(path, '/'), is_library = text_ends_with(path, ".so");
    if (source->traits.entry == ENTRY_PLUGIN && !is_library)
        return is_nested ? USUAL_NESTED_PLUGIN_SOURCE : USUAL_PLUGIN_SOURCE;
    if (is_nested || !(file_kind_of(path) || is_library) || file_language(path) > LANGUAGE_PYTHON)
        return USUAL_NEVER;
    return has_main_name(path) ? USUAL_BY_NAME : is_library ? USUAL_LIBRARY : USUAL_ANY_SOURCE;
}

static void find_usual(struct chooser *chooser)
{
    int best = 2 * USUAL_NEVER;
    for (size_t i = 0; i < chooser->graph.count; i++) {
        const struct graph_source *source = &chooser->graph.sources[i];
        /* Each rank has two places, of which the first is for a file named like the folder. */
        int place = 2 * (int)usual_rank_of(source) + !has_folders_name(chooser, source->path);
        if (place <= best && place < 2 * USUAL_NEVER)
            chooser->usual = place < best ? source : NULL;
        best = place < best ? place : best;
    }
}

/* True if the usual file is that by its name or its text, and not just the only one. */
static bool is_marked_usual(const struct chooser *chooser, const struct graph_source *source)
{
    return source == chooser->usual
           && (usual_rank_of(source) < USUAL_ANY_SOURCE || has_folders_name(chooser, source->path));
}

/* A referee's project comes with bots of its own, for its leagues and its tests. */
static void find_referee_folders(struct chooser *chooser)
{
    for (size_t i = 0; i < chooser->graph.count; i++) {
        const char *path = chooser->graph.sources[i].path, *end = strstr(path, "/src/");
        char *folder = end ? alloc_slice(path, (size_t)(end - path)) : NULL;
        if (folder && chooser->graph.sources[i].traits.is_referee && strstr(end, "/Referee.")
            && !strings_contain(&chooser->referee_folders, folder))
            strings_add(&chooser->referee_folders, folder);
        free(folder);
    }
}

static bool lies_aside(const struct chooser *chooser, const char *path)
{
    for (size_t i = 0; i < chooser->referee_folders.count; i++)
        if (path_is_within(path, chooser->referee_folders.items[i]))
            return true;
    return path_has_auxiliary_folder(path);
}

static bool is_program(const struct graph_source *source)
{
    if (source->traits.entry == ENTRY_SCRIPT)
        return has_main_name(source->path)
               || (!source->is_used && !text_ends_with(source->path, "__init__.py"));
    return source->traits.entry != ENTRY_NONE && main_file_reads(source->path);
}

static enum likelihood likelihood_of(const struct chooser *chooser,
                                     const struct graph_source *source)
{
    const struct source_traits *traits = &source->traits;
    bool is_marked = is_marked_usual(chooser, source);
    if (!is_program(source) && !is_marked)
        return NO_PROGRAM;
    if (traits->is_referee || lies_aside(chooser, source->path))
        return NOT_THE_BOT;
    if (traits->starts_processes || (path_has_auxiliary_name(source->path) && !is_marked)) {
        bool is_harmless = !traits->starts_processes && !traits->opens_files;
        bool may_play =
            source == chooser->usual ? source->reaches_input : traits->takes_input && is_harmless;
        return may_play ? LIKE_A_TOOL : NOT_THE_BOT;
    }
    if (source->reaches_input)
        return path_is_bundle(source->path) && source != chooser->usual ? MERGED : LIKELY;
    bool may_start = source == chooser->usual || traits->entry != ENTRY_SCRIPT
                     || (has_main_name(source->path) && !strchr(source->path, '/'));
    return may_start && !traits->opens_files ? WITHOUT_INPUT : NOT_THE_BOT;
}

static bool is_auxiliary(const struct chooser *chooser, const char *path)
{
    return lies_aside(chooser, path) || path_has_auxiliary_name(path)
           || path_is_in_generated_folder(path);
}

/* Whether the usual file may be there to build, bundle or start something else in the folder. */
static bool usual_may_serve_another(const struct chooser *chooser)
{
    const struct graph_source *usual = chooser->usual;
    for (size_t i = 0; !is_marked_usual(chooser, usual) && i < chooser->graph.count; i++) {
        const struct graph_source *other = &chooser->graph.sources[i];
        if (other != usual && is_program(other) && !is_auxiliary(chooser, other->path))
            return true;
    }
    const struct file_kind *kind = file_kind_of(usual->path);
    for (size_t i = 0; kind && kind->runner && i < chooser->files->file_count; i++) {
        const char *path = chooser->files->files[i].path;
        enum language language = file_language(path);
        bool is_other = language != LANGUAGE_OTHER && language != kind->language;
        if ((is_other || file_is_foreign_source(path)) && !is_auxiliary(chooser, path))
            return true;
    }
    return false;
}

static void rate_sources(struct chooser *chooser)
{
    chooser->likelihoods = alloc_zeroed(chooser->graph.count + 1, sizeof *chooser->likelihoods);
    chooser->best = NOT_THE_BOT;
    for (size_t i = 0; i < chooser->graph.count; i++) {
        chooser->likelihoods[i] = likelihood_of(chooser, &chooser->graph.sources[i]);
        if (chooser->likelihoods[i] < chooser->best)
            chooser->best = chooser->likelihoods[i];
    }
    if (chooser->best < NOT_THE_BOT)
        return;
    /* There are more ways to read input than we can recognise. */
    chooser->best = LIKE_A_TOOL;
    const struct graph_source *usual = chooser->usual;
    if (usual && !usual->traits.is_referee && !usual_may_serve_another(chooser))
        chooser->likelihoods[usual - chooser->graph.sources] = LIKE_A_TOOL;
}

/* A file that is marked as the main one is never passed over for a mere guess at its purpose. */
static bool is_candidate(const struct chooser *chooser, const struct graph_source *source)
{
    enum likelihood likelihood = chooser->likelihoods[source - chooser->graph.sources];
    return likelihood == chooser->best
           || (likelihood < NOT_THE_BOT && is_marked_usual(chooser, source));
}

/* The only script beside another language's project file may well be a tool of that project. */
static bool is_usual_certain(const struct chooser *chooser)
{
    const struct graph_source *usual = chooser->usual;
    if (!usual || chooser->likelihoods[usual - chooser->graph.sources] != chooser->best)
        return false;
    for (size_t i = 0; !is_marked_usual(chooser, usual) && i < chooser->files->file_count; i++) {
        const char *path = chooser->files->files[i].path;
        if (!strchr(path, '/') && project_file_language(path) != LANGUAGE_OTHER)
            return false;
    }
    return true;
}

/* The last source that takes input among the words of package.json's start script. */
static const struct graph_source *find_npm_start(const struct chooser *chooser)
{
    const struct build_file *file = build_find_file(chooser->files, "package.json");
    cJSON *manifest = file ? json_parse(buffer_text(&file->content)) : NULL;
    struct strings words = {0};
    text_split(json_text(json_get(manifest, "scripts"), "start"), ' ', &words);
    const struct graph_source *found = NULL;
    for (size_t i = 0; i < words.count && i < MOST_LISTED; i++) {
        const char *word = path_skip_dot_slash(words.items[i]);
        for (size_t j = 0; j < chooser->graph.count; j++) {
            const struct graph_source *source = &chooser->graph.sources[j];
            if (text_equal(source->path, word) && source->reaches_input
                && !source->traits.starts_processes)
                found = source;
        }
    }
    strings_free(&words);
    cJSON_Delete(manifest);
    return found;
}

/* Whether a Maven or Gradle file at the top has the source's class, in quotes or as a tag's text.
 */
static bool is_declared_class(const struct chooser *chooser, const char *path)
{
    const char *root = strstr(path, "src/main/"),
               *start = root ? strchr(root + strlen("src/main/"), '/') : NULL;
    if (!start)
        return false;
    char *slashed = alloc_slice(start + 1, (size_t)(path_extension(path) - start - 1));
    char *name = substitute(slashed, "/", ".");
    bool found = false;
    for (size_t i = 0; !found && i < chooser->files->file_count; i++) {
        const struct build_file *file = &chooser->files->files[i];
        const char *text = buffer_text(&file->content);
        const char *at =
            !strchr(file->path, '/') && is_jar_project_file(file->path) ? strstr(text, name) : NULL;
        found = at && at > text && strchr(">\"'", at[-1]) && strchr("<\"'K", at[strlen(name)]);
    }
    free(name);
    free(slashed);
    return found;
}

/* The candidate that the project's own build file starts, or NULL. */
static const struct graph_source *find_declared(const struct chooser *chooser)
{
    const struct graph_source *found = NULL;
    for (size_t i = 0; i < chooser->graph.count; i++) {
        const struct graph_source *source = &chooser->graph.sources[i];
        if (chooser->likelihoods[i] != LIKELY || !is_declared_class(chooser, source->path))
            continue;
        if (found)
            return NULL;
        found = source;
    }
    return found ? found : find_npm_start(chooser);
}

/* True if the source is the only candidate, or is named as the main one among them. */
static bool leads_candidates(const struct chooser *chooser, const struct graph_source *leader)
{
    size_t folder_length = (size_t)(path_file_name(leader->path) - leader->path);
    bool is_main = has_main_name(leader->path);
    bool leads = chooser->likelihoods[leader - chooser->graph.sources] == chooser->best;
    for (size_t i = 0; leads && i < chooser->graph.count; i++) {
        const struct graph_source *other = &chooser->graph.sources[i];
        if (other == leader || !is_candidate(chooser, other))
            continue;
        leads = strncmp(other->path, leader->path, folder_length) == 0
                && !has_main_name(other->path) && other != chooser->usual
                && (is_main
                    || (has_folders_name(chooser, leader->path)
                        && !has_folders_name(chooser, other->path)));
    }
    return leads;
}

static const struct graph_source *choose(const struct chooser *chooser)
{
    bool is_usual = is_usual_certain(chooser);
    const struct graph_source *chosen =
        is_usual && chooser->best == LIKELY ? NULL : find_declared(chooser);
    if (!chosen && is_usual)
        return chooser->usual;
    for (size_t i = 0; !chosen && i < chooser->graph.count; i++)
        if (leads_candidates(chooser, &chooser->graph.sources[i]))
            chosen = &chooser->graph.sources[i];
    return chosen;
}

static char *list_paths(const struct strings *paths)
{
    struct buffer list = {0};
    for (size_t i = 0; i < paths->count && i < MOST_LISTED; i++)
        buffer_printf(&list, "%s%s", i > 0 ? ", " : "", paths->items[i]);
    if (paths->count > MOST_LISTED)
        buffer_printf(&list, " and %zu more", paths->count - MOST_LISTED);
    return buffer_take(&list);
}

/* The first that is no test or tool, or NULL. */
static const char *find_foreign_source(const struct chooser *chooser)
{
    for (size_t i = 0; i < chooser->files->file_count; i++) {
        const char *path = chooser->files->files[i].path;
        if (file_is_foreign_source(path) && !is_auxiliary(chooser, path))
            return path;
    }
    return NULL;
}

static void describe_choice(const struct chooser *chooser, struct main_file *choice)
{
    const struct graph_source *chosen = choose(chooser);
    struct strings candidates = {0}, others = {0};
    for (size_t i = 0; i < chooser->graph.count; i++) {
        const struct graph_source *source = &chooser->graph.sources[i];
        if (source != chosen && is_candidate(chooser, source))
            strings_add(&candidates, source->path);
        else if (!chosen && chooser->likelihoods[i] != NO_PROGRAM)
            strings_add(&others, source->path);
    }
    const char *foreign = chosen || candidates.count > 0 ? NULL : find_foreign_source(chooser);
    *choice = (struct main_file){
        .foreign_source = foreign ? alloc_text(foreign) : NULL,
        .path = chosen ? alloc_text(chosen->path) : NULL,
        .takes_input = chosen && chosen->reaches_input,
        .passed_over = list_paths(candidates.count > 0 ? &candidates : &others),
        .example = !chosen && candidates.count > 0 ? alloc_text(candidates.items[0]) : NULL,
    };
    strings_free(&candidates);
    strings_free(&others);
}

static bool fail_to_choose(const struct main_file *choice, struct error *error)
{
    if (choice->example)
        return fail_usage(error, "several programs could be its main file: %s",
                          choice->passed_over);
    if (choice->foreign_source)
        return fail_usage(
            error, "its source %s is in a language that sensei cannot build or start by itself",
            choice->foreign_source);
    if (*choice->passed_over)
        return fail_usage(error,
                          "it holds no program that reads standard input or opens a WebSocket, "
                          "apart from tests, tools and old versions (found: %s)",
                          choice->passed_over);
    char *names = language_names();
    error_set(error, ERROR_USAGE, "it is not a bot, since it holds no program in %s", names);
    free(names);
    return false;
}

bool main_file_choose(const struct build *files, const char *folder_name, struct main_file *choice,
                      struct error *error)
{
    struct chooser chooser = {files, folder_name, .graph = source_graph_of(files)};
    find_usual(&chooser);
    find_referee_folders(&chooser);
    rate_sources(&chooser);
    describe_choice(&chooser, choice);
    free(chooser.likelihoods);
    strings_free(&chooser.referee_folders);
    source_graph_free(&chooser.graph);
    return choice->path || fail_to_choose(choice, error);
}

void main_file_free(struct main_file *choice)
{
    free(choice->path);
    free(choice->passed_over);
    free(choice->example);
    free(choice->foreign_source);
}
