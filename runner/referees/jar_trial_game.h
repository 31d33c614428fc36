/* A jar's game without bots: each player is `yes`, which gives one line over and over. */
#ifndef RUNNER_REFEREES_JAR_TRIAL_GAME_H
#define RUNNER_REFEREES_JAR_TRIAL_GAME_H

#include "runner/referees/engine_log.h"
#include "runner/referees/jar_command.h"

/* A reply that no game takes, so that the game is short. */
#define JAR_NONSENSE "xyzzy"

/* It owns all that it points to. `{0}` is an empty one. */
struct trial_game {
    bool finished;
    struct error failure; /* unless it finished, with the referee's own words */
    struct engine_log log;
    cJSON *notes; /* NULL unless the agent took part; then the game's league and limits */
};

/* Plays `game`, whose players and log it chooses, in `folder`. A game that fails is a result. It is
 * an error only if no further game should be tried, as when the referee hangs. */
bool trial_game_play(const struct jar_launch *launch, const struct jar_game *game,
                     const char *folder, struct trial_game *played, struct error *error);
/* The same, but Java then writes the archive that `launch` names, if it can. The players say WAIT,
 * which keeps them in most games, so that the archive has the classes of a whole game. */
bool trial_game_archive(const struct jar_launch *launch, int seats, const char *folder,
                        struct trial_game *played, struct error *error);
void trial_game_free(struct trial_game *played);

#endif
