#include "confinement.h"

#include "files.h"
#include "grants.h"
#include "seat_roles.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool confinement_check(struct error *error)
{
    struct seat *seat = seat_run_errand(ROLE_TRIAL, &(struct launch){0}, false, error);
    bool confined = seat
                    && (seat_state(seat) == SEAT_REPLIED
                        || fail(error, "a trial process failed: %s", seat_cause(seat)));
    seat_destroy(seat);
    return confined || fail_within(error, "cannot confine bots");
}

/* The resolved path of the file, or of the nearest folder above it that exists; NULL if none. */
static char *resolve_what_exists(const char *path)
{
    char *copy = alloc_text(path), *part = copy, *resolved;
    while (!(resolved = realpath(part, NULL)) && strcmp(part, ".") != 0 && strcmp(part, "/") != 0)
        part = dirname(part);
    free(copy);
    return resolved;
}

/* Compares files rather than names, as Landlock does, to see through links and bind mounts. */
static bool lies_under(const char *resolved, const char *grant)
{
    struct stat granted, step;
    if (stat(grant, &granted) != 0)
        return false;
    char *copy = alloc_text(resolved);
    bool found = false;
    for (char *part = copy; !found; part = dirname(part)) {
        found = stat(part, &step) == 0 && step.st_dev == granted.st_dev
                && step.st_ino == granted.st_ino;
        if (strcmp(part, "/") == 0)
            break;
    }
    free(copy);
    return found;
}

static const char *find_grant(const struct strings *grants, const char *resolved)
{
    for (size_t i = 0; i < grants->count; i++)
        if (lies_under(resolved, grants->items[i]))
            return grants->items[i];
    return NULL;
}

bool confinement_hides(const struct launch *launch, const char *path, struct error *error)
{
    char *resolved = resolve_what_exists(path);
    if (!resolved)
        return fail_errno(error, "cannot resolve %s", path);
    struct strings grants = {0};
    grants_list(launch, &grants);
    const char *grant = find_grant(&grants, resolved);
    bool hidden =
        !grant || fail_usage(error, "the bot could read %s, since it may read %s", path, grant);
    strings_free(&grants);
    free(resolved);
    return hidden;
}

bool confinement_grants_commands(const char *path)
{
    char *resolved = realpath(path, NULL);
    bool granted = resolved && find_grant(grants_of_system(true), resolved);
    free(resolved);
    return granted;
}
