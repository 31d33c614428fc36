/* What a tuning stores beyond its tournament: its ranges, its trials and its search's path. `id` is
 * always the tournament's. db/schema explains the members. */
#ifndef DB_TABLES_TUNINGS_H
#define DB_TABLES_TUNINGS_H

#include "db/tables/games.h"

/* Adds the tuning unless it is there, and sets how many trials it has in all. With more than
 * before, it needs a new comparison. Then, or after being saved with more seeds, it is unfinished.
 */
bool tuning_save(struct db *db, int64_t id, const cJSON *ranges, int64_t games,
                 struct error *error);
/* {ranges, effects, comparison}; the last is a name, or null. */
cJSON *tuning_load(struct db *db, int64_t id, struct error *error);
/* Adds the names of the tunings that are not finished, the latest first. */
bool tunings_unfinished(struct db *db, struct strings *names, struct error *error);

/* Stores the result of one seat of the game, whose `seed_index` is the trial's number. */
bool tuning_store_trial(struct db *db, const struct game_record *game, int seat,
                        const cJSON *parameters, double result, struct error *error);
/* {number, parameters, result, fault} for the stored trials from `first` up to `end`. */
cJSON *tuning_trials(struct db *db, int64_t id, int64_t first, int64_t end, struct error *error);
/* {count}, and if that is not 0, the first one's {parameters, status, cause}. */
cJSON *tuning_faults(struct db *db, int64_t id, struct error *error);

bool tuning_store_step(struct db *db, int64_t id, int64_t games, const cJSON *beliefs,
                       struct error *error);
bool tuning_store_effects(struct db *db, int64_t id, const cJSON *effects, struct error *error);
/* {games, beliefs} for each step, in order. */
cJSON *tuning_steps(struct db *db, int64_t id, struct error *error);

bool tuning_set_comparison(struct db *db, int64_t id, int64_t comparison_id, struct error *error);
/* The name of the tuning that ends with this comparison, or "", for the caller to free. */
char *tuning_of_comparison(struct db *db, int64_t comparison_id, struct error *error);

#endif
