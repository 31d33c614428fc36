/* A ladder's setup, and the versions that are entered in it. db/schema explains the members. */
#ifndef DB_TABLES_LADDERS_H
#define DB_TABLES_LADDERS_H

#include "db/tables/players.h"

enum {
    LADDER_PLACEMENT_GAMES = 40,   /* a version with fewer is provisional */
    LADDER_MOST_HOUSE_BOTS = 1000, /* that play at once; a fit's time grows with their cube */
    LADDER_NOTICE_BYTES = 2001,
    LADDER_HOUSE = -1, /* in place of a player */
};

/* It holds no pointers, so that a copy can be handed to the db writer's thread. */
struct ladder_setup {
    struct registration registration;
    bool paused, is_closed;
    int64_t closes_at_s; /* since 1970; 0 without a deadline */
    int64_t disk_limit_bytes;
    int64_t final_players, final_games;
    char notice[LADDER_NOTICE_BYTES];
};

/* A version that plays now. */
struct ladder_entry {
    int64_t version_id;
    int64_t player; /* a position, or LADDER_HOUSE */
};

struct ladder_entries {
    struct ladder_entry *items; /* in the order of entry */
    size_t count;
};

bool ladder_load_setup(struct db *db, int64_t id, struct ladder_setup *setup, struct error *error);
/* The caller frees `entries->items`, even after a failure. */
bool ladder_load_entries(struct db *db, int64_t id, struct ladder_entries *entries,
                         struct error *error);
/* Every version that the host has entered, the oldest first: {version_id, bot, label, plays}. */
cJSON *ladder_list_house_bots(struct db *db, int64_t id, struct error *error);
/* The flags of the last command that ran it, as an object, for the caller to delete; or NULL. */
cJSON *ladder_load_given(struct db *db, int64_t id, struct error *error);
/* Fails unless that version has been entered as one of the host's own. */
bool ladder_check_house_bot(struct db *db, int64_t id, int64_t version_id, struct error *error);

/* The rest must be called within a transaction. */

/* Adds what a stored tournament of this kind lacks to be a ladder. */
bool ladder_create(struct db *db, int64_t id, struct error *error);
bool ladder_save_given(struct db *db, int64_t id, const cJSON *given, struct error *error);
/* A ladder that is not closed has no final, so reopening it lets go of the one that it had. */
bool ladder_save_setup(struct db *db, int64_t id, const struct ladder_setup *setup,
                       struct error *error);
/* Makes `version_id` the only version of that player that plays. With 0, none does. */
bool ladder_enter_for_player(struct db *db, int64_t id, size_t player, int64_t version_id,
                             struct error *error);
bool ladder_is_past_deadline(struct db *db, int64_t id);
/* These two refuse any change after the deadline. A version that has been retired stays so unless
 * `restore` is set. */
bool ladder_enter_house_bot(struct db *db, int64_t id, int64_t version_id, bool restore,
                            struct error *error);
bool ladder_retire(struct db *db, int64_t id, int64_t version_id, struct error *error);

#endif
