/* The tables `summary` and `pairing`, which hold each bot's running totals. Call these functions
 * within a transaction: db_end reports a failure.
 *
 * A duel against a withdrawn bot stays stored but is left out of them, so that the others stand as
 * if it had never entered. In a knockout it still counts, since it decided who went on. So does a
 * game of more seats, which still orders the others. */
#ifndef DB_TABLES_SUMMARIES_H
#define DB_TABLES_SUMMARIES_H

#include "db/tables/games.h"
#include "db/tables/tournaments.h"

/* The condition, on a tournament and an entrant, that the entrant's games are left out. */
#define LEAVES_OUT_DUELS "seats = 2 AND format <> 'knockout' AND withdrawn"
/* The condition that a row of `result`, in the tournament ?2, is chosen (game_set.h) and not left
 * out. The first subquery is worked out once, so it costs nothing while no bot is withdrawn. */
#define RESULT_COUNTS                                                                                        \
    "is_chosen(result.game_id) AND (NOT EXISTS (SELECT 1 FROM tournament JOIN entrant ON tournament_id = id" \
    "  WHERE id = ?2 AND " LEAVES_OUT_DUELS ")"                                                              \
    " OR NOT EXISTS (SELECT 1 FROM result other CROSS JOIN entrant"                                          \
    "  USING (tournament_id, version_id) WHERE other.game_id = result.game_id AND withdrawn))"
/* 1 or -1: what to multiply a score in that tournament by, for the best to be the lowest. */
#define SCORE_TO_COST(id)                                                                          \
    "(SELECT iif(options ->> '$.referee.lower_is_better', 1, -1) FROM tournament WHERE id = " id ")"

/* Adds a game that has just been stored. */
void summaries_add(struct db *db, const struct game_record *record);
/* Takes a bot's duels out of the sums of a league of two seats, or puts them back. Call it once for
 * each bot, right after its row of `entrant` has changed. */
void summaries_recount(struct db *db, const struct tournament *league, const struct entrant *bot);
/* `analysis` is JSON. */
void summaries_save_analysis(struct db *db, int64_t tournament_id, int round, int64_t version_id,
                             const char *analysis);
/* A text that changes whenever the tournament's analysis would. The caller frees it. */
char *summaries_revision(struct db *db, int64_t tournament_id) NEVER_NULL;
/* Marks the saved analysis as up to date if `revision` still holds, and it was for these seeds. */
void summaries_mark_analysed(struct db *db, const struct tournament *tournament,
                             const char *revision);
/* Rounds a mean thinking time as it is stored and summed. */
double summaries_round_us(double time_us);

#endif
