/* Rows about two versions side by side, for a comparison's report and the /compare page. Call
 * these within a transaction: a failure gives no rows, and db_end reports it. */
#ifndef DB_QUERIES_COMPARISONS_H
#define DB_QUERIES_COMPARISONS_H

#include "db/tables/tournaments.h"

/* The sources of games for comparing two versions: a tournament that both played in, or one for
 * each, with the same options and seeds. Comparisons come first, `reversed` ones last among them,
 * then those where they met, then the largest: {a_tournament, b_tournament, game, options, kind,
 * duel, games, apart, a_id, b_id, aligned, reversed, pool}. `aligned` means that equal seed
 * indexes are equal seeds, `reversed` that it is a comparison whose candidate is b, and `pool` that
 * they did not meet there but have opponents in common. */
cJSON *comparisons_sources(struct db *db, int64_t a_version_id, int64_t b_version_id) NEVER_NULL;
/* The other entrants that are in both of a source's tournaments: {bot, version, parameters,
 * version_id}. */
cJSON *comparisons_common_opponents(struct db *db, int64_t a_version_id, int64_t b_version_id,
                                    const cJSON *source) NEVER_NULL;

/* The totals of a comparison's entrant over its first `seeds`. */
cJSON *comparisons_entrant(struct db *db, const struct tournament *comparison, size_t position,
                           int64_t seeds);

/* A seed that two versions, `a` and `b`, have both played. */
struct shared_seed {
    double a_score, b_score;  /* summed over its games; where shares are compared, points taken */
    double lead;              /* by those; above 0 if `a` did better */
    int points;               /* in duels between the two: 2 for a win and 1 for a draw */
    int64_t game, other_game; /* the one that went worst for `a`; b's beside it, or their best */
};

/* The keys name the two scores. */
cJSON *comparisons_seed(struct db *db, int64_t a_version_id, const struct shared_seed *seed,
                        const char *a_key, const char *b_key);
/* The ids of the games in which the version had a fault, ascending, for the caller to free. NULL if
 * there are none. */
int64_t *comparisons_games_with_faults(struct db *db, int64_t tournament_id, int64_t version_id,
                                       size_t *count);
/* The index of the first of `seeds` whose `game` was played on that seed, or `count`. */
size_t comparisons_find_seed(struct db *db, int64_t tournament_id, const char *seed,
                             const struct shared_seed *seeds, size_t count);

#endif
