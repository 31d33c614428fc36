/* The part of the standings that needs every score, or every pairing. In a large tournament that is
 * too slow to compute for each page, so the supervisor stores it periodically. Counts, and a solo
 * game's ranks and means, never depend on the stored copy. For each bot and round it is an object:
 *
 *   scores     {min, q1, median, q3, max}
 *   games      in a ladder: how many games `scores` covers, which may be a twentieth too few
 *   rating     Elo, over all rounds: {value, low, high, prior_bound, close_to, group}; the group
 *              counts from 1, and is 0 without a complete pair of games
 *   close_to   solo: the version ranked next, if their paired scores cannot be told apart
 *   corrected  solo: {value, low, high}, a provisional mean corrected for the luck of its seeds
 *   against    solo, with few bots and a referee that heeds seeds:
 *              {VERSION_ID: [seeds won, tied, lost]}
 */
#ifndef RUNNER_STANDINGS_ANALYSIS_H
#define RUNNER_STANDINGS_ANALYSIS_H

#include "db/queries/totals.h"
#include "db/tables/tournaments.h"

enum { ANALYSIS_QUANTILES = 5 };
extern const char *const analysis_quantiles[ANALYSIS_QUANTILES]; /* the keys of `scores` */

/* Reads {value, low, high}, which may be NULL. */
struct estimate analysis_estimate(const cJSON *stored);

/* Brings the stored analysis up to date. */
bool analysis_store(struct db *db, const struct tournament *tournament, struct error *error);

/* Call it within a transaction. The totals have the stored analysis if that is up to date, or if
 * `may_lag` and a ladder or a large tournament is running; otherwise a fresh one. The versions that
 * `besides` does not select (ladder_versions.h) may be left out. */
struct round_totals analysis_read(struct db *db, const struct tournament *tournament, bool may_lag,
                                  const cJSON *besides);

#endif
