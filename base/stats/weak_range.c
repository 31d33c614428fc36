#include "base/stats/weak_range.h"

#include "base/alloc.h"
#include "base/compare.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

enum { SHUFFLES = 399, ORDERED_BINS = 16, LEAST_IN_RANGE = 5, NO_BIN = RANGE_MOST_CATEGORIES };

/* Most runs of bins touch neither end, and most real weaknesses do. Counting those runs a little
 * less makes the others easier to find. */
#define INNER_RANGE_WEIGHT 0.9

struct cluster {
    size_t start, size;
};

/* A run of bins. `weight` standardises its sum, by the deviation under shuffling. */
struct range {
    int first, last;
    double weight;
};

struct binned_factor {
    uint8_t *bins; /* for each outcome */
    int bin_count;
    bool is_category;
    struct range *ranges;
    size_t range_count;
};

struct range_search {
    size_t count;
    double *ranks;            /* with a mean of 0 */
    struct cluster *clusters; /* by size */
    size_t cluster_count;
    double between, within; /* the ranks' mean squares */
    struct binned_factor *factors;
    size_t factor_count;
    unsigned short dice[3];
};

struct lowest_range {
    double score;
    size_t factor;
    struct range range;
};

struct indexed_value {
    double value;
    size_t index;
};

static int compare_values(const void *one, const void *other)
{
    const struct indexed_value *first = one, *second = other;
    return COMPARE(first->value, second->value);
}

/* Leaves out any NAN, and sets `*count` to the number of the others. */
static struct indexed_value *sort_values(const double *values, size_t *count)
{
    struct indexed_value *sorted = alloc_zeroed(*count, sizeof *sorted);
    size_t kept = 0;
    for (size_t i = 0; i < *count; i++)
        if (!isnan(values[i]))
            sorted[kept++] = (struct indexed_value){values[i], i};
    qsort(sorted, *count = kept, sizeof *sorted, compare_values);
    return sorted;
}

static size_t end_of_tie(const struct indexed_value *sorted, size_t at, size_t count)
{
    size_t end = at + 1;
    while (end < count && sorted[end].value == sorted[at].value)
        end++;
    return end;
}

static double *centred_ranks(const double *outcomes, size_t count)
{
    double *ranks = alloc_zeroed(count, sizeof *ranks);
    struct indexed_value *sorted = sort_values(outcomes, &count);
    for (size_t at = 0, end; at < count; at = end) {
        end = end_of_tie(sorted, at, count);
        for (size_t i = at; i < end; i++)
            ranks[sorted[i].index] = ((double)(at + end) - (double)count) / 2;
    }
    free(sorted);
    return ranks;
}

static int compare_clusters(const void *one, const void *other)
{
    const struct cluster *first = one, *second = other;
    int order = COMPARE(first->size, second->size);
    return order ? order : COMPARE(first->start, second->start);
}

static void list_clusters(struct range_search *search, const int64_t *keys)
{
    search->clusters = alloc_zeroed(search->count, sizeof *search->clusters);
    double between = 0, all = 0;
    for (size_t start = 0, end; start < search->count; start = end) {
        double sum = 0;
        for (end = start; end < search->count && keys[end] == keys[start]; end++) {
            sum += search->ranks[end];
            all += search->ranks[end] * search->ranks[end];
        }
        between += sum * sum / (double)(end - start);
        search->clusters[search->cluster_count++] = (struct cluster){start, end - start};
    }
    qsort(search->clusters, search->cluster_count, sizeof *search->clusters, compare_clusters);
    search->between = between / fmax((double)search->cluster_count - 1, 1);
    search->within = (all - between) / fmax((double)(search->count - search->cluster_count), 1);
}

/* Few values get a bin each. Many are split evenly, and equal ones stay together. */
static void bin_in_order(struct binned_factor *factor, const double *values, size_t count)
{
    struct indexed_value *sorted = sort_values(values, &count);
    size_t distinct = 0, last_share = SIZE_MAX;
    for (size_t at = 0; at < count; at = end_of_tie(sorted, at, count))
        distinct++;
    for (size_t at = 0, end; at < count; at = end) {
        end = end_of_tie(sorted, at, count);
        size_t share = distinct <= ORDERED_BINS ? at : (at + end - 1) / 2 * ORDERED_BINS / count;
        factor->bin_count += share != last_share;
        last_share = share;
        for (size_t i = at; i < end; i++)
            factor->bins[sorted[i].index] = (uint8_t)(factor->bin_count - 1);
    }
    free(sorted);
}

static bool is_within(const struct binned_factor *factor, struct range range, size_t at)
{
    return factor->bins[at] >= range.first && factor->bins[at] <= range.last;
}

/* The variance is exact for clusters of one size. The test's level does not depend on it. */
static void add_range(const struct range_search *search, struct binned_factor *factor,
                      struct range range)
{
    double inside = 0, squares = 0;
    for (size_t i = 0; i < search->cluster_count; i++) {
        struct cluster cluster = search->clusters[i];
        size_t members = 0;
        for (size_t at = cluster.start; at < cluster.start + cluster.size; at++)
            members += is_within(factor, range, at);
        inside += (double)members;
        squares += (double)(members * members) / (double)cluster.size;
    }
    double count = (double)search->count;
    double variance =
        (squares - inside * inside / count) * search->between + (inside - squares) * search->within;
    if (inside < LEAST_IN_RANGE || count - inside < LEAST_IN_RANGE || !(variance > 0))
        return;
    bool is_inner = !factor->is_category && range.first > 0 && range.last < factor->bin_count - 1;
    range.weight = (is_inner ? INNER_RANGE_WEIGHT : 1) / sqrt(variance);
    factor->ranges = alloc_grow(factor->ranges, factor->range_count, sizeof range);
    factor->ranges[factor->range_count++] = range;
}

static struct binned_factor bin_factor(const struct range_search *search, struct range_factor given)
{
    struct binned_factor factor = {.bins = alloc_zeroed(search->count, 1),
                                   .is_category = given.is_category};
    for (size_t i = 0; i < search->count; i++) {
        bool has_code = given.is_category && given.values[i] < RANGE_MOST_CATEGORIES;
        factor.bins[i] = has_code ? (uint8_t)given.values[i] : NO_BIN;
        factor.bin_count = has_code ? MAX(factor.bin_count, factor.bins[i] + 1) : factor.bin_count;
    }
    if (!given.is_category)
        bin_in_order(&factor, given.values, search->count);
    for (int first = 0; first < factor.bin_count; first++)
        for (int last = first; last < (given.is_category ? first + 1 : factor.bin_count); last++)
            add_range(search, &factor, (struct range){.first = first, .last = last});
    return factor;
}

static struct lowest_range find_lowest(const struct range_search *search, const double *ranks)
{
    struct lowest_range lowest = {0};
    for (size_t i = 0; i < search->factor_count; i++) {
        const struct binned_factor *factor = &search->factors[i];
        double sums[NO_BIN + 2] = {0}; /* then of all the bins before each */
        for (size_t at = 0; factor->range_count > 0 && at < search->count; at++)
            sums[factor->bins[at] + 1] += ranks[at];
        for (int bin = 0; bin < factor->bin_count; bin++)
            sums[bin + 1] += sums[bin];
        for (size_t j = 0; j < factor->range_count; j++) {
            struct range range = factor->ranges[j];
            double score = (sums[range.last + 1] - sums[range.first]) * range.weight;
            if (score < lowest.score)
                lowest = (struct lowest_range){score, i, range};
        }
    }
    return lowest;
}

static size_t roll_up_to(struct range_search *search, size_t most)
{
    return most == 0 ? 0 : (size_t)nrand48(search->dice) * (most + 1) >> 31;
}

/* Both steps are Fisher and Yates's shuffle, into a new array. */
static void shuffle(struct range_search *search, size_t *sources, double *shuffled)
{
    const struct cluster *clusters = search->clusters;
    for (size_t i = 0, first = 0; i < search->cluster_count; i++) {
        first = clusters[i].size == clusters[first].size ? first : i;
        size_t other = first + roll_up_to(search, i - first);
        sources[i] = sources[other];
        sources[other] = clusters[i].start;
    }
    for (size_t i = 0; i < search->cluster_count; i++) {
        double *members = shuffled + clusters[i].start;
        for (size_t at = 0; at < clusters[i].size; at++) {
            size_t other = roll_up_to(search, at);
            members[at] = members[other];
            members[other] = search->ranks[sources[i] + at];
        }
    }
}

/* It stops as soon as the answer must be above `alpha`, which without an effect is early. */
static double p_value_of(struct range_search *search, double score, double alpha)
{
    size_t *sources = alloc_zeroed(search->cluster_count, sizeof *sources);
    double *shuffled = alloc_zeroed(search->count, sizeof *shuffled), as_low = 1;
    for (int i = 0; i < SHUFFLES && as_low / (SHUFFLES + 1) <= alpha; i++) {
        shuffle(search, sources, shuffled);
        as_low += find_lowest(search, shuffled).score <= score + 1e-9;
    }
    free(sources);
    free(shuffled);
    return as_low / (SHUFFLES + 1);
}

static struct weak_range describe(const struct binned_factor *factor, struct lowest_range lowest,
                                  struct range_sample sample, const double *values)
{
    struct weak_range found = {lowest.factor, INFINITY, -INFINITY, lowest.range.first == 0,
                               .to_highest = lowest.range.last == factor->bin_count - 1};
    for (size_t i = 0; i < sample.count; i++) {
        if (is_within(factor, lowest.range, i)) {
            found.low = fmin(found.low, values[i]);
            found.high = fmax(found.high, values[i]);
            found.count++;
            found.mean += sample.outcomes[i];
        } else {
            found.mean_elsewhere += sample.outcomes[i];
        }
    }
    found.mean /= (double)found.count;
    found.mean_elsewhere /= (double)(sample.count - found.count);
    return found;
}

bool weak_range_find(struct range_sample sample, const struct range_factor *factors, size_t count,
                     double alpha, struct weak_range *found)
{
    struct range_search search = {.count = sample.count,
                                  .ranks = centred_ranks(sample.outcomes, sample.count),
                                  .factors = alloc_zeroed(count, sizeof *search.factors),
                                  .factor_count = count,
                                  .dice = {1, 2, 3}};
    list_clusters(&search, sample.clusters);
    for (size_t i = 0; i < count; i++)
        search.factors[i] = bin_factor(&search, factors[i]);
    struct lowest_range lowest = find_lowest(&search, search.ranks);
    bool stands_out = lowest.score < 0;
    if (stands_out) {
        *found =
            describe(&search.factors[lowest.factor], lowest, sample, factors[lowest.factor].values);
        found->p_value = p_value_of(&search, lowest.score, alpha);
        /* A few huge outcomes can lift the mean of a range whose ranks are low. */
        stands_out = found->p_value <= alpha && found->mean < found->mean_elsewhere;
    }
    for (size_t i = 0; i < count; i++) {
        free(search.factors[i].bins);
        free(search.factors[i].ranges);
    }
    free(search.factors);
    free(search.clusters);
    free(search.ranks);
    return stands_out;
}
