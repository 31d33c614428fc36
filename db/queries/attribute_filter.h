/* Finds games by their attributes. A seat fits a condition by its own attribute of that name, or
 * else by the game's, and without either it does not. A tournament of 0 means all. */
#ifndef DB_QUERIES_ATTRIBUTE_FILTER_H
#define DB_QUERIES_ATTRIBUTE_FILTER_H

#include "db/sqlite/game_set.h"

enum { FILTER_MOST_CONDITIONS = 16, FILTER_MOST_NAMES = 100 };

/* Sets `*set` to the seats that fit every condition, each written as "NAME OP VALUE". A malformed
 * one, or a name that no game has, is a usage error. Free `set->seats` whether or not it succeeds.
 */
bool attribute_filter_find(struct db *db, int64_t tournament_id, const struct strings *conditions,
                           struct game_set *set, struct error *error);
/* The name in a condition, for the caller to free. */
char *attribute_filter_name(const char *condition) NEVER_NULL;
/* A condition that compares with exactly that value, for the caller to free. */
char *attribute_filter_write(const char *name, const char *sign, const cJSON *value) NEVER_NULL;
/* Adds the names in use, up to the limit, and the game's own first. Call it within a transaction,
 * whose db_end reports a failure. */
void attribute_filter_names(struct db *db, int64_t tournament_id, struct strings *names);

#endif
