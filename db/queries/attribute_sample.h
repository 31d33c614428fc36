/* A version's latest results in a tournament, with a column for each attribute that they have. */
#ifndef DB_QUERIES_ATTRIBUTE_SAMPLE_H
#define DB_QUERIES_ATTRIBUTE_SAMPLE_H

#include "db/sqlite/db.h"

/* The limit holds for the game's attributes, and again for those that bots print. */
enum { SAMPLE_MOST_RESULTS = 4000, SAMPLE_MOST_COLUMNS = 32, SAMPLE_MOST_TEXTS = 32 };

struct sampled_result {
    int64_t round, seed_index, score;
    double share; /* of the other seats that it outranked, a tie being a half */
};

/* A name with both numbers and texts has a column for each. */
struct attribute_column {
    char *name;
    bool is_text, is_printed, is_of_seat; /* the last two: in any of the games */
    double *values;                       /* by result: a number, an index into `texts`, or NAN */
    struct strings texts;
};

struct attribute_sample {
    struct sampled_result *results; /* a seed's are adjacent */
    size_t count;
    bool is_cut; /* it has earlier results too */
    struct attribute_column columns[2 * SAMPLE_MOST_COLUMNS];
    size_t column_count, printed_count;
};

/* Only games that the standings count, on seeds before that index; none if the tournament has no
 * attributes. `most_results` is at most SAMPLE_MOST_RESULTS. Call it within a transaction, whose
 * db_end reports a failure. */
void attribute_sample_read(struct db *db, int64_t tournament_id, int64_t version_id,
                           int64_t before_seed_index, size_t most_results,
                           struct attribute_sample *sample);
void attribute_sample_free(struct attribute_sample *sample);

#endif
