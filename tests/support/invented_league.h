/* A referee's tournament that follows its real schedule, with results that a test decides. */
#ifndef TESTS_SUPPORT_INVENTED_LEAGUE_H
#define TESTS_SUPPORT_INVENTED_LEAGUE_H

#include "runner/games/outside_games.h"
#include "runner/tournament/schedule.h"

struct invented_league {
    struct db *db; /* in memory */
    struct tournament tournament;
    /* Sets the scores, or also the ranks. With NULL, all tie. */
    void (*decide)(void *context, struct game_record *record, uint64_t seed);
    void *context;
};

/* Its bots are bot0, bot1 and so on, whose versions have the ids 1, 2 and so on. Only the traits'
 * flags count. */
struct invented_league league_invent(struct referee_traits traits, int seats, const char *format,
                                     int bots, int64_t seeds);
void league_free(struct invented_league *league);
/* Stores the changes that were made to the tournament. */
void league_save(struct invented_league *league);
void league_add_bot(struct invented_league *league);

int64_t league_count_missing(struct invented_league *league);
/* Plays up to `most` of the games that the shard lacks in this round, and returns how many. */
int64_t league_play_part(struct invented_league *league, struct shard shard, int64_t most);
/* Plays the round's missing games, and returns how many. */
int64_t league_play(struct invented_league *league);

#endif
