/* The people in a tournament that anyone can join, and the bots that they upload. Nothing in this
 * folder knows the game or how it is played: the tournament learns of changes through a callback.
 *
 *   accounts        registration, players' codes, the join code and the host's keys
 *   names, secrets  checking names and e-mail addresses; making and hashing codes and keys
 *   uploads         who may upload, the quotas, and which version a player has chosen
 *   upload_queue    the threads that run upload_check, which uses upload_unpack and upload_build
 *   host_request    a form from the host, for account_actions or the tournament's own actions
 *   house_bot       stores one of the host's own bots
 *
 * One thread owns the accounts and the uploads. A change takes effect at once, and is added to the
 * db writer's jobs. Failures are usage errors, worded for the player or the host. */
#ifndef RUNNER_PLAYERS_ACCOUNTS_H
#define RUNNER_PLAYERS_ACCOUNTS_H

#include "db/sqlite/db_writer.h"
#include "runner/players/rate_limit.h"
#include "runner/players/secrets.h"

enum {
    ACCOUNTS_MOST_PLAYERS = 2000,
    ACCOUNTS_MOST_ARRIVALS = 10000, /* including those who were removed */
    ACCOUNTS_REMEMBERED_FORMS = 64,
};

#define NO_PLAYER SIZE_MAX

enum player_change {
    PLAYER_ADDED,
    PLAYER_CODE_REPLACED,
    PLAYER_VERSION_CHOSEN,
    PLAYER_REMOVED,
    PLAYER_EDITED, /* in any other way */
};

struct accounts {
    /* The tournament sets these, and keeps what they point to in place. */
    int64_t tournament_id;
    struct player_list *players;
    struct registration *registration; /* the tournament saves it, with the rest of its setup */
    const bool *has_ended;
    bool ends_at_deadline; /* after which nobody may choose another version either */
    struct db_writer *writer;
    /* Called before the player's record is saved, so it may amend the record. */
    void (*on_change)(void *context, size_t player, enum player_change change);
    void *context;

    struct strings name_keys; /* by player; see name_key */
    struct rate_limit wrong_join_codes;
    struct secret
        done_forms[ACCOUNTS_REMEMBERED_FORMS]; /* the IDs of the host's latest, in a ring */
    size_t done_form_count;
};

/* Call it once `players` is loaded. */
void accounts_open(struct accounts *accounts);
void accounts_close(struct accounts *accounts);

/* Both return NO_PLAYER if there is no such player, or if they have been removed. */
size_t accounts_find(const struct accounts *accounts, const char *id);
size_t accounts_find_by_name(const struct accounts *accounts, const char *name);
/* Accepts NO_PLAYER. */
bool accounts_code_matches(const struct accounts *accounts, size_t player, const char *code);

bool accounts_check_not_ended(const struct accounts *accounts, struct error *error);
bool accounts_check_room(const struct accounts *accounts, struct error *error);
/* Adds a player with a new ID, without any check. Returns the player's position. */
size_t accounts_add(struct accounts *accounts, const struct player_record *record);
bool accounts_register(struct accounts *accounts, const char *name, const char *email,
                       const char *join_code, const struct secret *code, size_t *player,
                       struct error *error);
/* Whoever changes a player's record calls this afterwards. */
void accounts_save(struct accounts *accounts, size_t player, enum player_change change);
bool accounts_rename(struct accounts *accounts, size_t player, const char *name,
                     struct error *error);
/* Names the player's present code without revealing it. */
struct secret accounts_code_tag(const struct accounts *accounts, size_t player);
void accounts_replace_code(struct accounts *accounts, size_t player, const struct secret *code);
void accounts_remove(struct accounts *accounts, size_t player);
void accounts_erase_emails(struct accounts *accounts);
/* A blank code means that none is needed. The caller saves `registration`. */
void accounts_set_join_code(struct accounts *accounts, const char *join_code);

void accounts_add_host_key(struct accounts *accounts, const struct secret *key, bool revoke_others);
bool accounts_host_key_matches(const struct accounts *accounts, const char *key);

#endif
