/* What sensei makes to run jars, in $XDG_CACHE_HOME/sensei/java. It may be deleted at any time.
 *
 * The agent is a small jar, built from java/, that goes ahead of a referee on the class path and
 * lifts the engine's time limit. The user's Java compiles it, so sensei builds without a JDK.
 * An archive holds the classes that one jar loads, parsed and verified. */
#ifndef RUNNER_REFEREES_JAR_CACHE_H
#define RUNNER_REFEREES_JAR_CACHE_H

#include "runner/referees/jar_command.h"

/* It owns its texts. */
struct jar_cache {
    char *java;
    char *folder; /* for this Java and this agent's sources */
    char *agent;  /* NULL if this Java has no compiler */
};

/* Finds Java, and builds the agent if need be. Free the cache whether or not this succeeds. */
bool jar_cache_open(struct jar_cache *cache, struct error *error);
void jar_cache_free(struct jar_cache *cache);

/* Where the archive for this launch belongs, as the jar is now. The caller frees it. */
char *jar_cache_archive(const struct jar_cache *cache, const struct jar_launch *launch) NEVER_NULL;
/* Removes the jar's earlier archives, and returns a path beside `archive` at which to write the new
 * one; or NULL. The caller frees it. */
char *jar_cache_make_room(const char *archive, struct error *error);

#endif
