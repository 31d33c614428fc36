/* A tuning in the terminal. */
#ifndef CLI_PRINT_TUNING_H
#define CLI_PRINT_TUNING_H

#include "cli/arguments.h"
#include "db/tables/tournaments.h"

/* Says on standard error what it varies, so that a slip shows before the night is spent. */
bool tuning_print_ranges(struct db *db, const struct tournament *tuning, struct error *error);
/* Follows --json and --csv. */
bool tuning_print(struct db *db, const struct arguments *arguments, const struct tournament *tuning,
                  struct error *error);

#endif
