/* What `run`, `compare`, `tune` and `resume` share: their flags, playing and reporting. */
#ifndef CLI_RUN_COMMON_H
#define CLI_RUN_COMMON_H

#include "cli/arguments.h"
#include "runner/tournament/supervisor.h"

/* --name, --set, --seed, --seed-list */
extern const struct flag description_flags[];
/* --jobs */
extern const struct flag jobs_flags[];
/* --shard */
extern const struct flag shard_flags[];

/* Reads the flags above and --trusted. The caller sets the cache and the progress callback. */
bool read_supervisor_options(const struct arguments *arguments, struct supervisor_options *options,
                             struct error *error);

/* Runs a command whose words are "GAME BOT...". `test` is NULL except for a comparison; see
 * runner/tournament/description.h. */
bool describe_and_play(const struct arguments *arguments, cJSON *test, struct error *error);
/* The same for a tuning. */
bool describe_and_tune(const struct arguments *arguments, struct error *error);
/* Runs a command whose words are "[NAME]". */
bool resume_and_play(struct db *db, const struct arguments *arguments, struct error *error);

#endif
