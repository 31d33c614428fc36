/* The bots that a tournament's players have uploaded. `player` is a position; see players.h. */
#ifndef DB_TABLES_UPLOADS_H
#define DB_TABLES_UPLOADS_H

#include "db/tables/players.h"
#include "db/tables/versions.h"

struct uploaded_version {
    int64_t id, number;
    char name[PLAYER_TEXT_BYTES], created_at[32];
};

/* All the versions of one player, the newest first. */
struct uploaded_versions {
    struct uploaded_version *items;
    size_t count;
    int64_t stored_bytes; /* in all, including what was compiled */
};

/* NULL if there is none with that id. */
const struct uploaded_version *uploaded_versions_find(const struct uploaded_versions *versions,
                                                      int64_t id);

/* Stores the upload as the player's next version, under the name of their earlier ones. A first
 * upload gets `version.name`, with a number appended if that name is stored or among `reserved`.
 * A version that the player has uploaded before is left as it is: the same source can compile to
 * other bytes each time, which would change a finalist in mid-final and fill the disk. */
bool uploads_store(struct db *db, int64_t tournament_id, size_t player, struct new_version version,
                   const struct strings *reserved, int64_t *version_id, struct error *error);
/* The caller frees `versions->items`, even after a failure. */
bool uploads_load_versions(struct db *db, int64_t tournament_id, size_t player,
                           struct uploaded_versions *versions, struct error *error);
/* The version's latest faults on the emulator and its latest game, each with its log as text:
 * [{game_id, tournament, score, status, cause, fault_turn, log}]. Never for the public. */
cJSON *uploads_games(struct db *db, int64_t version_id, struct error *error);

#endif
