/* What each bot has scored in one tournament, as the standings need it. Withdrawn bots are left
 * out. Call these within a transaction: a failure gives no rows, and db_end reports it. */
#ifndef DB_QUERIES_TOTALS_H
#define DB_QUERIES_TOTALS_H

#include "base/stats/estimate.h"
#include "db/sqlite/db.h"

/* The rows of the standings, over all rounds, in the order of `version_id`. The rank, the rating,
 * the penalties and the measures are blank. Its caller takes out the keys that do not suit the
 * number of seats. `besides`, here and below, is NULL or as in ladder_versions.h. */
cJSON *totals_rows(struct db *db, int64_t tournament_id, const cJSON *besides) NEVER_NULL;

/* One bot's row of `summary`. It owns its JSON. */
struct round_total {
    int round;
    int64_t version_id;
    struct moments scores;
    cJSON *penalties, *measures, *analysis;
    int64_t name_order; /* sorts as its name and then its number do */
};

struct round_totals {
    struct round_total *items; /* by round, and then the best mean first */
    size_t count;
};

/* Each analysis is an empty object unless `with_analysis`. */
struct round_totals round_totals_read(struct db *db, int64_t tournament_id, bool with_analysis,
                                      const cJSON *besides);
void round_totals_free(struct round_totals *totals);
/* Whether the stored analysis is up to date; or else the tournament has more than `games` games,
 * the last of them stored within that time. */
bool totals_analysed_or_growing(struct db *db, int64_t tournament_id, int64_t games, int within_s);
/* Whether that tournament, or any for 0, leaves out the duels of a withdrawn bot. */
bool totals_leave_out_duels(struct db *db, int64_t tournament_id);

/* The points that two bots took from each other in one round: 1 for a win, a half for a draw. */
struct pairing {
    int64_t first_id, second_id;
    double first_points, second_points;
    double lead_squares; /* see rivalries.h */
};

void totals_each_pairing(struct db *db, int64_t tournament_id,
                         void (*take)(void *context, struct pairing), void *context);

struct seat_rank {
    int64_t game_id, seed_index, version_id;
    int rank;
};

/* Every seat of every game from that seed on, withdrawn or not, by seed and then by game. Games of
 * more than two seats have only one round. */
void totals_each_rank(struct db *db, int64_t tournament_id, int64_t first_seed_index,
                      void (*take)(void *context, struct seat_rank), void *context);
/* [wins, draws, losses] of one version against another, or NULL if they have not met. */
cJSON *totals_of_duels(struct db *db, int64_t tournament_id, int64_t version_id,
                       int64_t opponent_id);

/* {penalties, measures} of a solo game; NULL if it is not stored. */
cJSON *totals_of_game(struct db *db, int64_t game_id);
/* The same for a version in that tournament; NULL unless it has exactly that many games. */
cJSON *totals_of_finalist(struct db *db, const char *tournament, int64_t version_id, int64_t games);

/* A bot's play on a remote server. */
struct remote_total {
    int64_t ticks;
    double points, start_level; /* the level is NAN if unknown */
    bool score_worked_out;
    bool has_score; /* of some of its ticks */
};

struct remote_total totals_of_remote(struct db *db, int64_t tournament_id, int64_t version_id);
/* The points that it gained there in its first `ticks`. */
int64_t totals_points_within(struct db *db, int64_t tournament_id, int64_t version_id,
                             int64_t ticks);

#endif
