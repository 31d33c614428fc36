/* Large tournaments for the benchmarks: invented results, stored the way real ones are. */
#ifndef TESTS_SUPPORT_INVENTED_GAMES_H
#define TESTS_SUPPORT_INVENTED_GAMES_H

#include "db/tables/tournaments.h"
#include "runner/games/game.h"

struct invented_games {
    struct db *db;
    struct tournament *tournament;
    int64_t stored; /* in the order of its schedule */
};

/* Ends the program with the error unless `ok`. The functions below also end it on a failure. */
void must(bool ok, const struct error *error);

/* Not yet saved. Its bots are STEM0, STEM1 and so on, each a little stronger than the last. */
struct tournament invent_tournament(struct db *db, const char *name, const char *game_name,
                                    const char *stem, int bots);
struct tournament invent_tournament_of(struct db *db, const char *name, const struct game *game,
                                       const char *stem, int bots);
void invent_entrant(struct db *db, struct tournament *tournament, const char *stem, int number);
/* Saves the tournament with this many seeds, and stores the games that it lacks. */
void invent_games(struct invented_games *store, int64_t seeds);
void invent_next_game(struct invented_games *store);

#endif
