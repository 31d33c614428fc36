#include "runner/seat/grants.h"

#include "base/paths.h"
#include "runner/seat/command_environment.h"

#include <glob.h>
#include <pthread.h>
#include <stdlib.h>

/* Not all of /usr, /usr/local or /etc: people keep projects and secrets there. */
static const char *const patterns_for_all[] = {
    "/usr/lib",         "/usr/lib64",       "/lib",         "/lib64", "/usr/local/lib",
    "/usr/local/lib64", "/etc/ld.so.cache", "/dev/urandom",
};

static const char *const patterns_for_commands[] = {
    "/usr/bin", "/bin", "/usr/libexec", "/usr/share", "/usr/local/bin", "/usr/local/libexec",
    "/usr/local/share", "/dev/random", "/etc/localtime",
    /* Runtimes keep parts of themselves in /etc. Mono's keys and the settings of PHP's web servers
     * are left out. */
    "/etc/ssl/openssl.cnf", "/etc/ssl/certs/java", "/etc/java*", "/etc/python3*", "/etc/perl",
    "/etc/mono/config", "/etc/mono/4.5", "/etc/php/*/cli", "/etc/php/*/mods-available"};

static struct strings plugin_grants, command_grants;

static bool is_covered(const struct strings *grants, const char *path)
{
    for (size_t i = 0; i < grants->count; i++)
        if (path_is_within(path, grants->items[i]))
            return true;
    return false;
}

/* Each rule costs time in every game, so those that add nothing here are left out. */
static void add_matches(struct strings *grants, const char *pattern)
{
    glob_t matches = {0};
    if (glob(pattern, 0, NULL, &matches) == 0) {
        for (size_t i = 0; i < matches.gl_pathc; i++) {
            char *path = realpath(matches.gl_pathv[i], NULL);
            if (path && !is_covered(grants, path))
                strings_add(grants, path);
            free(path);
        }
    }
    globfree(&matches);
}

static void find_system_grants(void)
{
    for (size_t i = 0; i < COUNT(patterns_for_all); i++) {
        add_matches(&plugin_grants, patterns_for_all[i]);
        add_matches(&command_grants, patterns_for_all[i]);
    }
    for (size_t i = 0; i < COUNT(patterns_for_commands); i++)
        add_matches(&command_grants, patterns_for_commands[i]);
}

const struct strings *grants_of_system(bool for_command)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_system_grants);
    return for_command ? &command_grants : &plugin_grants;
}

static void add_unless_covered(struct strings *paths, const char *path)
{
    if (path && !is_covered(paths, path))
        strings_add(paths, path);
}

void grants_list(const struct launch *launch, struct strings *paths)
{
    const struct strings *system = grants_of_system(launch->command.count > 0);
    strings_add_all(paths, system);
    if (launch->folder)
        strings_add(paths, launch->folder);
    add_unless_covered(paths, launch->plugin);
    if (launch->command.count > 0) {
        strings_add(paths, launch->command.items[0]);
        add_unless_covered(paths, command_preload_path());
    }
    strings_add_all(paths, &launch->readable);
}
