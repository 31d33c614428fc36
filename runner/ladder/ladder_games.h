/* A ladder's rated games: the matchmaker's batches as matches, and their results as stored games.
 * Each batch has a fresh seed that nothing predicts, and the next seed index. */
#ifndef RUNNER_LADDER_LADDER_GAMES_H
#define RUNNER_LADDER_LADDER_GAMES_H

#include "runner/ladder/playing_versions.h"
#include "runner/tournament/match_source.h"

struct planned_game {
    struct lineup lineup;
    uint64_t seed;
    int64_t seed_index;
};

/* The first four members are set by the owner. */
struct ladder_games {
    const struct supervisor *supervisor;
    const struct settings *settings;
    struct playing_versions *versions;
    int64_t limit; /* of the games to store, settled or not; 0 means none */

    int64_t stored, in_play;
    int64_t next_seed_index;
    struct planned_game *planned; /* the next is the last */
    size_t planned_count;
    bool is_in_step; /* with the database: no game has been abandoned since they were compared */
    double game_seconds; /* of those given lately, erring on the long side */
};

void ladder_games_free(struct ladder_games *games);
/* Call it whenever no game is in play. It plans the rest of batches that were cut short. */
bool ladder_games_resume(struct ladder_games *games, struct error *error);
/* Whether there is a game to give. */
bool ladder_games_plan(struct ladder_games *games);
/* These three are as in match_source. */
bool ladder_games_next(struct ladder_games *games, bool *found, struct match *match,
                       struct game_record *record, struct error *error);
bool ladder_games_take(struct ladder_games *games, struct game_record *record, struct error *error);
size_t ladder_games_most_unfinished(const struct ladder_games *games);

#endif
