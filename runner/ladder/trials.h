/* A player's private trials: asking for one, and listing them. trial_source plays them. */
#ifndef RUNNER_LADDER_TRIALS_H
#define RUNNER_LADDER_TRIALS_H

#include "db/tables/tournaments.h"

struct trial_request {
    size_t player;
    const char *version; /* the number of one of the player's; NULL means their newest */
    /* Each is such a number, or NAME or NAME@NUMBER of one of theirs or of a version that plays.
     * Seats that are left go to other versions that play, at random. */
    struct strings rivals;
};

/* Stores a waiting trial. A refusal is a usage error, worded for the player. */
bool trials_request(struct db *db, const struct tournament *ladder,
                    const struct trial_request *request, struct error *error);
/* Adds `trials`, and `trial_form` with what the player may choose. Call it within a transaction. */
void trials_describe(struct db *db, const struct tournament *ladder, size_t player, bool has_ended,
                     cJSON *page);

#endif
