/* This folder turns stored results into rankings and verdicts. It runs no SQL of its own.
 *
 *   standings, raters    a tournament's leaderboard, and how each kind of tournament is rated
 *   filter               the same over the games whose attributes fit
 *   analysis             medians and the like, which need every score
 *   duel_ratings         the part of the analysis that rates bots in Elo
 *   cross_table          each bot's direct results against each other
 *   comparison*          the sequential test of `sensei compare`, and its report
 *   head_to_head         any two versions, on the games that they share
 *   weak_spots           the attribute and range where a version does worst
 *   appearances          a version's rating in each of its tournaments
 *   event_*              who leads an event, and what its page shows beside the standings
 */
#ifndef RUNNER_STANDINGS_STANDINGS_H
#define RUNNER_STANDINGS_STANDINGS_H

#include "db/queries/totals.h"
#include "db/tables/tournaments.h"

/* How a tournament is rated, which also decides how its standings are shown. A game of more than
 * two seats counts as a duel between every two of them. */
enum standings_kind { STANDINGS_SOLO, STANDINGS_DUEL, STANDINGS_EVENT, STANDINGS_REMOTE };

enum { UNPLAYED_GROUP = INT32_MAX };

/* One bot. The order is retired bots last, then by group, then by tier, then ranked bots first,
 * then by rating. */
struct standing {
    cJSON *row; /* all that is shown; docs/reference/json-and-http.md lists the keys */
    int64_t version_id, version;
    const char *name;
    int round;                         /* the latest that it has reached */
    struct moments scores;             /* in that round */
    const cJSON *analysis;             /* of that round; may be NULL */
    const struct round_total **totals; /* of each round that it has played, in their order */
    size_t total_count;

    int group; /* from 0; in a league of duels, no games link two groups */
    int tier;  /* the higher, the further it got in a knockout or an event */
    bool ranked, provisional;
    bool retired; /* in a ladder */
    struct estimate rating;
    double merit; /* the rating, negated if a lower one is better */
    int rank;     /* from 1; only if `ranked` */
    bool close_to_next;

    const cJSON *duel_rating;   /* the `rating` of analysis.h; may be NULL */
    bool still_in;              /* a knockout of duels has yet to decide its rank */
    int stage;                  /* in an event, scores of different stages cannot be compared */
    bool prior_bound;           /* in a duel */
    struct remote_total remote; /* on a remote server */
};

struct standings {
    const struct tournament *tournament; /* borrowed */
    enum standings_kind kind;
    struct standing *bots;       /* best first */
    size_t count, retired_count; /* retired bots come last */
    cJSON *rows;                 /* owns the bots' rows, in the same order */
    struct round_totals totals;
    bool leaves_out_duels; /* those of a withdrawn bot */
    int64_t rated_ticks;   /* on a remote server */
};

/* With `may_lag`, a running ladder's or large tournament's medians, Elo ratings, `close_to_next`
 * and provisional corrections may be out of date; see analysis.h. Call standings_free whether or
 * not this succeeds. */
bool standings_load(struct db *db, const struct tournament *tournament, bool may_lag,
                    struct standings *standings, struct error *error);
/* The same with `may_lag`, for a ladder's page: only the versions that play. */
bool standings_load_playing(struct db *db, const struct tournament *ladder,
                            struct standings *standings, struct error *error);
/* Those, and the `version_id` of each object in the array `others`. */
bool standings_load_playing_and(struct db *db, const struct tournament *ladder, const cJSON *others,
                                struct standings *standings, struct error *error);
void standings_free(struct standings *standings);
/* NULL if that version is not among them. */
const struct standing *standings_find(const struct standings *standings, int64_t version_id);
/* False if each game has its own luck: the referee ignores the seed, or it is a solo ladder. */
bool standings_are_paired(const struct tournament *tournament);

/* How far one bot is ahead of another, in the unit of the rating. */
struct standing_lead {
    double value; /* NAN if their ratings measure different things */
    int round;    /* in a solo knockout, the last that both have played; otherwise 0 */
};

struct standing_lead standings_lead(const struct standings *standings, const struct standing *bot,
                                    const struct standing *other);

/* Passes ownership of `rows`, into which the bots still point, to the caller. */
cJSON *standings_take_rows(struct standings *standings);
/* standings_load, for a caller that needs only the rows. */
cJSON *standings_rows(struct db *db, const struct tournament *tournament, bool may_lag,
                      struct error *error);

#endif
