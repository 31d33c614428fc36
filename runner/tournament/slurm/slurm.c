#include "runner/tournament/slurm/slurm.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/subprocess.h"
#include "base/text.h"
#include "runner/tournament/slurm/shared_dir.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The script is constant and takes paths as arguments, so the user's text is never run as code. */
static const char script[] =
    "#!/bin/sh\n"
    "program=$1 folder=$2 tasks=$3\n"
    "shift 3\n"
    "exec \"$program\" slurm-task \"$folder\" --shard \"$SLURM_ARRAY_TASK_ID/$tasks\" \\\n"
    "    --jobs \"${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}\" \"$@\"\n";

/* A user's defaults for these commands could hide our tasks from us. */
static const char *const filter_variables[] = {
    "SQUEUE_ACCOUNT", "SQUEUE_LICENSES",     "SQUEUE_PARTITION",  "SQUEUE_QOS",
    "SQUEUE_STATES",  "SCANCEL_ACCOUNT",     "SCANCEL_PARTITION", "SCANCEL_QOS",
    "SCANCEL_STATE",  "SCANCEL_INTERACTIVE",
};

/* Frees the words. An error quotes the command's output. */
static bool run_command(struct strings *words, struct buffer *output, struct error *error)
{
    bool ok = subprocess_run(&(struct subprocess){.words = words}, output, error);
    while (!ok && text_ends_with(buffer_text(output), "\n"))
        buffer_set_length(output, output->length - 1);
    if (!ok && error->kind != ERROR_INTERRUPTED && output->length > 0)
        error_append(error, ":\n%.2000s", output->bytes);
    strings_free(words);
    return ok;
}

static bool run_quietly(struct strings *words, struct error *error)
{
    struct buffer output = {0};
    bool ok = run_command(words, &output, error);
    buffer_free(&output);
    return ok;
}

bool slurm_check(struct error *error)
{
    for (size_t i = 0; i < COUNT(filter_variables); i++)
        unsetenv(filter_variables[i]); /* fails only for a malformed name */
    struct strings words = {0};
    strings_add(&words, "sbatch");
    strings_add(&words, "--version");
    return run_quietly(&words, error) || fail_within(error, "--slurm needs Slurm");
}

/* As in --array=1-3,7-7 */
static char *array_flag(const int64_t *missing_by_shard, int64_t count)
{
    struct buffer flag = {0};
    for (int64_t i = 0; i < count; i++) {
        if (missing_by_shard[i] == 0)
            continue;
        if (i == 0 || missing_by_shard[i - 1] == 0)
            buffer_printf(&flag, "%s%" PRId64, flag.length ? "," : "--array=", i + 1);
        if (i + 1 == count || missing_by_shard[i + 1] == 0)
            buffer_printf(&flag, "-%" PRId64, i + 1);
    }
    return buffer_take(&flag);
}

/* Our flags come last, so they override the user's. */
static void add_flags(struct strings *words, const char *folder,
                      const struct slurm_options *options, const int64_t *missing_by_shard)
{
    for (size_t i = 0; i < options->flags.count; i++) {
        const char *flag = options->flags.items[i];
        strings_adopt(words, alloc_format("%s%s", flag[0] == '-' ? "" : "--", flag));
    }
    /* A requeued task would repeat games whose results it has already written. */
    strings_add(words, "--no-requeue");
    strings_add(words, "--ntasks=1");
    char *escaped = substitute(folder, "%", "%%");
    strings_adopt(words, alloc_format("--output=%s/%%a.log", escaped));
    free(escaped);
    strings_adopt(words, alloc_format("--chdir=%s", folder));
    strings_adopt(words, alloc_format("--job-name=%s", path_file_name(folder)));
    strings_adopt(words, array_flag(missing_by_shard, options->tasks));
    if (options->cores > 0)
        strings_adopt(words, alloc_format("--cpus-per-task=%" PRId64, options->cores));
}

bool slurm_submit(const char *folder, const struct slurm_options *options,
                  const int64_t *missing_by_shard, struct error *error)
{
    if (strchr(folder, '\\'))
        return fail_usage(error,
                          "Slurm cannot write logs to %s, for the backslash; give another --shared",
                          folder);
    char *program = realpath("/proc/self/exe", NULL);
    if (!program)
        return fail_errno(error, "cannot find the running program");
    char *script_path = alloc_format("%s/" SHARED_DIR_SCRIPT, folder);
    struct strings words = {0};
    strings_add(&words, "sbatch");
    add_flags(&words, folder, options, missing_by_shard);
    strings_adopt(&words, script_path);
    strings_adopt(&words, program);
    strings_add(&words, folder);
    strings_adopt(&words, alloc_format("%" PRId64, options->tasks));
    if (options->trusted)
        strings_add(&words, "--trusted");
    if (options->referee_digest)
        strings_adopt(&words, alloc_format("--referee=%s", options->referee_digest));
    bool ok = file_create(script_path, script, strlen(script), S_IRWXU, error)
              && (run_quietly(&words, error) || fail_within(error, "Slurm took no tasks"));
    strings_free(&words);
    return ok;
}

static struct strings command_for_array(const char *command, const char *folder)
{
    struct strings words = {0};
    strings_add(&words, command);
    strings_adopt(&words, alloc_format("--name=%s", path_file_name(folder)));
    strings_adopt(&words, alloc_format("--user=%lu", (unsigned long)getuid()));
    return words;
}

bool slurm_read_queue(const char *folder, struct slurm_queue *queue, struct error *error)
{
    static const char *const flags[] = {"--all", "--array", "--noheader", "--format=task %T"};
    struct strings words = command_for_array("squeue", folder), lines = {0};
    for (size_t i = 0; i < COUNT(flags); i++)
        strings_add(&words, flags[i]);
    struct buffer output = {0};
    bool ok = run_command(&words, &output, error);
    text_split(buffer_text(&output), '\n', &lines);
    if (ok)
        *queue = (struct slurm_queue){0};
    for (size_t i = 0; ok && i < lines.count; i++)
        if (text_equal(lines.items[i], "task PENDING"))
            queue->waiting++;
        else if (text_starts_with(lines.items[i], "task "))
            queue->running++;
    strings_free(&lines);
    buffer_free(&output);
    return ok || fail_within(error, "cannot ask Slurm about its tasks");
}

bool slurm_cancel(const char *folder, struct error *error)
{
    struct strings words = command_for_array("scancel", folder);
    return run_quietly(&words, error) || fail_within(error, "cannot cancel Slurm's tasks");
}
