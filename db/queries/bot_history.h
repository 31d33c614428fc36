/* What bots have done, across tournaments, read from the summaries. docs/reference/json-and-http.md
 * lists the keys. */
#ifndef DB_QUERIES_BOT_HISTORY_H
#define DB_QUERIES_BOT_HISTORY_H

#include "db/sqlite/db.h"

/* The versions that `my`, `my@2`, `my@previous` or `my@best` names, the newest build first:
 * {id, game, bot, version, parameters}. A bare name gives them all. `game` may be NULL. None at
 * all is ERROR_NOT_FOUND. */
cJSON *bot_history_find_versions(struct db *db, const char *label, const char *game,
                                 struct error *error);

/* Call the rest within a transaction: a failure gives no rows, and db_end reports it. */

/* A row for each bot, by name and then game, from the one after that name and game. */
cJSON *bot_history_bots(struct db *db, const char *after_name, const char *after_game,
                        int limit) NEVER_NULL;
/* {bot} for each name, in their order. */
cJSON *bot_history_names(struct db *db, int limit) NEVER_NULL;
/* One bot's latest versions. */
cJSON *bot_history_versions(struct db *db, const char *game, const char *name,
                            int limit) NEVER_NULL;
/* A version's totals in the last round that it played of each of its latest tournaments.
 * `all_games`, `all_faults` and `points` cover every round. */
cJSON *bot_history_appearances(struct db *db, int64_t version_id, int limit) NEVER_NULL;
/* The name of the latest tournament in which it played, even if those games no longer count, or "".
 * The caller frees it. */
char *bot_history_last_tournament(struct db *db, int64_t version_id) NEVER_NULL;
/* The thinking times of its last games in one tournament, oldest first. */
cJSON *bot_history_thinking(struct db *db, int64_t version_id, int64_t tournament_id,
                            int limit) NEVER_NULL;
/* A tournament's first bots, in the order of entry: {bot, version, parameters, variant}. */
cJSON *bot_history_entrants(struct db *db, int64_t tournament_id, int limit) NEVER_NULL;

#endif
