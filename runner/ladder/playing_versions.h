/* The play thread's view of the versions in a ladder. It follows the entries in the database, keeps
 * each version's unpacked copy for as long as a game needs it, and tells the matchmaker who may
 * play. A version whose games fail through no fault of its own sits out for a while. */
#ifndef RUNNER_LADDER_PLAYING_VERSIONS_H
#define RUNNER_LADDER_PLAYING_VERSIONS_H

#include "db/tables/ladders.h"
#include "runner/ladder/matchmaker.h"
#include "runner/ladder/play_report.h"
#include "runner/standings/standings.h"
#include "runner/versions/unpack_cache.h"

struct playing_version {
    struct ladder_entry entry;
    char label[PLAY_LABEL_BYTES];
    int64_t games;
    bool is_unpacked;
    bool is_ready;            /* the matchmaker has it */
    bool is_retired;          /* it stays only until its games in play are over */
    bool awaits_rank;         /* it was seen unplaced, and its rank has not been told */
    int64_t in_play;          /* games that were given and not taken */
    int64_t failures;         /* in all */
    int failure_streak;       /* since its last stored game */
    int lone_failures;        /* those of the streak before which other games were stored */
    int64_t ended_at_failure; /* playing_versions.ended at the last */
    int64_t sits_out_until_ns;
};

/* The first six members are borrowed, and set by the owner. */
struct playing_versions {
    struct db *db;
    const struct tournament *ladder;
    struct unpack_cache *cache;
    struct matchmaker *matchmaker;
    struct play_report *report;
    bool stops_at_failure;

    struct playing_version *items; /* in the order in which they were seen */
    size_t count;
    bool has_news; /* one has come, gone or been placed since playing_versions_rate */
    int64_t ended; /* games with a result */
    /* A new version has failed. Until a batch of the others is planned, settled or not, nothing
     * shows whether all games would. */
    bool wants_other_games;
};

/* The cache is to be destroyed afterwards. */
void playing_versions_free(struct playing_versions *versions);
/* Reads who plays now. Call it outside a transaction. */
bool playing_versions_follow(struct playing_versions *versions, struct error *error);
/* After a fit: hands the stored ratings to the matchmaker, and tells who has been placed. */
bool playing_versions_rate(struct playing_versions *versions, struct error *error);
/* Whether all these entries were playing when it last read them. */
bool playing_versions_include(const struct playing_versions *versions,
                              const struct ladder_entries *entries);
/* Whether every version of this game may play now. */
bool playing_versions_are_ready(const struct playing_versions *versions, const struct lineup *game);

/* Whether it lacks placement games, and keeps failing while the games of others do not. */
bool playing_version_is_unplaceable(const struct playing_version *version);

/* Call the first for each game that is given, and then one of the others. */
void playing_versions_begin_game(struct playing_versions *versions, const struct lineup *game);
void playing_versions_end_game(struct playing_versions *versions, const struct lineup *game);
void playing_versions_fail_game(struct playing_versions *versions, const struct lineup *game,
                                const char *failure);
void playing_versions_abandon_games(struct playing_versions *versions);

#endif
