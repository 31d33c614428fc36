/* runner/tournament plays tournaments. A tournament is a stored description, and the supervisor
 * plays whichever of its games the database lacks. Resuming, adding bots or seeds, and sharding are
 * all this one mechanism.
 *
 *   description, seeds, seed_list    from a command's request to a stored description
 *   seed_table                       the seeds' column in a spreadsheet's file
 *   formats, knockout, round_plan    who plays whom in each round
 *   many_seats, seating              the same for games of three seats or more
 *   comparison_plan                  the same for a comparison
 *   schedule                         the games of a round that are not stored yet
 *   supervisor                       plays those, round by round, and stores the results
 *   match_source                     the supervisor's loop, for a schedule or any other source
 *   advance                          concludes rounds whose games were played elsewhere
 *   final_tournament                 stores and plays the final of an event or a ladder
 *   slurm/                           plays the games on a cluster instead
 */
#ifndef RUNNER_TOURNAMENT_SUPERVISOR_H
#define RUNNER_TOURNAMENT_SUPERVISOR_H

#include "base/monotonic.h"
#include "runner/standings/comparison.h"
#include "runner/tournament/schedule.h"
#include "runner/versions/unpack_cache.h"

#define PROGRESS_GAP_NS (100 * NS_PER_MS)

struct progress {
    int round;
    int64_t stored;     /* by this call */
    int64_t under_load; /* of those */
    int64_t left;       /* at most */
    double elapsed_s;
    const struct comparison *comparison; /* NULL except in a comparison */
    const char *detail;                  /* may be NULL */
};

struct supervisor_options {
    int jobs;
    bool trusted;
    struct shard shard;
    bool leaves_round_open; /* for a Slurm task, which lacks the other tasks' results */
    bool is_hosted; /* the host reports a lost database, and play goes on in the rescue copy */
    const char *referee_digest; /* for a Slurm task: the referee that its run approved */
    struct unpack_cache *cache;
    /* Called if another process is playing these games, before waiting for it. May be NULL. */
    void (*on_wait)(const struct tournament *tournament);
    /* Called before the first game, and then about every PROGRESS_GAP_NS. */
    void (*on_progress)(void *context, const struct progress *progress);
    void *context;
    const _Atomic bool *cancelled; /* may be NULL; setting it acts like Ctrl-C */
};

/* Whatever the outcome, every finished game is stored and `progress` says how far it got. Ctrl-C
 * gives ERROR_INTERRUPTED. */
bool supervise(struct db *db, struct tournament *tournament,
               const struct supervisor_options *options, struct progress *progress,
               struct error *error);

/* Waits until no other process is playing these games, and claims them until db_release_shards.
 * `supervise` does this by itself. */
bool supervisor_claim_games(struct db *db, const struct tournament *tournament,
                            const struct supervisor_options *options, struct error *error);

#endif
