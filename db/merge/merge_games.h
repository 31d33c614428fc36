/* The step of a merge that takes in games. */
#ifndef DB_MERGE_MERGE_GAMES_H
#define DB_MERGE_MERGE_GAMES_H

#include "db/merge/merge_source.h"

/* Adds the games that all sources have of one tournament, in the order of a single run. */
bool merge_games(struct db *db, const struct tournament *tournament,
                 const struct merge_source *sources, size_t source_count,
                 struct merged_tournament *totals, struct error *error);

#endif
