/* How one player's versions have done in a ladder, for that player's own page. The rows hold the
 * causes of the player's faults, and never a rival's. Each costs the same however many games there
 * are. Call these within a transaction: a failure gives no rows, and db_end reports it. */
#ifndef DB_QUERIES_LADDER_RESULTS_H
#define DB_QUERIES_LADDER_RESULTS_H

#include "db/sqlite/db.h"

/* All that the player has uploaded, the newest first:
 * {version_id, bot, version, created_at, games, faults, wins, draws, losses, mean_place,
 * was_entered, is_playing}. */
cJSON *ladder_results_versions(struct db *db, int64_t ladder_id, size_t player) NEVER_NULL;
/* The version that the player entered last, or 0. */
int64_t ladder_results_last_entered(struct db *db, int64_t ladder_id, size_t player);

enum result_choice {
    RESULTS_LATEST,
    RESULTS_LOST, /* the latest of its recent games that it did not win; in a solo game, the worst
                   */
    RESULTS_FAULTY,
};

/* {id, played_at, turns, score, rank, outcome, status, cause, fault_turn, warning, rivals}, where
 * each rival is {bot, version, score, rank}. */
cJSON *ladder_results_games(struct db *db, int64_t ladder_id, int64_t version_id,
                            enum result_choice choice, int limit) NEVER_NULL;
/* {bot, playing_id, wins, draws, losses} against each version that plays and has met it; and, with
 * a null id, against all of a player's retired versions together. */
cJSON *ladder_results_by_rival(struct db *db, int64_t ladder_id, int64_t version_id) NEVER_NULL;

#endif
