/* The settings of a sequential test, with their defaults and limits. */
#ifndef BASE_STATS_SEQUENTIAL_SETTINGS_H
#define BASE_STATS_SEQUENTIAL_SETTINGS_H

#include "base/error.h"
#include "base/stats/betting.h"
#include "base/stats/pentanomial.h"

enum {
    SEQUENTIAL_MAX_BUDGET = 1000000,
    /* The default. Shares can vary more than pairs, and an uneven opponent shows less of a gain. */
    BUDGET_BY_SHARES = 20000,
};

/* Start from sequential_defaults. NAN means "not given". */
struct sequential_settings {
    bool duel;           /* any game of two seats or more, whose gains are in Elo */
    bool by_shares;      /* of the points, as there are opponents or more than two seats */
    size_t opponents;    /* that both versions play; 0 if they play each other */
    bool no_regression;  /* test [-margin, 0] rather than [0, margin] */
    double margin;       /* default: 20 Elo, or 1% of the baseline's score in the pilot */
    double lower, upper; /* both or neither; they replace `margin` and `no_regression` */
    double cap;          /* solo only; default: from the pilot */
    bool fixed_guard; /* with a cap from the pilot: the rule of tests that older versions began */
    double alpha, beta;
    enum elo_model model; /* duel only */
    int64_t budget;       /* seeds, the pilot aside */
};

struct sequential_settings sequential_defaults(bool duel);
/* Refuses impossible settings with a usage error. */
bool sequential_validate(const struct sequential_settings *settings, struct error *error);
/* The margin, or the given bound that is further from zero. NAN if neither is given. */
double sequential_given_margin(const struct sequential_settings *settings);
/* The seeds played ahead of the budget: none in a duel, or if cap and margin are both given. */
int sequential_pilot_seeds(const struct sequential_settings *settings);
enum guard sequential_guard(const struct sequential_settings *settings);

#endif
