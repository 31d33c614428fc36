/* The command line of a CodinGame jar. */
#ifndef RUNNER_REFEREES_JAR_COMMAND_H
#define RUNNER_REFEREES_JAR_COMMAND_H

#include "base/buffer.h"
#include "runner/games/game.h"

/* What Java prints when a thread throws. If that was the game's, the engine waits for 150 s. */
#define JAR_THROWN_TEXT "Exception in thread \""
/* How long a referee then has to go on, since the exception may be harmless. */
enum { JAR_THROWN_GRACE_S = 3 };

/* The ways in which forks take a seed and a league, with N for the number. Both end with NULL.
 * Nothing else is ever passed: -s, -r and -server would serve a viewer on every interface. */
extern const char *const jar_seed_forms[], *const jar_league_forms[];

/* How the JVM is started. All of it is borrowed, and all but the first two may be NULL. */
struct jar_launch {
    const char *java, *jar;
    const char *agent;   /* our jar, which lifts the engine's limit (jar_cache.h) */
    const char *archive; /* of classes that are parsed already */
    bool writes_archive;
    const char *notes_path; /* where the agent is to write the game's league and limits */
};

/* All of it is borrowed. A form is NULL to pass nothing. */
struct jar_game {
    int seats;
    const char *players[GAME_MAX_SEATS];
    const char *seed_form, *league_form;
    uint64_t seed;
    const char *league;
    const char *log_path;
};

void jar_command_add(const struct jar_launch *launch, const struct jar_game *game,
                     struct strings *words);

#endif
