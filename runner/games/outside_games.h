/* Descriptions of games whose rules are someone else's: a referee program's, or a server's. Each
 * is made once and lasts as long as the process, like those of the built-in games. Any thread may
 * ask for one. */
#ifndef RUNNER_GAMES_OUTSIDE_GAMES_H
#define RUNNER_GAMES_OUTSIDE_GAMES_H

#include "base/json.h"
#include "runner/games/game.h"

/* Where a tournament's options hold its referee's traits. So a stored game describes itself, and
 * tournaments of two referees never match. */
#define REFEREE_KEY "referee"
/* Marks the options of a game that is known only by its name. */
#define REMOTE_KEY "remote"

enum { REFEREE_HASH_BYTES = 33 };

enum {
    REFEREED_OPTION_FIRST_TURN_MS = COMMON_OPTION_COUNT,
    REFEREED_OPTION_SEATS,
    REFEREED_OPTION_LEAGUE, /* 0 leaves it to the referee */
    REFEREED_OPTION_REFEREE_MS,
    REFEREED_OPTION_COUNT,
};

enum { REMOTE_OPTION_TICKS = COMMON_OPTION_COUNT, REMOTE_OPTION_COUNT };
enum { REMOTE_LATE_TICKS, REMOTE_POINTS_LOST }; /* its penalties */

/* What must be known of a referee to schedule, rank and show its games. */
struct referee_traits {
    char hash[REFEREE_HASH_BYTES]; /* of its command and its files */
    int least_seats, most_seats;
    bool lower_is_better, ignores_seed, has_leagues;
    int first_turn_ms, turn_ms; /* the referee's own limits; 0 if they are not known */
};

/* The member as a time limit; 0 if it cannot be one. */
int referee_limit_ms(const cJSON *json, const char *key);
bool referee_traits_from_json(const cJSON *json, struct referee_traits *traits,
                              struct error *error);
cJSON *referee_traits_to_json(const struct referee_traits *traits) NEVER_NULL;

const struct game *refereed_game(const char *name, const struct referee_traits *traits) NEVER_NULL;
/* A Codenjoy game that is known only by its name. */
const struct game *remote_game(const char *name) NEVER_NULL;

#endif
