#include "runner/ladder/running_rating.h"

#include "base/stats/distributions.h"
#include "base/stats/elo.h"

static const double UNKNOWN_DEVIATION_ELO = 400;

struct running_rating running_rating_from(struct estimate fitted)
{
    double deviation = (fitted.high - fitted.low) / 2 / INTERVAL_Z;
    return (struct running_rating){fitted.value, isnan(deviation) ? 0 : deviation * deviation};
}

struct running_rating running_rating_around(double elo)
{
    return (struct running_rating){elo, UNKNOWN_DEVIATION_ELO * UNKNOWN_DEVIATION_ELO};
}

void running_rating_add_score(struct running_rating *rating, int64_t games, double score)
{
    double count = (double)games;
    struct moments scores = {games, rating->value, rating->variance * count * (count - 1)};
    moments_add(&scores, score);
    *rating = (struct running_rating){scores.mean,
                                      games == 0 ? 0 : scores.squares / (count * (count + 1))};
}

/* One step of a Kalman filter, as in the Glicko system. */
void running_rating_add_duel(struct running_rating *first, struct running_rating *second,
                             double points, int seats)
{
    /* A bot's duels in one game share its luck, so together they say less than their number. */
    double weight = 3.0 / (seats + 1);
    double expected = elo_to_score(first->value - second->value);
    double information = weight * expected * (1 - expected) / (ELO_PER_LOG_ODDS * ELO_PER_LOG_ODDS);
    double damping = 1 + information * (first->variance + second->variance);
    double step = weight * (points - expected) / ELO_PER_LOG_ODDS / damping;
    first->value += first->variance * step;
    second->value -= second->variance * step;
    first->variance *= 1 - first->variance * information / damping;
    second->variance *= 1 - second->variance * information / damping;
}
