/* A comparison's report in the terminal. */
#ifndef CLI_COMPARISON_TEXT_H
#define CLI_COMPARISON_TEXT_H

#include "command.h"
#include "tournaments.h"

/* Follows --json, --csv and --require-better. */
bool comparison_print(struct db *db, const struct arguments *arguments,
                      const struct tournament *tournament, struct error *error);

#endif
