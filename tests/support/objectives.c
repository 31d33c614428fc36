#include "tests/support/objectives.h"

#include "base/alloc.h"
#include "base/stats/elo.h"
#include "tests/support/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

static const double CRASH_GAIN = -30, WIDE_FACTOR = 100;

static double between(uint64_t *dice, double low, double high)
{
    return low + (high - low) * draw_uniform(dice);
}

/* From the best value, as a share of the range. */
static double offset(const struct objective *objective, const double *values, size_t at)
{
    const struct search_range *range = &objective->ranges[at];
    return (values[at] - objective->best[at]) / (range->high - range->low);
}

static double own_loss(const struct objective *objective, const double *values, size_t at)
{
    double away = offset(objective, values, at), steep = (at % 2 ? 6 : -6) * away;
    switch (objective->kind->shape) {
    case SHAPE_SKEWED:
        return exp(steep) - steep - 1;
    case SHAPE_VALLEY:
        return 0.05 * away * away + pow(away - offset(objective, values, at ^ 1), 2);
    case SHAPE_CONE:
        return fabs(away);
    case SHAPE_AT_BOUND:
        return away * away + (at % 2 ? 0.3 * fabs(away) : 0);
    case SHAPE_WIDE:
        return pow(log(values[at] / objective->best[at]), 2);
    default:
        return away * away;
    }
}

static double loss(const struct objective *objective, const double *values)
{
    double sum = 0;
    for (size_t i = 0; i < objective->kind->count; i++)
        sum += objective->weights[i] * own_loss(objective, values, i);
    return sum;
}

static bool crashes(const struct objective *objective, const double *values)
{
    enum objective_shape shape = objective->kind->shape;
    return ((shape == SHAPE_CRASH || shape == SHAPE_CLIFF) && offset(objective, values, 0) > 0.05)
           || (shape == SHAPE_TIMEOUT
               && offset(objective, values, 0) + offset(objective, values, 1) > 0.1);
}

static void draw_parameter(struct objective *objective, size_t at)
{
    const struct objective_kind *kind = objective->kind;
    double best = between(&objective->dice, 0.15, 0.85), start;
    if (kind->shape == SHAPE_AT_BOUND && at % 2)
        best = round(best);
    do
        start = between(&objective->dice, 0.03, 1);
    while (fabs(start - best) < 0.1 || fabs(start - best) > 0.5);
    bool is_whole = at < kind->whole_count;
    double low = is_whole ? 1 : 0.1, span = is_whole ? 8 : pow(10, (double)(at % 3));
    best = low + span * best;
    start = low + span * start;
    objective->best[at] = is_whole ? round(best) : best;
    double below = kind->shape == SHAPE_NEEDLE ? 2 : 0;
    double above = kind->shape == SHAPE_WIDE ? WIDE_FACTOR : 1 + below;
    objective->ranges[at] = (struct search_range){low - span * below, low + span * above,
                                                  is_whole ? round(start) : start, is_whole};
    objective->weights[at] =
        at + kind->irrelevant_count < kind->count ? exp(between(&objective->dice, -1, 1)) : 0;
}

struct objective objective_draw(const struct objective_kind *kind, uint64_t seed)
{
    struct objective objective = {.kind = kind, .dice = seed};
    double start[SEARCH_MOST_PARAMETERS] = {0};
    do
        for (size_t i = 0; i < kind->count; i++) {
            draw_parameter(&objective, i);
            start[i] = objective.ranges[i].start;
        }
    while (crashes(&objective, start));
    objective.start_loss = loss(&objective, start);
    for (size_t i = 0; kind->starts_well && i < kind->count; i++)
        objective.ranges[i].start = objective.best[i] + (start[i] - objective.best[i]) / 5;
    return objective;
}

static bool is_on_mesa(const struct objective *objective, const double *values)
{
    double before = 0;
    for (size_t i = 0; i < objective->kind->count; i++) {
        const struct search_range *range = &objective->ranges[i];
        double moved = (values[i] - range->start) / (range->high - range->low);
        if (moved < -0.15 || moved - before > 0.4)
            return false;
        before = moved;
    }
    return true;
}

double objective_gain(const struct objective *objective, const double *values)
{
    if (crashes(objective, values))
        return CRASH_GAIN;
    double share = loss(objective, values) / objective->start_loss;
    switch (objective->kind->shape) {
    case SHAPE_PLATEAU:
        return (exp(-3 * share) - exp(-3)) / (1 - exp(-3));
    case SHAPE_MESA:
        return is_on_mesa(objective, values);
    case SHAPE_PEAK:
        return (1 - share) / (1 + 2 * share);
    case SHAPE_NEEDLE:
        return (exp(-share / 2) - exp(-0.5)) / (1 - exp(-0.5));
    default:
        return fmax(1 - share, CRASH_GAIN);
    }
}

struct trial_result objective_play(struct objective *objective, const double *values, double luck)
{
    const struct objective_kind *kind = objective->kind;
    double gain = objective_gain(objective, values), value;
    if (kind->noise > 0)
        value = gain - CRASH_GAIN + 3 * luck + kind->noise * draw_normal(&objective->dice);
    else
        value = draw_uniform(&objective->dice) < elo_to_score(kind->elo * gain + 100 * luck);
    return (struct trial_result){value * fmax(kind->scale, 1),
                                 kind->shape != SHAPE_CLIFF && crashes(objective, values)};
}

static void play_trials(struct objective *objective, struct search *search, const double *values,
                        size_t from, size_t to)
{
    double luck = 0;
    for (size_t i = from; i < to; i++) {
        const double *trial = &values[i * objective->kind->count];
        if (i % TRIALS_PER_GROUP == 0)
            luck = draw_normal(&objective->dice);
        search_add(search, trial, objective_play(objective, trial, luck));
    }
    search_update(search);
}

struct search *objective_search(struct objective *objective, size_t games)
{
    size_t count = objective->kind->count, played = 0, drawn = 0;
    struct search *search = search_create(objective->ranges, count, objective->dice);
    double *values = alloc_zeroed(games * count, sizeof *values);
    while (played < games) {
        size_t in_play = drawn, end = MIN(drawn + search_batch_size(drawn), games);
        for (; drawn < end; drawn++)
            search_draw(search, &values[drawn * count]);
        if (in_play > played)
            play_trials(objective, search, values, played, in_play);
        played = in_play;
    }
    free(values);
    return search;
}
