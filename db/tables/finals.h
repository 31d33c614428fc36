/* An event's final, which the uploaded bots play as a tournament of its own. db/schema explains the
 * members. */
#ifndef DB_TABLES_FINALS_H
#define DB_TABLES_FINALS_H

#include "db/tables/tournaments.h"

enum { EVENT_OPTIONS_BYTES = 1024 };

struct event_finalist {
    size_t player;
    int64_t version_id;
    int64_t games, score, tie_break; /* so far, in all */
};

/* An event without finalists has no final. */
struct event_final {
    char name[TOURNAMENT_MAX_NAME_BYTES + 1]; /* its tournament's; "" while there is none */
    char options[EVENT_OPTIONS_BYTES];
    int64_t seeds;
    size_t after_rounds;
    bool decides, is_over;
    struct event_finalist *finalists;
    size_t finalist_count;
    int64_t games_under_load; /* its tournament's */
};

void event_final_copy(struct event_final *copy, const struct event_final *final);
void event_final_free(struct event_final *final);
/* For db/ only (see sql.h). */
void event_final_read(struct db *db, int64_t event_id, struct event_final *final);
/* {event, for_show} if the tournament is the final of an event or a ladder, and otherwise null.
 * NULL on failure. */
cJSON *event_final_played_as(struct db *db, int64_t tournament_id, struct error *error);
/* Call it within a transaction. A final without finalists is deleted. */
bool event_final_save(struct db *db, int64_t event_id, const struct event_final *final,
                      struct error *error);
/* A name for the final of an event or a ladder that no tournament has. The caller frees it. */
char *final_choose_name(struct db *db, const char *contest, struct error *error);
/* Sets the finalists' games, scores and tie-breaks, and `games_under_load`, from what their
 * tournament has stored. */
bool event_final_tally(struct db *db, const char *tie_break, struct event_final *final,
                       struct error *error);

#endif
