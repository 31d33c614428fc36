/* What `sensei referee` prints. */
#ifndef CLI_PRINT_REFEREES_H
#define CLI_PRINT_REFEREES_H

#include "cli/print/json_csv.h"
#include "runner/referees/referee.h"

/* All of them for a NULL name. */
bool referees_print(struct db *db, const struct arguments *arguments, const char *name,
                    struct error *error);
bool referees_print_added(struct db *db, const struct arguments *arguments,
                          const struct referee *referee, struct error *error);

#endif
