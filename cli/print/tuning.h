/* A tuning in the terminal. */
#ifndef CLI_PRINT_TUNING_H
#define CLI_PRINT_TUNING_H

#include "cli/arguments.h"
#include "db/tables/tournaments.h"

/* Prints the parameters' ranges on standard error, so that a typo shows before a long search. */
bool tuning_print_ranges(struct db *db, const struct tournament *tuning, struct error *error);
/* Follows --json and --csv. */
bool tuning_print(struct db *db, const struct arguments *arguments, const struct tournament *tuning,
                  struct error *error);

#endif
