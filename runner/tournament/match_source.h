/* A source of matches, and the supervisor's loop that plays one. The source decides what is played
 * next and what becomes of a result. The loop has the workers, Ctrl-C, progress and repairs. */
#ifndef RUNNER_TOURNAMENT_MATCH_SOURCE_H
#define RUNNER_TOURNAMENT_MATCH_SOURCE_H

#include "runner/match/match.h"
#include "runner/tournament/supervisor.h"

/* The functions are called on the thread that owns the database, with `context`. */
struct match_source {
    void *context;
    int seats; /* the most that a match has */
    /* Called first, and again if the matches in play were abandoned for a repair, since those have
     * to be given anew. Sets how many matches may still come, at most. */
    bool (*open)(void *context, int64_t *most_matches, struct error *error);
    /* Sets `*found`, and if so says what to play and which game it is. What the match points to
     * must last until it is taken or abandoned. A source that has to see results first finds none,
     * and is asked again. Play ends when it finds none and no match is in play. */
    bool (*next)(void *context, bool *found, struct match *match, struct game_record *record,
                 struct error *error);
    /* Takes a finished match, within a transaction. Matches mostly finish in the order given. */
    bool (*take)(void *context, struct game_record *record, struct error *error);
    /* True ends play at once, and abandons the matches in play. May be NULL. */
    bool (*is_done)(void *context);
    /* Called about ten times a second, outside a transaction. May be NULL. */
    bool (*upkeep)(void *context, struct error *error);
    /* For a source that wants a short queue: how many matches, from 1, may be waiting or being
     * played just now. May be NULL. */
    size_t (*most_unfinished)(void *context);
};

/* One run, which may play several sources in turn. */
struct supervisor {
    struct db *db;
    const struct supervisor_options *options;
    struct progress *progress;
    int64_t started_ns, reported_ns;
    int64_t stored_at_repair; /* -1 before the first */
    struct referee referee;   /* all zero for a built-in game; whoever opened it frees it */
};

/* It borrows its arguments, and starts `progress` at zero. */
struct supervisor supervisor_for(struct db *db, const struct supervisor_options *options,
                                 struct progress *progress);
/* Call it before any match. `name` is that of whatever began with these settings. */
bool supervisor_open_referee(struct supervisor *supervisor, const struct settings *settings,
                             const char *name, struct error *error);
/* For a source's `next`: the match between the stored versions in the record's seats. */
bool supervisor_match(const struct supervisor *supervisor, const struct settings *settings,
                      uint64_t seed, const struct game_record *record, struct match *match,
                      struct error *error);
/* Whatever the outcome, the source takes every finished match that it still wants. Ctrl-C gives
 * ERROR_INTERRUPTED. */
bool supervisor_play(struct supervisor *supervisor, const struct match_source *source,
                     struct error *error);

#endif
