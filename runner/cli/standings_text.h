/* A tournament's standings in the terminal. */
#ifndef CLI_STANDINGS_TEXT_H
#define CLI_STANDINGS_TEXT_H

#include "command.h"
#include "tournaments.h"

/* Follows --json and --csv. */
bool standings_print(struct db *db, const struct arguments *arguments,
                     const struct tournament *tournament, struct error *error);

#endif
