/* The pages of results. docs/api.md describes what each query gives; what only a template needs,
 * such as places on an axis, is left out under /api. The table's context is a replay_source. */
#ifndef WEB_PAGES_H
#define WEB_PAGES_H

#include "route.h"

extern const struct route page_routes[];

cJSON *query_leaderboard(const struct request *request, struct error *error);
cJSON *query_tournament(const struct request *request, struct error *error);
cJSON *query_tournaments(const struct request *request, struct error *error);
cJSON *query_bot(const struct request *request, struct error *error);
cJSON *query_bots(const struct request *request, struct error *error);
cJSON *query_compare(const struct request *request, struct error *error);
cJSON *query_games(const struct request *request, struct error *error);
bool download_games_csv(const struct request *request, struct response *response,
                        struct error *error);
bool download_games_json(const struct request *request, struct response *response,
                         struct error *error);

/* Adds what a query gave to the page, unless it failed. */
bool page_add(cJSON *page, const char *key, cJSON *value);
/* The page if `ok`; otherwise it is deleted and NULL comes back. */
cJSON *page_if(bool ok, cJSON *page);
/* Of a list that was read with one row too many: drops that, and says whether it was there. */
bool page_trim(cJSON *rows, int limit);
/* The first row whose member `key` equals `value`, or NULL. */
cJSON *page_find(const cJSON *rows, const char *key, const cJSON *value);
/* Names the players of game_search's rows: `own` is the one that matched, `other` any opponent. */
void page_add_sides(cJSON *games);
/* The text of the parameter `seed`. */
bool page_read_seed(const char *text, uint64_t *seed, struct error *error);
/* Adds `title` and `changed_options` to an object with `game` and `options`. */
bool page_describe_game(const struct request *request, cJSON *tournament, struct error *error);

#endif
