/* How far a ladder's final has got. Its games are those of an ordinary tournament. */
#ifndef DB_TABLES_LADDER_FINALS_H
#define DB_TABLES_LADDER_FINALS_H

#include "db/tables/tournaments.h"

struct ladder_final {
    /* Its tournament's: 0 and "" until it is drawn, and if there are too few bots to play. */
    int64_t id;
    char name[TOURNAMENT_MAX_NAME_BYTES + 1];
    bool is_over;
    char problem[sizeof(struct error)]; /* why it has stopped, or ""; it may name paths */
};

bool ladder_final_load(struct db *db, int64_t ladder_id, struct ladder_final *final,
                       struct error *error);
/* Call it within the transaction that stores the tournament. */
bool ladder_final_set(struct db *db, int64_t ladder_id, int64_t final_id, struct error *error);
/* Marks the ladder finished, unless it has been reopened or its final is not `name` any more. */
bool ladder_final_finish(struct db *db, int64_t ladder_id, const char *name, struct error *error);
bool ladder_final_save_problem(struct db *db, int64_t ladder_id, const char *problem,
                               struct error *error);

#endif
