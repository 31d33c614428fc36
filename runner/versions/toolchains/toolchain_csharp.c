/* Compiles C# with the compiler of a .NET SDK, or else with Mono's, which knows only C# 7. */
#include "base/paths.h"
#include "base/text.h"
#include "runner/versions/toolchains/toolchain.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

#define COMMON_FLAGS "-nologo -optimize+ -unsafe -warn:0 -langversion:latest -define:TRACE"
#define MCS "mcs " COMMON_FLAGS " -r:System.Numerics -out:" BUILT_PROGRAM ".exe"
#define CSC_FLAGS COMMON_FLAGS " -noconfig -debug:embedded -out:" BUILT_PROGRAM ".dll"
#define USINGS_FILE "sensei-usings.cs"

static const char implicit_usings[] =
    "global using System; global using System.Collections.Generic; global using System.IO;\n"
    "global using System.Linq; global using System.Net.Http; global using System.Threading;\n"
    "global using System.Threading.Tasks;\n";

/* Takes the version of the libraries that the bot was compiled against. */
#define RUNTIME_CONFIG                                                                             \
    "{\"runtimeOptions\": {\"rollForward\": \"Major\",\n"                                          \
    " \"framework\": {\"name\": \"Microsoft.NETCore.App\", \"version\": \"%s.0\"},\n"              \
    " \"configProperties\": {\"System.Globalization.Invariant\": true}}}\n"

struct dotnet_sdk {
    char *root, *compiler, *references;
};

/* The match with the highest version in its path, or NULL. The caller frees it. */
static char *find_newest(const char *root, const char *pattern)
{
    char *full = path_from(root, pattern);
    glob_t matches = {0};
    const char *newest = NULL;
    if (glob(full, 0, NULL, &matches) == 0)
        for (size_t i = 0; i < matches.gl_pathc; i++)
            if (!newest || strverscmp(matches.gl_pathv[i], newest) > 0)
                newest = matches.gl_pathv[i];
    char *found = newest ? alloc_text(newest) : NULL;
    globfree(&matches);
    free(full);
    return found;
}

/* The folder of the real dotnet, or NULL. The caller frees it. */
static char *find_dotnet_root(void)
{
    const char *variable = getenv("DOTNET_ROOT");
    char *usual = alloc_format("%s/dotnet", variable ? variable : "~/.dotnet");
    char *program = toolchain_find("dotnet", usual);
    char *resolved = program ? realpath(program, NULL) : NULL;
    char *root = resolved ? path_parent(resolved) : NULL;
    free(resolved);
    free(program);
    free(usual);
    return root;
}

/* A runtime alone has no compiler. */
static bool find_sdk(struct dotnet_sdk *sdk)
{
    if (!(sdk->root = find_dotnet_root()))
        return false;
    sdk->compiler = find_newest(sdk->root, "sdk/*/Roslyn/bincore/csc.dll");
    sdk->references = find_newest(sdk->root, "packs/Microsoft.NETCore.App.Ref/*/ref/net*");
    return sdk->compiler && sdk->references;
}

/* They could make a name ambiguous, so a project gets them only if it asks. A file without a
 * project gets them unless it has `using System;`, as CodinGame's stub does. */
static bool wants_implicit_usings(const struct compile_job *job)
{
    const char *main_file = job->compilation->main_file;
    const struct build_file *project = build_find_project(job->build, main_file);
    if (!project)
        return !strstr(buffer_text(&build_find_file(job->build, main_file)->content),
                       "using System;");
    const char *text = buffer_text(&project->content);
    return strcasestr(text, "<ImplicitUsings>enable") || strcasestr(text, "<ImplicitUsings>true");
}

static void add_references(struct strings *words, const char *folder)
{
    struct strings names = {0};
    folder_list(folder, &names);
    for (size_t i = 0; i < names.count; i++)
        if (text_ends_with(names.items[i], ".dll"))
            strings_adopt(words, alloc_format("-r:%s/%s", folder, names.items[i]));
    strings_free(&names);
}

static bool compile_with_sdk(struct compile_job *job, const struct dotnet_sdk *sdk,
                             struct error *error)
{
    static const char *const parts[] = {"host", "shared", "sdk", "packs"};
    for (size_t i = 0; i < COUNT(parts); i++)
        strings_adopt(&job->readable, path_from(sdk->root, parts[i]));
    text_split("DOTNET_gcServer=0 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1", ' ', &job->variables);
    job->limits.tool.name = "csc";
    struct strings words = {0};
    strings_adopt(&words, path_from(sdk->root, "dotnet"));
    strings_add(&words, sdk->compiler);
    text_split(CSC_FLAGS, ' ', &words);
    add_references(&words, sdk->references);
    job_add_sources(job, &words);
    if (wants_implicit_usings(job))
        strings_add(&words, USINGS_FILE);
    char *config = alloc_format(RUNTIME_CONFIG, path_file_name(sdk->references) + strlen("net"));
    bool ok = job_write(job, USINGS_FILE, implicit_usings, error)
              && job_write(job, BUILT_PROGRAM ".runtimeconfig.json", config, error)
              && job_run(job, &words, error);
    free(config);
    strings_free(&words);
    return ok;
}

static bool compile_with_mono(struct compile_job *job, struct error *error)
{
    struct strings words = {0};
    text_split(MCS, ' ', &words);
    job_add_sources(job, &words);
    return job_run(job, &words, error)
           || (job_printed(job, "error CS")
               && fail_usage(error, "Mono's mcs refused it; if it is written for .NET or a C# "
                                    "newer than 7, install the .NET SDK, which sensei prefers"));
}

static bool lacks_package(const struct compile_job *job)
{
    const struct build_file *project = build_find_project(job->build, job->compilation->main_file);
    return project && strstr(buffer_text(&project->content), "<PackageReference")
           && (job_printed(job, "error CS0246") || job_printed(job, "error CS0234"));
}

static bool compile_csharp(struct compile_job *job, struct error *error)
{
    struct dotnet_sdk sdk = {0};
    bool ok = find_sdk(&sdk) ? compile_with_sdk(job, &sdk, error) : compile_with_mono(job, error);
    free(sdk.root);
    free(sdk.compiler);
    free(sdk.references);
    return ok
           || (lacks_package(job)
               && fail_outside_library(error, "a package", "dotnet publish -o out",
                                       "'cmd:dotnet out/NAME.dll' --with out"));
}

static bool describe_csharp(struct build *build, const struct compilation *compilation,
                            struct error *error)
{
    (void)compilation;
    if (build_find_file(build, BUILT_PROGRAM ".exe"))
        return describe_interpreted(build, "mono", BUILT_PROGRAM ".exe", error);
    char *root = find_dotnet_root(), *dotnet = root ? path_from(root, "dotnet") : NULL;
    bool ok = describe_interpreted(build, dotnet ? dotnet : "dotnet", BUILT_PROGRAM ".dll", error);
    free(dotnet);
    free(root);
    return ok;
}

const struct toolchain csharp_toolchain = {
    .compile = compile_csharp, .describe = describe_csharp, .reads_utf16 = true};
