/* A referee that is any program: its words, with placeholders for the seed and the players. */
#ifndef RUNNER_REFEREES_COMMAND_H
#define RUNNER_REFEREES_COMMAND_H

#include "runner/referees/referee.h"

/* Fills in the words, the files that they name, and the traits that the placeholders imply. The
 * folder must be set; so must the seats, or be 0 to go by the placeholders. */
bool referee_read_command(struct referee *referee, const char *text, struct error *error);

#endif
