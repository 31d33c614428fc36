/* Two versions' shares of the points in games of ranks, where a seat takes 1 from each rival that
 * it outranks and a half from each that it ties. A seed is one observation, however many games and
 * seats it has, so nothing is assumed about how its results hang together. */
#ifndef BASE_STATS_SHARES_H
#define BASE_STATS_SHARES_H

#include "base/stats/pentanomial.h"

/* One seed against one opponent. Head to head, each version is the other's opponent. */
struct meeting {
    double at_stake; /* the points that each version could have taken; 0 if it was not there */
    double candidate, baseline;
};

/* The results against one opponent. */
struct share_row {
    double weight;              /* its part of each seed's points, summed */
    double candidate, baseline; /* of that */
    struct moments leads;       /* as below, against this opponent alone */
};

struct shares {
    bool head_to_head; /* with one row; otherwise both played the same opponents */
    size_t count;
    struct share_row *rows;
    struct moments leads; /* each seed's: the candidate's share less the baseline's, -1 to 1 */
};

/* No opponents means head to head. */
struct shares shares_create(size_t opponents);
void shares_free(struct shares *shares);

/* Both take a meeting for each row, and at least one with points at stake. */
double shares_lead(const struct shares *shares, const struct meeting *meetings);
void shares_add(struct shares *shares, const struct meeting *meetings);

/* The mean lead of a candidate that gains `elo` against each opponent, at their strengths so far.
 */
double shares_expected_lead(const struct shares *shares, double elo);
/* True if against each opponent the two have won, or lost, all but a hundredth of the points. */
bool shares_are_one_sided(const struct shares *shares);
/* The gain whose expected lead is the mean one. */
struct duel_estimate shares_estimate(const struct shares *shares);
struct estimate shares_row_estimate(const struct shares *shares, size_t row);

#endif
