/* A ladder that has run for four weeks until now, with invented results. Players upload better and
 * better versions, which meet their neighbours in strength. Games are written in bulk and without
 * recordings; the summaries are those that storing them one by one would give. */
#ifndef TESTS_SUPPORT_INVENTED_LADDER_H
#define TESTS_SUPPORT_INVENTED_LADDER_H

#include "db/tables/tournaments.h"
#include "runner/games/game.h"

struct ladder_size {
    int players;   /* at least as many as seats; besides, one house bot plays throughout */
    int versions;  /* more than players */
    int64_t games; /* rounded up to whole batches */
    uint64_t seed;
};

struct invented_ladder {
    struct tournament tournament; /* loaded, and not yet analysed */
    int64_t first_version_id;     /* the house bot's; the others' ids follow it */
    double *elos;                 /* the true strengths, from that version on */
};

/* Its games have the most seats that `game` allows. Player N, from 0, is called playerN, and has
 * that as the ID of their page and no code. A failure ends the program. */
struct invented_ladder invent_ladder(struct db *db, const char *name, const struct game *game,
                                     struct ladder_size size);
void invented_ladder_free(struct invented_ladder *ladder);

#endif
