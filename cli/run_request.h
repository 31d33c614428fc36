/* What `run`, `compare` and `tune` ask to have stored: the tournament's description and its bots.
 */
#ifndef CLI_RUN_REQUEST_H
#define CLI_RUN_REQUEST_H

#include "cli/arguments.h"
#include "runner/tournament/description.h"
#include "runner/versions/unpack_cache.h"

/* Fills in all but `test` and `is_tuning`. Free the request whether or not this succeeds. */
bool run_request_read(const struct arguments *arguments, struct tournament_request *request,
                      struct error *error);
/* Stores all of it or nothing, and returns the database. A mistake creates no file. */
struct db *run_request_store(const struct arguments *arguments,
                             const struct tournament_request *request, struct unpack_cache *cache,
                             struct tournament *tournament, struct error *error);
void run_request_free(struct tournament_request *request);

/* Unpacks every bot now, so that one that cannot play is refused before any game. */
bool unpack_entrants(struct db *db, const struct tournament *tournament, struct unpack_cache *cache,
                     struct error *error);

#endif
