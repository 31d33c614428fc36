/* Finds out how a jar is to be run, by playing a few short games with it. */
#ifndef RUNNER_REFEREES_JAR_TRIAL_H
#define RUNNER_REFEREES_JAR_TRIAL_H

#include "runner/referees/referee.h"

/* Fills in the words, the files, the traits and `jar`. The folder must be set; so must the seats,
 * or be 0 to find them out. */
bool referee_read_jar(struct referee *referee, const char *path, struct error *error);

#endif
