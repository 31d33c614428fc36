/* Runs Slurm's commands. A job array is identified by its folder's name, not by its id, so that it
 * can be found again after its submitter has died. */
#ifndef RUNNER_TOURNAMENT_SLURM_SLURM_H
#define RUNNER_TOURNAMENT_SLURM_SLURM_H

#include "base/buffer.h"

#include <stdint.h>

enum { SLURM_MOST_TASKS = 1000 }; /* Slurm's own default limit */

struct slurm_options {
    int64_t tasks;
    int64_t cores;        /* for each task; 0 leaves it to Slurm */
    struct strings flags; /* for sbatch, with or without their dashes */
    bool trusted;
    const char *referee_digest; /* NULL for a built-in game */
};

struct slurm_queue {
    int64_t waiting, running;
};

/* Fails unless Slurm's commands are there. */
bool slurm_check(struct error *error);
/* Submits a task for each shard that has games missing. */
bool slurm_submit(const char *folder, const struct slurm_options *options,
                  const int64_t *missing_by_shard, struct error *error);
bool slurm_read_queue(const char *folder, struct slurm_queue *queue, struct error *error);
bool slurm_cancel(const char *folder, struct error *error);

#endif
