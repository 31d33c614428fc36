/* A tuning's search, and the trials that it waits for.
 *
 * Two batches are open at a time. Once the older is played, the search learns from it and draws the
 * next, while the newer keeps the cores busy. So no trial depends on the order in which games end,
 * or on --jobs. After a kill the same steps are taken again, with the stored trials' results. */
#ifndef RUNNER_TUNE_TRIAL_BATCHES_H
#define RUNNER_TUNE_TRIAL_BATCHES_H

#include "base/stats/search.h"
#include "db/tables/tournaments.h"
#include "runner/seat/seat.h"

struct trial {
    double *values;
    struct trial_result result;
    bool is_played;
    struct launch launch; /* for the caller; only its parameters are freed with the batch */
};

struct trial_batch {
    int64_t first, end; /* the trials' numbers */
    struct trial *trials;
};

struct trial_batches {
    struct db *db;
    const struct tournament *tuning;
    bool lower_is_better;
    struct search *search;
    size_t parameter_count;
    struct trial_batch older, newer;
    int64_t fault_count; /* among the trials that the search has learnt from */
};

/* Borrows its arguments. Call trial_batches_close whether or not this succeeds. */
bool trial_batches_open(struct trial_batches *batches, struct db *db,
                        const struct tournament *tuning, const cJSON *ranges, bool lower_is_better,
                        struct error *error);
/* NULL unless that trial is in an open batch. */
struct trial *trial_batches_find(const struct trial_batches *batches, int64_t number);
/* Learns from the batches that are played, stores what it learnt, and draws the next. */
bool trial_batches_advance(struct trial_batches *batches, struct error *error);
void trial_batches_close(struct trial_batches *batches);

#endif
