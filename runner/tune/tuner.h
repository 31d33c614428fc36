/* runner/tune searches for a bot's best parameters. A tuning is stored as a tournament of its own
 * kind, whose games are trials: only their values and results are kept. A comparison of the best
 * values with the starting version ends it.
 *
 *   tuning_description   from a command's request to a stored tuning
 *   tuned_ranges         the parameters that it varies
 *   tuner                plays the trials that are missing (this file)
 *   trial_batches        the search, and the trials that it waits for
 *   tuning_check         the final comparison
 *   tuning_report        the outcome, for the terminal and the pages */
#ifndef RUNNER_TUNE_TUNER_H
#define RUNNER_TUNE_TUNER_H

#include "runner/tournament/supervisor.h"

/* The same as `supervise`, for a tuning's trials. */
bool tuner_play(struct db *db, const struct tournament *tuning,
                const struct supervisor_options *options, struct progress *progress,
                struct error *error);

#endif
