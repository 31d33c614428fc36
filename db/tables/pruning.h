/* Deleting a ladder's oldest recordings, with their logs and transcripts. */
#ifndef DB_TABLES_PRUNING_H
#define DB_TABLES_PRUNING_H

#include "db/sqlite/db.h"

/* So many of a ladder's newest games are never pruned. */
enum { PRUNING_KEPT_GAMES = 100 };

enum pruning { PRUNING_DONE, PRUNING_UNFINISHED, PRUNING_EXHAUSTED };

/* Prunes one small batch if the database's pages in use come to more than `target_bytes`. Call it
 * outside a transaction. */
bool pruning_step(struct db *db, int64_t ladder_id, int64_t target_bytes, enum pruning *state,
                  struct error *error);

#endif
