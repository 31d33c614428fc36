/* A tournament as it is stored: a description of its game, options, seeds, entrants and format. */
#ifndef DB_TABLES_TOURNAMENTS_H
#define DB_TABLES_TOURNAMENTS_H

#include "db/sqlite/db.h"

enum { TOURNAMENT_MAX_NAME_BYTES = 200 };

/* For db/ only. The condition that a row of `entrant` is one of its tournament's bots: it is not
 * withdrawn and, in a ladder, it is a version that plays. */
#define IS_IN_FIELD                                                                                \
    "NOT withdrawn AND (entrant.tournament_id NOT IN (SELECT tournament_id FROM ladder)"           \
    " OR EXISTS (SELECT 1 FROM ladder_entry e WHERE e.tournament_id = entrant.tournament_id"       \
    " AND e.version_id = entrant.version_id AND retired_at IS NULL))"

struct entrant {
    int64_t version_id;
    bool variant; /* one of a parameter sweep */
    bool withdrawn;
    int64_t family; /* once loaded: the same for all versions of one bot */
};

/* It owns all that it points to. db/schema explains the members. */
struct tournament {
    int64_t id; /* 0 until it is stored */
    char *name, *kind, *game, *format;
    int seats;
    cJSON *options;
    char *master_seed;        /* may be NULL */
    struct strings seed_list; /* empty if the seeds derive from the master */
    int64_t seeds;
    cJSON *test;   /* NULL unless it is a comparison */
    char *verdict; /* NULL until a comparison has one */
    int64_t games, trusted_games, games_under_load, planned_games;
    bool finished, analysed, pinned;
    struct entrant *entrants; /* in the order of entry */
    size_t entrant_count;
};

void tournament_free(struct tournament *tournament);
bool tournament_is_comparison(const struct tournament *tournament);
bool tournament_is_tuning(const struct tournament *tournament);
bool tournament_is_ladder(const struct tournament *tournament);
bool tournament_is_event(const struct tournament *tournament);
bool tournament_is_remote(const struct tournament *tournament);
/* True for an event or a session on a remote server, which has no schedule and cannot be rerun. */
bool tournament_is_live(const struct tournament *tournament);
bool tournament_is_knockout(const struct tournament *tournament);
/* These two are traits of a referee, which its tournaments keep in their options. */
bool tournament_lower_is_better(const struct tournament *tournament);
bool tournament_ignores_seed(const struct tournament *tournament);
/* NULL if that version is not an entrant. */
struct entrant *tournament_entrant(const struct tournament *tournament, int64_t version_id);
void tournament_add_entrant(struct tournament *tournament, struct entrant entrant);

/* A NULL name means the one that was started or resumed last. An unknown name is ERROR_NOT_FOUND.
 */
bool tournament_load(struct db *db, const char *name, struct tournament *tournament,
                     struct error *error);
/* The pinned one. Otherwise the same as with a NULL name, but an event without results, a
 * comparison or a tuning only if there is nothing else. */
bool tournament_load_for_leaderboard(struct db *db, struct tournament *tournament,
                                     struct error *error);

/* For db/ only. Fails as tournament_load does for an unknown name. */
bool tournament_fail_absent(struct db *db, const char *name, struct error *error);

bool tournament_check_name(const char *name, struct error *error);
/* Stores a new tournament, and sets its id and, if it has none, a name such as tetris-3. Of a
 * stored one, only the seeds, a test's budget and the entrants can change. */
bool tournament_save(struct db *db, struct tournament *tournament, struct error *error);
/* Records that the tournament is being started or resumed now. A ladder stands for its final. */
bool tournament_mark_latest(struct db *db, int64_t id, struct error *error);
/* Pins it in place of any other. An id of 0 leaves none pinned. */
bool tournament_pin(struct db *db, int64_t id, struct error *error);
/* For db/ only (see sql.h). Whatever saves a part of an event, or a player, calls this, so that a
 * merge can tell which copy is the later. */
void tournament_note_event_change(struct db *db, int64_t id);

/* These two do nothing if bots or seeds were added since it was loaded. */
/* Records the maximum number of games that the tournament still lacks. */
bool tournament_save_plan(struct db *db, const struct tournament *tournament, int64_t missing_games,
                          struct error *error);
/* `verdict` may be NULL. */
bool tournament_finish(struct db *db, const struct tournament *tournament, const char *verdict,
                       struct error *error);

/* Newest first: those with an id below `before_id`, at most `limit`. */
cJSON *tournaments_list(struct db *db, int64_t before_id, int limit, struct error *error);

#endif
