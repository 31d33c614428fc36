#include "runner/players/accounts.h"

#include "base/text.h"
#include "runner/players/names.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WRONG_JOIN_CODES_A_MINUTE = 300 };

struct account_job {
    struct db_job job;
    int64_t tournament_id;
    size_t player;
    struct player_record record;
    char key_hash[SECRET_HASH_BYTES];
    bool revoke_others;
};

static bool write_player(const struct db_job *base, struct db *db, struct error *error)
{
    const struct account_job *job = (const struct account_job *)base;
    return players_save(db, job->tournament_id, job->player, &job->record, error);
}

static bool write_host_key(const struct db_job *base, struct db *db, struct error *error)
{
    const struct account_job *job = (const struct account_job *)base;
    return players_save_host_key(db, job->tournament_id, job->key_hash, job->revoke_others, error);
}

static bool write_erased_emails(const struct db_job *base, struct db *db, struct error *error)
{
    return players_erase_emails(db, ((const struct account_job *)base)->tournament_id, error);
}

static void add_job(const struct accounts *accounts, const struct account_job *job)
{
    struct account_job *copy = alloc_zeroed(1, sizeof *copy);
    *copy = *job;
    copy->job.bytes = sizeof *copy;
    copy->tournament_id = accounts->tournament_id;
    db_writer_add(accounts->writer, &copy->job);
}

void accounts_save(struct accounts *accounts, size_t player, enum player_change change)
{
    accounts->on_change(accounts->context, player, change);
    add_job(accounts, &(struct account_job){.job.write = write_player,
                                            .player = player,
                                            .record = accounts->players->items[player]});
}

void accounts_open(struct accounts *accounts)
{
    for (size_t player = 0; player < accounts->players->count; player++)
        strings_adopt(&accounts->name_keys, name_key(accounts->players->items[player].name));
}

void accounts_close(struct accounts *accounts)
{
    strings_free(&accounts->name_keys);
}

size_t accounts_find(const struct accounts *accounts, const char *id)
{
    for (size_t player = 0; player < accounts->players->count; player++)
        if (text_equal(accounts->players->items[player].id, id))
            return accounts->players->items[player].removed ? NO_PLAYER : player;
    return NO_PLAYER;
}

size_t accounts_find_by_name(const struct accounts *accounts, const char *name)
{
    char *key = name_key(name);
    size_t found = NO_PLAYER;
    for (size_t player = 0; player < accounts->players->count; player++)
        if (!accounts->players->items[player].removed
            && text_equal(accounts->name_keys.items[player], key))
            found = player;
    free(key);
    return found;
}

bool accounts_code_matches(const struct accounts *accounts, size_t player, const char *code)
{
    return player != NO_PLAYER && secret_matches(code, accounts->players->items[player].code_hash);
}

bool accounts_check_not_ended(const struct accounts *accounts, struct error *error)
{
    return !*accounts->has_ended
           || fail_usage(error, accounts->ends_at_deadline ? "the deadline has passed"
                                                           : "the event has ended");
}

bool accounts_check_room(const struct accounts *accounts, struct error *error)
{
    size_t present = 0;
    for (size_t player = 0; player < accounts->players->count; player++)
        present += !accounts->players->items[player].removed;
    return (present < ACCOUNTS_MOST_PLAYERS && accounts->players->count < ACCOUNTS_MOST_ARRIVALS)
           || fail_usage(error, "there is no room for another player");
}

size_t accounts_add(struct accounts *accounts, const struct player_record *record)
{
    struct player_list *players = accounts->players;
    size_t player = players->count++;
    players->items = alloc_resize(players->items, players->count, sizeof *record);
    players->items[player] = *record;
    secret_make_player_id(players->items[player].id);
    strings_adopt(&accounts->name_keys, name_key(record->name));
    accounts_save(accounts, player, PLAYER_ADDED);
    return player;
}

static bool check_open(const struct accounts *accounts, struct error *error)
{
    if (!accounts_check_not_ended(accounts, error))
        return false;
    return !accounts->registration->closed || fail_usage(error, "the host has closed registration");
}

static bool check_join_code(struct accounts *accounts, const char *typed, struct error *error)
{
    const char *hash = accounts->registration->join_hash;
    if (!*hash)
        return true;
    if (rate_limit_is_reached(&accounts->wrong_join_codes, MOST_WRONG_JOIN_CODES_A_MINUTE))
        return fail_usage(error, "too many wrong join codes have been tried; wait a minute");
    char *key = name_key(typed);
    bool matches = secret_matches(key, hash);
    free(key);
    accounts->wrong_join_codes.tries += !matches;
    return matches || fail_usage(error, "that is not the join code; the host can tell you it");
}

static bool check_name_is_free(const struct accounts *accounts, const char *name, size_t player,
                               struct error *error)
{
    size_t holder = accounts_find_by_name(accounts, name);
    return holder == NO_PLAYER || holder == player
           || fail_usage(error, "the name '%s' is taken; choose another", name);
}

bool accounts_register(struct accounts *accounts, const char *name, const char *email,
                       const char *join_code, const struct secret *code, size_t *player,
                       struct error *error)
{
    struct player_record record = {0};
    if (!check_open(accounts, error) || !check_join_code(accounts, join_code, error)
        || !name_read(name, record.name, error) || !email_read(email, record.email, error)
        || !check_name_is_free(accounts, record.name, NO_PLAYER, error)
        || !accounts_check_room(accounts, error))
        return false;
    secret_hash(code->text, record.code_hash);
    *player = accounts_add(accounts, &record);
    return true;
}

bool accounts_rename(struct accounts *accounts, size_t player, const char *name,
                     struct error *error)
{
    char checked[PLAYER_TEXT_BYTES];
    if (!name_read(name, checked, error) || !check_name_is_free(accounts, checked, player, error))
        return false;
    memcpy(accounts->players->items[player].name, checked, sizeof checked);
    free(accounts->name_keys.items[player]);
    accounts->name_keys.items[player] = name_key(checked);
    accounts_save(accounts, player, PLAYER_EDITED);
    return true;
}

struct secret accounts_code_tag(const struct accounts *accounts, size_t player)
{
    return secret_digest(accounts->players->items[player].code_hash);
}

void accounts_replace_code(struct accounts *accounts, size_t player, const struct secret *code)
{
    secret_hash(code->text, accounts->players->items[player].code_hash);
    accounts_save(accounts, player, PLAYER_CODE_REPLACED);
}

void accounts_remove(struct accounts *accounts, size_t player)
{
    accounts->players->items[player].removed = true;
    accounts_save(accounts, player, PLAYER_REMOVED);
}

void accounts_erase_emails(struct accounts *accounts)
{
    for (size_t player = 0; player < accounts->players->count; player++)
        accounts->players->items[player].email[0] = '\0';
    add_job(accounts, &(struct account_job){.job = {write_erased_emails, .scrub_after = true}});
}

void accounts_set_join_code(struct accounts *accounts, const char *join_code)
{
    char *key = name_key(join_code);
    accounts->registration->join_hash[0] = '\0';
    if (*key)
        secret_hash(key, accounts->registration->join_hash);
    free(key);
}

void accounts_add_host_key(struct accounts *accounts, const struct secret *key, bool revoke_others)
{
    struct account_job job = {.job.write = write_host_key, .revoke_others = revoke_others};
    secret_hash(key->text, job.key_hash);
    if (revoke_others)
        strings_free(&accounts->players->host_key_hashes);
    strings_add(&accounts->players->host_key_hashes, job.key_hash);
    add_job(accounts, &job);
}

bool accounts_host_key_matches(const struct accounts *accounts, const char *key)
{
    const struct strings *hashes = &accounts->players->host_key_hashes;
    bool matches = false;
    for (size_t i = 0; i < hashes->count; i++)
        matches |= secret_matches(key, hashes->items[i]);
    return matches;
}
