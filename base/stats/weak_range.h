/* Finds the factor, and the range of its values, where the outcomes are lowest, and tests whether
 * chance explains that. Each range's ranks are summed and standardised. The lowest such sum is then
 * compared with the lowest after shuffling the outcomes, so the test allows for all the factors and
 * ranges that were tried, whatever the outcomes' distribution. A cluster's outcomes may depend on
 * each other: clusters of one size change places whole, and each is shuffled within. */
#ifndef BASE_STATS_WEAK_RANGE_H
#define BASE_STATS_WEAK_RANGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { RANGE_MOST_CATEGORIES = 32 };

struct range_sample {
    size_t count;
    const double *outcomes;  /* higher is better */
    const int64_t *clusters; /* equal within a cluster, whose members are adjacent */
};

struct range_factor {
    const double *values; /* for each outcome; NAN where it has none */
    bool is_category;     /* its values are codes below the limit, and a range has only one */
};

struct weak_range {
    size_t factor;
    double low, high;
    bool from_lowest, to_highest; /* of the factor's values */
    size_t count;                 /* of outcomes in it */
    double mean, mean_elsewhere;
    double p_value;
};

/* False if nothing stands out. Without a real effect, the chance of true is at most `alpha`. The
 * same data always give the same answer. */
bool weak_range_find(struct range_sample sample, const struct range_factor *factors, size_t count,
                     double alpha, struct weak_range *found);

#endif
