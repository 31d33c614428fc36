/* A ladder of invented bots with known strengths, played by the matchmaker and rated by the real
 * fit. A bot's version id is its index plus one. */
#ifndef TESTS_SUPPORT_SIMULATED_LADDER_H
#define TESTS_SUPPORT_SIMULATED_LADDER_H

#include "base/stats/placings.h"
#include "runner/ladder/matchmaker.h"

enum { SIMULATED_PLACEMENT_GAMES = 40 };

struct simulated_bot {
    double strength; /* Elo; in a solo game its mean score, and a score's deviation is `luck` */
    double seconds;  /* of its seat in a game */
    int64_t games;
    struct moments scores;
    struct fitted_version fitted;
    bool in_average; /* from which the fit measures its ratings */
};

struct simulated_ladder {
    int seats;
    double luck; /* 1 gives the odds of the Elo scale, and 0 lets the stronger bot always win */
    uint64_t dice;
    struct matchmaker *matchmaker;
    struct simulated_bot *bots;
    size_t count;
    struct placed_games played;
    int64_t batches;
    double seconds; /* of all games */
};

struct simulated_ladder simulated_ladder_create(int seats, uint64_t seed);
void simulated_ladder_free(struct simulated_ladder *ladder);
/* The bot takes a millisecond a game. Returns its index. */
size_t simulated_ladder_enter(struct simulated_ladder *ladder, double strength, int64_t owner);
/* Enters bots of their own owners, whose strengths are normal around 0. */
void simulated_ladder_enter_field(struct simulated_ladder *ladder, size_t count, double deviation);

/* Asks for a few batches at once, as a queue would, and plays them. False if there was none. */
bool simulated_ladder_step(struct simulated_ladder *ladder, bool even_if_settled);
/* Plays, with a fit now and then, until there are at least so many games in all, or the matchmaker
 * rests even after a fit. */
void simulated_ladder_play(struct simulated_ladder *ladder, size_t games);
/* The same without a limit. */
void simulated_ladder_settle(struct simulated_ladder *ladder);

/* Whether the bot's fitted interval holds its strength, on the fit's scale. */
bool simulated_ladder_covers(const struct simulated_ladder *ladder, size_t bot);

/* The games from the entry of a new best bot into a settled field of 30, whose strengths have a
 * deviation of 300 Elo, until its interval is no wider than 40 Elo either way. */
enum pairing_rule { PAIR_BY_MATCHMAKER, PAIR_NEWCOMER_EVENLY, PAIR_ALL_EVENLY, PAIRING_RULES };
struct newcomer_trial {
    int64_t games;
    bool is_narrow; /* false if the matchmaker came to rest first */
    bool is_covered;
};
struct newcomer_trial simulate_newcomer(enum pairing_rule rule, uint64_t seed);

#endif
