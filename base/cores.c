/* cgroups(7) and proc(5) describe the files. Both versions of cgroups may be mounted at once, and a
 * container's mount may show only a subtree. */
#include "base/cores.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"

#include <limits.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MOST_PROC_BYTES = 16 << 20, QUOTA_BYTES = 64 };
/* The fields of a line of mountinfo. Optional ones follow the first six, so the rest are counted
 * from its end. */
enum { MOUNT_ROOT = 3, MOUNT_POINT = 4, TYPE_FROM_END = 3, OPTIONS_FROM_END = 1 };
enum { LEAST_MOUNT_FIELDS = 10 };

static bool lists_cpu(const char *names)
{
    char *padded = alloc_format(",%s,", names);
    bool found = strstr(padded, ",cpu,");
    free(padded);
    return found;
}

/* The process's cgroup in version 2, or for version 1's cpu controller. NULL if it has none. */
static char *find_cgroup(const char *cgroups, bool is_v2)
{
    struct strings lines = {0};
    char *found = NULL;
    text_split(cgroups, '\n', &lines);
    for (size_t i = 0; !found && i < lines.count; i++) {
        char *path = lines.items[i]; /* ID:CONTROLLERS:PATH */
        strsep(&path, ":");
        const char *controllers = strsep(&path, ":");
        if (path && *path == '/' && (is_v2 ? !*controllers : lists_cpu(controllers)))
            found = alloc_text(path);
    }
    strings_free(&lines);
    return found;
}

static void add_mounted_folders(const char *cgroup, const char *escaped_root,
                                const char *escaped_point, struct strings *folders)
{
    char *root = substitute(escaped_root, "\\040", " ");
    char *point = substitute(escaped_point, "\\040", " ");
    if (*root == '/' && *point == '/' && path_is_within(cgroup, root)) {
        char *folder = path_from(point, path_below(cgroup, root));
        for (bool is_top = false; !is_top && path_is_within(folder, point);) {
            strings_add(folders, folder);
            is_top = text_equal(folder, "/");
            char *parent = path_parent(folder);
            free(folder);
            folder = parent;
        }
        free(folder);
    }
    free(root);
    free(point);
}

static void add_folders_of_mount(const char *cgroups, const struct strings *fields,
                                 struct strings *folders)
{
    const char *type = fields->items[fields->count - TYPE_FROM_END];
    const char *options = fields->items[fields->count - OPTIONS_FROM_END];
    bool is_v2 = text_equal(type, "cgroup2");
    bool has_cpu = is_v2 || (text_equal(type, "cgroup") && lists_cpu(options));
    char *cgroup = has_cpu ? find_cgroup(cgroups, is_v2) : NULL;
    if (cgroup)
        add_mounted_folders(cgroup, fields->items[MOUNT_ROOT], fields->items[MOUNT_POINT], folders);
    free(cgroup);
}

void cgroup_cpu_folders(const char *cgroups, const char *mounts, struct strings *folders)
{
    struct strings lines = {0};
    text_split(mounts, '\n', &lines);
    for (size_t i = 0; i < lines.count; i++) {
        struct strings fields = {0};
        text_split(lines.items[i], ' ', &fields);
        if (fields.count >= LEAST_MOUNT_FIELDS)
            add_folders_of_mount(cgroups, &fields, folders);
        strings_free(&fields);
    }
    strings_free(&lines);
}

static void add_file(struct buffer *out, const char *folder, const char *name)
{
    char *path = path_from(folder, name), text[QUOTA_BYTES] = "";
    file_peek(path, text, sizeof text);
    buffer_add_text(out, text);
    free(path);
}

static int folder_quota_cores(const char *folder)
{
    /* Either version gives a quota and then its period. Without one, the quota is "max" or -1. */
    struct buffer text = {0};
    add_file(&text, folder, "cpu.max");
    add_file(&text, folder, "cpu.cfs_quota_us");
    add_file(&text, folder, "cpu.cfs_period_us");
    char *rest;
    long long quota_us = strtoll(buffer_text(&text), &rest, 10);
    long long period_us = strtoll(rest, NULL, 10);
    buffer_free(&text);
    if (quota_us <= 0 || period_us <= 0)
        return INT_MAX;
    return (int)MAX(1, MIN(quota_us / period_us, INT_MAX));
}

int cgroup_quota_cores(const struct strings *folders)
{
    int least = INT_MAX;
    for (size_t i = 0; i < folders->count; i++) {
        int cores = folder_quota_cores(folders->items[i]);
        least = MIN(least, cores);
    }
    return least;
}

void cgroup_own_folders(struct strings *folders)
{
    struct buffer cgroups = {0}, mounts = {0};
    struct error ignored; /* a kernel may lack cgroups */
    if (file_read("/proc/self/cgroup", MOST_PROC_BYTES, &cgroups, &ignored)
        && file_read("/proc/self/mountinfo", MOST_PROC_BYTES, &mounts, &ignored))
        cgroup_cpu_folders(buffer_text(&cgroups), buffer_text(&mounts), folders);
    buffer_free(&cgroups);
    buffer_free(&mounts);
}

int usable_cores(void)
{
    cpu_set_t set;
    int cores = sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set) : 1;
    struct strings folders = {0};
    cgroup_own_folders(&folders);
    int quota = cgroup_quota_cores(&folders);
    strings_free(&folders);
    return MIN(cores, quota);
}
