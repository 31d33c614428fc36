/* Turns the games of one seed into one observation of two versions, `a` and `b`.
 *
 * Head to head, the games are those in which they met. Otherwise each game of `a` is paired with
 * the one that had `b` in its place and the same opponents, of which a solo game has none. */
#ifndef RUNNER_STANDINGS_MATCHUP_H
#define RUNNER_STANDINGS_MATCHUP_H

#include "base/stats/shares.h"
#include "db/queries/comparisons.h"
#include "db/queries/seated_games.h"
#include "runner/games/game.h"

/* What is compared. The JSON has the names in lower case. */
enum method {
    METHOD_SCORES, /* a solo game's */
    METHOD_PAIRS,  /* of duels between the two */
    METHOD_SHARES, /* of the points, with opponents or more seats */
};

enum method method_for(int seats, size_t opponents);

struct side_totals {
    struct moments scores;
    int64_t faults;
};

struct matchup {
    int64_t version_ids[2];
    const struct game *game;
    int seats;
    enum method method;
    size_t opponent_count;
    struct opponent_row *opponents; /* by version id */
    struct meeting *meetings;       /* of the last seed, in the order of the opponents as given */
    struct side_totals totals[2];   /* over the seeds that counted */
};

/* Without opponents, a game of two seats or more is read head to head. */
struct matchup matchup_create(const struct game *game, int seats, int64_t a_version_id,
                              int64_t b_version_id, const int64_t *opponent_ids, size_t count);
void matchup_free(struct matchup *matchup);
/* False if the seed does not count: no games pair up, or the two met from unequal seats. */
bool matchup_read(struct matchup *matchup, const struct seated_games *games,
                  struct shared_seed *seed);

/* Sets `method`, `paired` and `lower_is_better`. */
void matchup_describe(const struct matchup *matchup, cJSON *out);
/* Sets the two shares under these keys, and `difference`, `low` and `high` in Elo. */
void matchup_describe_row(const struct shares *shares, size_t row, const char *a_key,
                          const char *b_key, cJSON *out);
/* Whether a seed's result says something about its map. An unseeded referee's games say so only if
 * both versions were in them. */
bool matchup_has_telling_seeds(const struct matchup *matchup);

#endif
