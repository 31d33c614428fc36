/* How many cores this process can keep busy, and the cgroups that limit it. */
#ifndef BASE_CORES_H
#define BASE_CORES_H

#include "base/buffer.h"

/* Those that it may run on, but no more than the CPU quotas of its cgroups pay for. At least 1. */
int usable_cores(void);

/* Adds the folders of a process's cgroup and its ancestors, as far as they are mounted: those of
 * version 2, and of version 1's cpu controller. The arguments are the texts of its `cgroup` and
 * `mountinfo` in /proc. */
void cgroup_cpu_folders(const char *cgroups, const char *mounts, struct strings *folders);
/* The same for this process. */
void cgroup_own_folders(struct strings *folders);
/* The least CPU quota in those folders, in whole cores and at least 1. INT_MAX if there is none. */
int cgroup_quota_cores(const struct strings *folders);

#endif
