#include "base/format.h"
#include "base/interrupt.h"
#include "cli/bot_flags.h"
#include "cli/run_common.h"
#include "runner/tournament/slurm/task.h"

static bool play_task(const struct arguments *arguments, struct error *error)
{
    struct supervisor_options options = {0};
    struct progress progress;
    bool ok = read_supervisor_options(arguments, &options, error)
              && require_confinement(arguments, error) && interrupt_catch(error)
              && (options.cache = unpack_cache_create(options.trusted, error));
    options.referee_digest = flag_text(arguments, "referee");
    ok = ok && task_play(argument_word(arguments, 0), options, &progress, error);
    if (ok)
        printf("Handed back %s game%s.\n", format_count(progress.stored).text,
               plural(progress.stored));
    unpack_cache_destroy(options.cache);
    return ok;
}

static const struct flag flags[] = {
    {"referee", "DIGEST", "run the referee that has this digest"},
    {0},
};

const struct command slurm_task_command = {
    .name = "slurm-task",
    .words = "DIR",
    .least_words = 1,
    .most_words = 1,
    .summary = "Play one task of 'run --slurm'; Slurm starts this for you",
    .flags = {flags, shard_flags, jobs_flags, trust_flags},
    .run = play_task,
};
