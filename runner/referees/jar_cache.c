#include "runner/referees/jar_cache.h"

#include "base/embedded.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/subprocess.h"
#include "base/text.h"
#include "db/tables/versions.h"
#include "runner/versions/toolchains/interpreter.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CLASSES "com/codingame/gameengine/runner/"
#define JAVAC "com.sun.tools.javac.Main"
/* As classes, since a JRE may have these tools without their commands, as Debian's does. The
 * target is old, since a version manager's `java` may later start another Java. */
#define COMPILE                                                                                    \
    JAVAC " -proc:none -source 11 -target 11 -XDstringConcat=inline -cp . -d . Agent.java "        \
          "CommandLinePlayerAgent.java SenseiInput.java SenseiLauncher.java"
#define PACK                                                                                       \
    "sun.tools.jar.Main cf agent.jar " CLASSES "CommandLinePlayerAgent.class " CLASSES             \
    "SenseiInput.class " CLASSES "SenseiLauncher.class"

enum { NAME_CHARACTERS = 20 };

extern const struct embedded jar_agent_sources[];

void jar_cache_free(struct jar_cache *cache)
{
    free(cache->java);
    free(cache->folder);
    free(cache->agent);
    *cache = (struct jar_cache){0};
}

/* What the JVM itself compares before it uses an archive. */
static void add_stamp(struct buffer *key, const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0)
        buffer_printf(key, " %jd %jd", (intmax_t)status.st_size, (intmax_t)status.st_mtime);
}

/* Frees the key and the folder. */
static char *path_by_key(char *folder, struct buffer *key, const char *extension)
{
    char *path = alloc_format("%s/%.*s%s", folder, NAME_CHARACTERS, hash_of(key).hex, extension);
    buffer_free(key);
    free(folder);
    return path;
}

static bool find_folder(struct jar_cache *cache, struct error *error)
{
    char *top = path_for_user("XDG_CACHE_HOME", ".cache", "sensei/java", error);
    if (!top)
        return false;
    struct buffer key = {0};
    char *real = realpath(cache->java, NULL);
    buffer_add_text(&key, real ? real : cache->java);
    free(real);
    add_stamp(&key, cache->java);
    for (const struct embedded *source = jar_agent_sources; source->path; source++)
        buffer_add(&key, source->bytes, embedded_size(source));
    cache->folder = path_by_key(top, &key, "");
    return folder_create(cache->folder, error)
           || fail_within(error, "set XDG_CACHE_HOME to a folder that sensei may write to");
}

static bool run_tool(const char *java, const char *arguments, const char *folder,
                     struct buffer *output, struct error *error)
{
    struct strings words = {0};
    strings_add(&words, java);
    strings_add(&words, "-XX:TieredStopAtLevel=1");
    text_split(arguments, ' ', &words);
    bool ok =
        subprocess_run(&(struct subprocess){.words = &words, .folder = folder}, output, error);
    strings_free(&words);
    return ok;
}

static bool write_sources(const char *folder, struct error *error)
{
    bool ok = true;
    for (const struct embedded *source = jar_agent_sources; ok && source->path; source++) {
        char *path = path_from(folder, source->path);
        ok = file_create(path, source->bytes, embedded_size(source), S_IRUSR | S_IWUSR, error);
        free(path);
    }
    return ok;
}

/* Of several processes that build it at once, the first wins: archives depend on the file's time.
 */
static bool install_agent(const char *folder, const char *agent, struct error *error)
{
    char *built = path_from(folder, "agent.jar");
    bool ok = link(built, agent) == 0 || path_is_file(agent) || rename(built, agent) == 0
              || fail_errno(error, "cannot create %s", agent);
    free(built);
    return ok;
}

/* Without a compiler it succeeds, and leaves no file. */
static bool build_agent(const char *java, const char *agent, struct error *error)
{
    char *folder = alloc_format("%s-XXXXXX", agent);
    struct buffer output = {0};
    bool ok = (mkdtemp(folder) || fail_errno(error, "cannot create %s", folder))
              && write_sources(folder, error) && run_tool(java, COMPILE, folder, &output, error)
              && run_tool(java, PACK, folder, &output, error)
              && install_agent(folder, agent, error);
    if (!ok && strstr(buffer_text(&output), "main class " JAVAC))
        ok = true;
    else if (!ok && output.length > 0)
        error_append(error, ":\n%s", output.bytes);
    struct error ignored; /* it is only a cache */
    folder_remove(folder, &ignored);
    buffer_free(&output);
    free(folder);
    return ok || fail_within(error, "cannot build the classes that lift a referee's time limit");
}

bool jar_cache_open(struct jar_cache *cache, struct error *error)
{
    *cache = (struct jar_cache){.java = program_on_path("java")};
    if (!cache->java)
        return fail(error, "a jar needs java, which is not on the PATH; on Debian or Ubuntu, "
                           "install the package default-jdk-headless");
    if (!find_folder(cache, error))
        return false;
    char *agent = path_from(cache->folder, "agent.jar");
    bool ok = path_is_file(agent) || build_agent(cache->java, agent, error);
    cache->agent = path_is_file(agent) ? alloc_text(agent) : NULL;
    free(agent);
    return ok;
}

char *jar_cache_archive(const struct jar_cache *cache, const struct jar_launch *launch)
{
    struct buffer key = {0};
    buffer_add_text(&key, launch->jar);
    char *folder = path_by_key(alloc_text(cache->folder), &key, "");
    add_stamp(&key, launch->jar);
    if (launch->agent)
        add_stamp(&key, launch->agent);
    return path_by_key(folder, &key, ".jsa");
}

char *jar_cache_make_room(const char *archive, struct error *error)
{
    char *folder = path_parent(archive), *draft = alloc_format("%s/XXXXXX", folder);
    struct error ignored; /* another process may be doing the same */
    folder_remove(folder, &ignored);
    int fd = folder_create(folder, error) ? mkostemp(draft, O_CLOEXEC) : -1;
    free(folder);
    if (fd >= 0) {
        close(fd);
        return draft;
    }
    error_set_errno(error, "cannot create %s", draft);
    free(draft);
    return NULL;
}
