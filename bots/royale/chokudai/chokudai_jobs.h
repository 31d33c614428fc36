/* What the sites are worth to the queen, and as what, in gold. */
#ifndef CHOKUDAI_JOBS_H
#define CHOKUDAI_JOBS_H

#include "chokudai_forecast.h"

/* What a site is worth apart from the others. */
struct site_worth {
    float mine;       /* the share of its yield that she can count on, given shelter */
    float tower;      /* a full one, beyond its part in the defence */
    float barracks;   /* 1 near the enemy */
    float any;        /* for holding it */
    uint32_t shelter; /* the sites where a tower would protect a mine here */
};

/* What stays the same in all plans of one turn. */
struct appraisal {
    const struct position *position;
    struct site_worth sites[ROYALE_MAX_SITES];
    uint32_t usable; /* the sites that she may work on */
    float defence, first_towers, giants;
    float barracks[ROYALE_MAX_SITES]; /* for the best, the second best, and so on */
};

void chokudai_appraise(const struct position *position, struct appraisal *appraisal);
/* Whether the site rules allow the job, and it is not yet done. */
bool chokudai_is_due(const struct appraisal *appraisal, const struct forecast *forecast,
                     const struct job *job);
/* Of a point of HP, to a queen who has this many. */
float chokudai_hp_worth(const struct position *position, float hp);
/* The worth of what the queen holds in a forecast. */
float chokudai_worth(const struct appraisal *appraisal, const struct forecast *forecast);

#endif
