/* Stored games, filtered and sorted, a page at a time. */
#ifndef DB_QUERIES_GAME_SEARCH_H
#define DB_QUERIES_GAME_SEARCH_H

#include "db/sqlite/db.h"
#include "db/sqlite/game_set.h"

enum game_order {
    GAMES_NEWEST,
    GAMES_OLDEST,
    GAMES_LOWEST,
    GAMES_HIGHEST,
    GAMES_FIRST,
    GAMES_LAST
};

struct tournament;
/* The order that starts with a bot's best games in this tournament, or with its worst. */
enum game_order game_order_by_merit(const struct tournament *tournament, bool best_first);

/* A game matches if one of its sides does. 0 or NULL means any. The strings are borrowed. */
struct game_filter {
    int64_t tournament_id;
    const char *bots, *opponents; /* JSON arrays of versions' ids */
    const char *outcome;
    const char *status; /* "fault" is any but "ok" */
    bool counted;       /* only the games that the standings count; see summaries.h */
    bool has_replay;
    bool has_seed;
    uint64_t seed;
    enum game_order order;
    const struct game_set *among; /* borrowed; a side must be one of its seats */
};

enum { SEARCH_POSITION_PARTS = 4 };

/* The position of a search. `{0}` is the start. */
struct search_position {
    bool started;
    int64_t parts[SEARCH_POSITION_PARTS];
};

/* Up to `limit` games after `*position`, which moves to the last of them, or to `{0}` if no more
 * follow. The rows are those of game_rows.h, with `tournament`, `game` and the `seat` that matched.
 * Each player has the flag `matched`. In order of score or rank, a game comes once for each such
 * value among the seats that match. */
cJSON *game_search(struct db *db, const struct game_filter *filter,
                   struct search_position *position, size_t limit, struct error *error);
/* Deletes the rows whose game a search in that order has given before, for another side. */
void game_search_drop_repeats(cJSON *games, enum game_order order);

#endif
