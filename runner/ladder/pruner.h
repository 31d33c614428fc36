/* The thread that keeps a ladder's database within its disk limit, on a connection of its own.
 *
 * The limit counts the database's files, with all that is in them. A share of it is set aside for
 * the write-ahead log, and the oldest recordings are pruned to keep the pages in use within the
 * rest. New games reuse the freed pages, so the file stops growing. */
#ifndef RUNNER_LADDER_PRUNER_H
#define RUNNER_LADDER_PRUNER_H

#include "base/error.h"

#include <stdint.h>

struct disk_state {
    int64_t used_bytes, limit_bytes;
    bool is_over;           /* all that may be pruned is gone, and it is not enough */
    bool is_nearly_full;    /* the disk is; play waits, which leaves room for people's changes */
    bool is_held_by_reader; /* the write-ahead log is large and cannot be emptied; play waits */
};

struct pruner;

/* The path must outlive it. */
struct pruner *pruner_start(const char *db_path, int64_t ladder_id, struct error *error);
/* Any thread may ask. */
struct disk_state pruner_state(struct pruner *pruner);
/* Finishes pruning, unless Ctrl-C was pressed, and frees it. Accepts NULL. */
void pruner_stop(struct pruner *pruner);

/* Reads a limit as typed, such as "20G". */
bool disk_limit_parse(const char *typed, int64_t *bytes, struct error *error);

#endif
