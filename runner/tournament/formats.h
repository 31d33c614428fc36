/* Tournament formats, which decide who plays whom. A format plans one round at a time from the
 * stored games, so a tournament can resume at any point. */
#ifndef RUNNER_TOURNAMENT_FORMATS_H
#define RUNNER_TOURNAMENT_FORMATS_H

#include "db/tables/tournaments.h"
#include "runner/games/settings.h"
#include "runner/tournament/round_plan.h"

struct format {
    const char *name;
    int least_seats, most_seats;
    size_t least_bots;
    bool (*plan)(struct db *db, const struct tournament *tournament, struct round_plan *plan,
                 struct error *error);
    /* Decides a round whose games are all stored, and says whether another follows. NULL in a
     * format of one round, which bots and seeds can join at any time. */
    bool (*conclude)(struct db *db, const struct tournament *tournament, int round, bool *more,
                     struct error *error);
};

/* Adds the names of the formats that suit some number of seats in this range. */
void format_names(int least_seats, int most_seats, struct strings *names);
/* A seat for each bot, or as near to that as the game and the format allow. `name` may be NULL. */
int format_default_seats(const struct game *game, const char *name, size_t bots);
/* A NULL name gives the game's default. An unknown or unsuitable one is a usage error. */
const struct format *format_find(const struct settings *settings, const char *name,
                                 struct error *error);

#endif
