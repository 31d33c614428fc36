/* Helpers for building the JSON of a results page. */
#ifndef WEB_RESULTS_PAGE_DATA_H
#define WEB_RESULTS_PAGE_DATA_H

#include "db/queries/spelling.h"
#include "db/tables/tournaments.h"
#include "web/http/route.h"

enum { PAGE_SUGGESTIONS = 200 };

/* Adds a query's result to the page. Returns false if `value` is NULL, as after a failed query. */
bool page_add(cJSON *page, const char *key, cJSON *value);
/* For rows that were read with `limit + 1`: drops the extra row, and returns whether it existed. */
bool page_trim(cJSON *rows, int limit);
/* The first row whose member `key` equals `value`, or NULL. */
cJSON *page_find(const cJSON *rows, const char *key, const cJSON *value);
/* Applies page_describe_game to game_search's rows, and takes `own`, the one that matched the
 * search, out of each row's `players`. In a duel, `other` is the one that is left. */
bool page_arrange_games(struct db *db, cJSON *games, struct error *error);
/* Sets `seats`, and the flags `many_seats` (more than two), `lower_is_better` and `unpaired`. */
void page_describe_seats(cJSON *page, const struct tournament *tournament);
/* The name in a form's field, without spaces around it and as `spell` finds it, for the caller to
 * free. NULL if the field is blank. */
char *page_read_name(struct db *db, const struct fields *form, const char *field,
                     spelling_finder *spell);
/* The bots' names that a form suggests. */
cJSON *page_suggest_bots(struct db *db) NEVER_NULL;
/* Parses the value of the parameter `seed`. */
bool page_read_seed(const char *text, uint64_t *seed, struct error *error);
/* Adds `title`, `turn_word`, `labels` and `changed_options` to an object that has `game`, and may
 * have `options`. */
bool page_describe_game(cJSON *game, struct error *error);

#endif
