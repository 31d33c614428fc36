/* The solo game's sequential test, on each seed's difference: the candidate's score less the
 * baseline's. Use it through sequential.h. */
#ifndef BASE_STATS_BETTING_H
#define BASE_STATS_BETTING_H

#include "base/stats/estimate.h"
#include "base/stats/hypotheses.h"

enum {
    PILOT_SEEDS = 20,
    FIXED_GUARD_SEEDS = 140,
    BETTING_STAKES = 10,
};

/* The first seeds, which set the test's scale and are not counted. All zeroes is the empty one. */
struct pilot {
    struct moments baseline_size; /* of the baseline's absolute scores */
    double largest_score;         /* the same */
    double widest_difference;
};

struct betting_scale {
    double margin, cap;
};

void pilot_add(struct pilot *pilot, double candidate_score, double baseline_score);
/* Fills in whichever of the two is NAN. The margin always comes out below the cap. */
struct betting_scale pilot_scale(const struct pilot *pilot, struct betting_scale given);

/* What protects H1 from a crash that is too rare for the pilot to see. */
enum guard {
    GUARD_NONE,   /* the cap was given, and the verdict is about the clipped differences */
    GUARD_FIXED,  /* they are clipped too, and H1 waits for FIXED_GUARD_SEEDS */
    GUARD_SCALED, /* they are not, and the bets on H1 allow for the loss of the whole score */
};

struct wealth {
    double log_by_stake[BETTING_STAKES]; /* of each stake's growth; -INFINITY once it is lost */
    bool halving; /* each stake starts with half the share of the last, not with an equal one */
};

/* Set the first four members and leave the rest zero. */
struct betting {
    struct hypotheses hypotheses;
    double cap; /* the widest difference that is expected */
    enum guard guard;
    double largest_score; /* the pilot's; only for GUARD_SCALED */

    struct wealth up, down; /* from bets against H0, and against H1 */
    double to_h1, to_h0;    /* how far each has come, from 0 to 1 */
    struct moments differences;
    double clipped_off;        /* the sum of what clipping took away */
    int64_t clipped_seeds;     /* those beyond the cap */
    enum test_verdict verdict; /* the first crossing; later differences do not change it */
};

/* Takes constant time. */
void betting_add(struct betting *test, double difference);
double wealth_log(const struct wealth *wealth);
/* The greatest loss on a seed that the bets on H1 allow for. */
double betting_largest_loss(const struct betting *test);
/* True if clipping has moved the mean by more than half the gap between the hypotheses. With the
 * scaled guard: if a difference was so far beyond the cap that a gambler lost everything. */
bool betting_tail_dependent(const struct betting *test);
/* Two gamblers' progress as one position, which is 1 where H1 is accepted and -1 where H0 is. */
double betting_position(double to_h1, double to_h0);
/* The seeds until a verdict if both wealths keep their pace, and at most `limit`. */
double betting_seeds_left(const struct betting *test, double limit);
/* The clipped differences' mean, with an interval that holds however often it is looked at. */
struct estimate betting_anytime(const double *differences, size_t count, double cap);

#endif
