/* What the sequential tests decide between, and how they can end. */
#ifndef BASE_STATS_HYPOTHESES_H
#define BASE_STATS_HYPOTHESES_H

/* H0: the candidate gains `lower` or less. H1: it gains `upper` or more. */
struct hypotheses {
    double lower, upper; /* Elo in a duel, points in a solo game */
    double alpha;        /* the chance of accepting H1 when H0 holds */
    double beta;         /* the chance of accepting H0 when H1 holds */
};

enum test_verdict {
    TEST_CONTINUE,
    TEST_H1,                  /* better; in the no-regression form, no worse */
    TEST_H0,                  /* gains less than `upper`, which need not mean worse */
    TEST_UNDECIDED_BUDGET,    /* the seeds ran out */
    TEST_UNDECIDED_TAIL,      /* differences far beyond the pilot's cap stand in the way */
    TEST_UNDECIDED_OPPONENTS, /* they are far too weak or too strong to show a difference */
};

#endif
