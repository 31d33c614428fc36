#include "base/stats/shares.h"

#include "base/alloc.h"
#include "base/stats/distributions.h"
#include "base/stats/elo.h"

#include <stdlib.h>

enum { BISECTION_STEPS = 50 };

static const double ONE_SIDED_SHARE = 0.01;
static const double GREATEST_ELO = 3000; /* any more counts as infinite */

struct shares shares_create(size_t opponents)
{
    struct shares shares = {.head_to_head = opponents == 0, .count = opponents ? opponents : 1};
    shares.rows = alloc_zeroed(shares.count, sizeof *shares.rows);
    return shares;
}

void shares_free(struct shares *shares)
{
    free(shares->rows);
    *shares = (struct shares){0};
}

static struct meeting sum_meetings(const struct shares *shares, const struct meeting *meetings)
{
    struct meeting sum = {0};
    for (size_t i = 0; i < shares->count; i++) {
        sum.at_stake += meetings[i].at_stake;
        sum.candidate += meetings[i].candidate;
        sum.baseline += meetings[i].baseline;
    }
    return sum;
}

static double lead_in(struct meeting meeting)
{
    return (meeting.candidate - meeting.baseline) / meeting.at_stake;
}

double shares_lead(const struct shares *shares, const struct meeting *meetings)
{
    return lead_in(sum_meetings(shares, meetings));
}

void shares_add(struct shares *shares, const struct meeting *meetings)
{
    struct meeting sum = sum_meetings(shares, meetings);
    moments_add(&shares->leads, lead_in(sum));
    for (size_t i = 0; i < shares->count; i++) {
        if (meetings[i].at_stake == 0)
            continue;
        struct share_row *row = &shares->rows[i];
        row->weight += meetings[i].at_stake / sum.at_stake;
        row->candidate += meetings[i].candidate / sum.at_stake;
        row->baseline += meetings[i].baseline / sum.at_stake;
        moments_add(&row->leads, lead_in(meetings[i]));
    }
}

/* The two versions' mean share against that opponent. `even_seeds` that were split are added. */
static double level_of(const struct shares *shares, const struct share_row *row, double even_seeds)
{
    double seeds = (double)shares->leads.count;
    double level = (row->candidate + row->baseline) / (2 * row->weight);
    return (level * seeds + even_seeds / 2) / (seeds + even_seeds);
}

/* Two shares p + h and p - h have the odds ratio (1 + t) / (1 - t) if t (p (1 - p) + h h) = h. */
static double expected_lead(const struct shares *shares, double elo, double even_seeds)
{
    double t = 2 * elo_to_score(elo) - 1, lead = 0, weight = 0;
    if (shares->head_to_head)
        return t;
    for (const struct share_row *row = shares->rows; row < shares->rows + shares->count; row++) {
        if (row->weight == 0)
            continue;
        double level = level_of(shares, row, even_seeds), spread = level * (1 - level);
        lead += row->weight * 4 * t * spread / (1 + sqrt(fmax(1 - 4 * t * t * spread, 0)));
        weight += row->weight;
    }
    return weight > 0 ? lead / weight : 0;
}

double shares_expected_lead(const struct shares *shares, double elo)
{
    return expected_lead(shares, elo, 0);
}

bool shares_are_one_sided(const struct shares *shares)
{
    for (const struct share_row *row = shares->rows; row < shares->rows + shares->count; row++)
        if (row->weight > 0 && fabs(level_of(shares, row, 0) - 0.5) < 0.5 - ONE_SIDED_SHARE)
            return false;
    return true;
}

/* NAN if no finite gain has that lead. */
static double elo_for_lead(const struct shares *shares, double lead, double even_seeds)
{
    double low = 0, high = GREATEST_ELO;
    if (!(fabs(lead) < expected_lead(shares, high, even_seeds)))
        return NAN;
    for (int i = 0; i < BISECTION_STEPS; i++) {
        double middle = (low + high) / 2;
        if (expected_lead(shares, middle, even_seeds) < fabs(lead))
            low = middle;
        else
            high = middle;
    }
    return lead < 0 ? -low : low;
}

struct duel_estimate shares_estimate(const struct shares *shares)
{
    struct moments leads = shares->leads;
    if (leads.count == 0)
        return (struct duel_estimate){.elo = NO_ESTIMATE, .superiority = NAN};
    bool sparse = leads.squares == 0 || isnan(elo_for_lead(shares, leads.mean, 0));
    if (sparse) {
        moments_add(&leads, 1);
        moments_add(&leads, -1);
    }
    double added = (double)(leads.count - shares->leads.count);
    struct estimate lead = moments_estimate(leads);
    /* Rounding leaves a trace of a lead where the seeds cancel. */
    lead.value = fabs(lead.value) < 1e-12 ? 0 : lead.value;
    return (struct duel_estimate){
        .elo = {elo_for_lead(shares, lead.value, added), elo_for_lead(shares, lead.low, added),
                elo_for_lead(shares, lead.high, added)},
        /* Scaled so that it is 97.5% just where Student's interval begins at zero. */
        .superiority = normal_cdf(2 * INTERVAL_Z * lead.value / (lead.high - lead.low)),
        .sparse = sparse,
    };
}

struct estimate shares_row_estimate(const struct shares *shares, size_t row)
{
    struct share_row *own = &shares->rows[row];
    return shares_estimate(&(struct shares){shares->head_to_head, 1, own, own->leads}).elo;
}
