/* The rules that rank an event's players. The live pages, a cut and the stored standings use them.
 *
 * Those who are still in come first, then those of the latest cut, and so on. Within each of these
 * tiers the higher score wins, then the fewer of the game's `tie_break`; players equal in both
 * share a rank.
 *
 * Where a final decides, its players form a tier above all others, and their score is their mean.
 */
#ifndef RUNNER_STANDINGS_EVENT_SCORING_H
#define RUNNER_STANDINGS_EVENT_SCORING_H

#include "db/tables/events.h"

enum event_moment {
    EVENT_SETTLED, /* by the rounds that are over */
    EVENT_LIVE,    /* as if the running round ended now; during a warm-up, by that alone */
};

enum { EVENT_ALL_ROUNDS = -1 };

struct event_place {
    size_t player;
    int rank; /* from 1; 0 for a house bot, and for one who has played no round that counts */
    int tier; /* the higher, the further the player got */
    bool played, by_final;
    int round; /* the number of the round that the score is from, or EVENT_ALL_ROUNDS */
    int64_t score, tie_break;
    double final_mean; /* before it was rounded to `score` */
};

/* Which rounds make up the scores. Set by event_scoring_of. */
struct event_scoring {
    const struct event_record *record;
    enum event_moment moment;
    const struct event_round *warm_up; /* set if that round alone decides */
    const struct event_round *last;    /* of those that count; may be NULL */
    const struct event_final *final;   /* set if it decides */
};

/* The key of the penalty that breaks ties in this event's game; "" if there is none. */
const char *event_tie_break(const struct tournament *event);
/* A voided round never counts, and a warm-up only in an event that has no rounds. */
struct event_scoring event_scoring_of(const struct event_record *record, enum event_moment moment);
/* NULL unless the final is what ranks that player. */
const struct event_finalist *event_scoring_finalist(const struct event_scoring *scoring,
                                                    size_t player);
bool event_scoring_includes(const struct event_scoring *scoring, const struct event_round *round,
                            size_t player);
/* Whether results list the round: it is over, and is not a warm-up unless that decides. */
bool event_scoring_shows(const struct event_scoring *scoring, const struct event_round *round);
/* A place for each player who is not removed, best first. The caller frees them. */
struct event_place *event_scoring_places(const struct event_scoring *scoring, size_t *count);
/* Sets a row's `score_from`, which tells a mean from a round's score: "mean in the final", "round
 * 2", "sum of rounds", "warm-up", or null without a score. */
void event_place_set_source(const struct event_place *place, cJSON *row);
/* The last round that counts, if it came after the final; otherwise NULL. */
const struct event_round *event_scoring_round_after_final(const struct event_scoring *scoring);
/* "decides" (now, or once it is over), "replaced" by a later round, or "show"; NULL if there is no
 * final. */
const char *event_scoring_final_role(const struct event_scoring *scoring);

#endif
