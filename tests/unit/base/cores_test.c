/* CPU quotas, read from cgroups that are plain folders. In a line of mountinfo, TOP stands for the
 * folder that holds them. */
#include "base/cores.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"
#include "tests/support/unit.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define V2_MOUNT "30 24 0:26 / TOP/v2 rw,nosuid shared:4 master:1 - cgroup2 cgroup2 rw,nsdelegate\n"
#define V1_MOUNTS                                                                                  \
    "35 30 0:31 / TOP/cpuset rw - cgroup cgroup rw,cpuset\n"                                       \
    "36 30 0:32 / TOP/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n"

static char *top;

static int create_top(void **state)
{
    (void)state;
    top = scratch_create();
    return 0;
}

static int remove_top(void **state)
{
    (void)state;
    scratch_remove(top);
    return 0;
}

static void put(const char *name, const char *text)
{
    struct error error;
    char *path = path_from(top, name);
    assert_true(file_create(path, text, strlen(text), 0644, &error));
    free(path);
}

static int quota(const char *cgroups, const char *mounts)
{
    char *mounted = substitute(mounts, "TOP", top);
    struct strings folders = {0};
    cgroup_cpu_folders(cgroups, mounted, &folders);
    int cores = cgroup_quota_cores(&folders);
    strings_free(&folders);
    free(mounted);
    return cores;
}

TEST(in_version_2_the_least_quota_on_the_way_up_counts_in_whole_cores)
{
    put("v2/jobs/cpu.max", "350000 100000\n");
    put("v2/jobs/a b:c/cpu.max", "max 100000\n");
    put("v2/jobs/a b:c/wide/cpu.max", "400000 50000\n");
    put("v2/jobs/narrow/cpu.max", "20000 100000\n");
    put("v2/free/cpu.max", "max 100000\n");
    put("cpu.max", "100000 100000\n");
    assert_int_equal(quota("0::/jobs/a b:c/wide\n", V2_MOUNT), 3);
    assert_int_equal(quota("0::/jobs/narrow\n", V2_MOUNT), 1);
    assert_int_equal(quota("0::/free\n", V2_MOUNT), INT_MAX);
    /* A cgroup namespace shows one outside itself like this. */
    assert_int_equal(quota("0::/..\n", V2_MOUNT), INT_MAX);
}

TEST(in_version_1_only_the_cpu_controller_counts)
{
    put("cpu,cpuacct/ci/cpu.cfs_quota_us", "200000\n");
    put("cpu,cpuacct/ci/cpu.cfs_period_us", "100000\n");
    put("cpu,cpuacct/ci/job/cpu.cfs_quota_us", "-1\n");
    put("cpu,cpuacct/ci/job/cpu.cfs_period_us", "100000\n");
    assert_int_equal(quota("5:cpuset:/\n4:cpu,cpuacct:/ci/job\n0::/\n", V1_MOUNTS V2_MOUNT), 2);
    assert_int_equal(quota("5:cpuset:/ci\n4:cpu,cpuacct:/\n0::/ci\n", V1_MOUNTS V2_MOUNT), INT_MAX);
}

TEST(a_container_may_have_only_its_own_cgroup_mounted)
{
    const char *mount = "36 30 0:32 /docker/1f TOP/own\\040cpu ro - cgroup cgroup rw,cpu\n";
    put("own cpu/cpu.cfs_quota_us", "400000\n");
    put("own cpu/cpu.cfs_period_us", "100000\n");
    put("own cpu/step/cpu.cfs_quota_us", "200000\n");
    put("own cpu/step/cpu.cfs_period_us", "100000\n");
    assert_int_equal(quota("4:cpu:/docker/1f\n", mount), 4);
    assert_int_equal(quota("4:cpu:/docker/1f/step\n", mount), 2);
    assert_int_equal(quota("4:cpu:/docker/1f2\n", mount), INT_MAX);
}

TEST(what_cannot_be_read_is_no_quota)
{
    put("v2/odd/cpu.max", "100000 0\n");
    assert_int_equal(quota("0::/odd\n", V2_MOUNT), INT_MAX);
    assert_int_equal(quota("0::/gone\n", V2_MOUNT), INT_MAX);
    assert_int_equal(quota("0\n", V2_MOUNT), INT_MAX);
    assert_int_equal(quota("", ""), INT_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_version_2_the_least_quota_on_the_way_up_counts_in_whole_cores),
        cmocka_unit_test(in_version_1_only_the_cpu_controller_counts),
        cmocka_unit_test(a_container_may_have_only_its_own_cgroup_mounted),
        cmocka_unit_test(what_cannot_be_read_is_no_quota),
    };
    return cmocka_run_group_tests(tests, create_top, remove_top);
}
