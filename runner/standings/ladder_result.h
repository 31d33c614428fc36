/* A ladder's final and its result. The finalists rank by the final, and the other players follow in
 * the ladder's order. House bots have no place, unless no player has a version in play. Nor has a
 * version that was still unplaced when the final was drawn. */
#ifndef RUNNER_STANDINGS_LADDER_RESULT_H
#define RUNNER_STANDINGS_LADDER_RESULT_H

#include "db/tables/tournaments.h"

/* What anyone may know of it, for the template ladder/final, as `final`; NULL on failure. Its
 * `state` is open, waiting, playing or over. Until it is playing, this reads no standings.
 * docs/reference/json-and-http.md lists the keys. */
cJSON *ladder_result_describe(struct db *db, const struct tournament *ladder, struct error *error);

/* If the final is over, puts the rows of the ladder's standings in the order of `result`, and gives
 * them its ranks. Each keeps its own as `ladder_rank`. */
void ladder_result_rank_rows(const cJSON *result, cJSON *rows);

#endif
