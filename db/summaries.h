/* Keeping the tables `summary` and `pairing`. For this folder only (see sql.h).
 *
 * A duel against a withdrawn bot stays stored but is left out of them, so that the others stand as
 * if it had never entered. In a knockout it still counts, since it decided who went on. */
#ifndef DB_SUMMARIES_H
#define DB_SUMMARIES_H

#include "results.h"

/* For a game that has just been stored. */
void summaries_add(struct db *db, const struct game_record *record);
void summaries_rebuild(struct db *db, int64_t tournament_id);

#endif
