/* Turns a command's request into a tournament's description: a new one, or a stored one with more
 * bots or seeds. A setting that is left out keeps its stored value. One that differs from the
 * stored value is refused, and the error names it. */
#ifndef RUNNER_TOURNAMENT_DESCRIPTION_H
#define RUNNER_TOURNAMENT_DESCRIPTION_H

#include "db/tables/tournaments.h"
#include "runner/games/game.h"
#include "runner/versions/bot_list.h"

enum { DEFAULT_SEEDS = 100, MOST_SEEDS = 10000000, MOST_ENTRANTS = 1000 };

/* A field is NULL, 0 or empty if it was not given. */
struct tournament_request {
    const struct game *game;
    const char *name;
    const char *format;
    struct strings assignments; /* OPTION=VALUE */
    int64_t seeds;              /* for a comparison, its budget */
    const char *master_seed;
    struct strings seed_list;
    /* Only for a comparison: the members of test_settings_to_json that were given. */
    cJSON *test;
    size_t opponents; /* of a comparison: its bots after the candidate and the baseline */
    /* Only for a tuning, which runner/tune stores. */
    bool is_tuning;
    struct strings ranges; /* NAME=LOW..HIGH, or NAME */
    int64_t games;
    bool is_ladder; /* which runner/ladder stores; it has no seeds and no format of ours */
};

/* Loads or makes the description, without new entrants, and stores nothing. */
bool description_read(struct db *db, const struct tournament_request *request,
                      struct tournament *tournament, struct error *error);
/* In one transaction: registers the bots, reads the description, adds them as entrants, and stores
 * it. Unless it is set, a new tournament's number of seats follows from the bots. */
bool description_store(struct db *db, const struct tournament_request *request,
                       struct bot_list *bot_list, struct tournament *tournament,
                       struct error *error);

/* Sets the error for another command that was given a ladder's name, and returns false. */
bool fail_is_ladder(struct error *error, const struct tournament *ladder);
/* Sets the error for more than MOST_ENTRANTS bots, and returns false. */
bool fail_too_many_bots(struct error *error, size_t count);

#endif
