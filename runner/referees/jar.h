/* A referee that is a jar: a game, CodinGame's engine, and a main class that some player added.
 * Those main classes differ in their flags, so a trial finds them out when the jar is added.
 *
 *   jar_trial        that trial
 *   jar_trial_game   one game without bots
 *   jar_command      the command line
 *   jar_cache        the classes that lift the engine's time limit (java/), and class archives
 *   engine_log       the result of a game
 */
#ifndef RUNNER_REFEREES_JAR_H
#define RUNNER_REFEREES_JAR_H

#include "runner/referees/jar_command.h"
#include "runner/referees/referee.h"

/* What the trial found, beyond the traits. Its texts are static, or belong to the referee. */
struct jar_findings {
    const char *seed_form, *league_form; /* NULL if it takes none */
    int league;                          /* its own choice; 0 if that is not known */
    enum {
        JAR_LIMIT_LIFTED,
        JAR_LIMIT_NO_COMPILER,
        JAR_LIMIT_OTHER_ENGINE, /* the agent does not fit it */
    } limit;
    const char *complaint; /* see engine_log_read */
};

struct jar_findings jar_findings_of(const struct referee *referee);
cJSON *jar_findings_to_json(const struct jar_findings *findings) NEVER_NULL;

/* Adds the words that play the game, whose forms it fills in. The first call for a jar makes what
 * the cache lacks, while other threads wait. */
bool jar_add_words(const struct referee *referee, struct jar_game game, struct strings *words,
                   struct error *error);

#endif
