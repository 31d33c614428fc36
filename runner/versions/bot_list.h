/* runner/versions turns the bots that a user names into stored versions, and stored versions back
 * into files that can play.
 *
 *   bot_list      the bots of one command line (this file)
 *   bot_spec      the syntax of one bot
 *   parameters    parameters and sweeps
 *   value_range   the syntax of LOW..HIGH
 *   bot_lookup    finds the build for each: a local, a stored or a bundled one
 *   bundled       the bots that come with sensei
 *   version_ref   what follows the @
 *   protocol      whether a command plays on standard input or over a WebSocket
 *   unpack_cache  the private copies that versions play from
 *   local/        from a file, folder or command on this machine to a build
 *   build/        a build's files, and what they say about the bot
 *   toolchains/   compilers and interpreters, for local bots and uploads alike
 *
 * Reading a bot list may compile and probe, but writes nothing. Registering it is quick, so it can
 * share a transaction with the tournament, and a refusal leaves nothing behind. */
#ifndef RUNNER_VERSIONS_BOT_LIST_H
#define RUNNER_VERSIONS_BOT_LIST_H

#include "runner/games/settings.h"
#include "runner/seat/probe.h"
#include "runner/versions/unpack_cache.h"

struct bot_list_request {
    const struct game *game;
    struct strings bots;             /* as typed */
    struct strings with;             /* --with: more files for the bots that are given as files */
    struct strings allow;            /* --allow: read-only paths for them, which are not stored */
    struct strings sweeps;           /* --sweep: "width=1,4,16", for the first bot */
    const char *cflags;              /* --cflags: may be NULL */
    const char *note;                /* --note, for versions that are new: may be NULL */
    const struct settings *settings; /* with which to start a command; NULL starts none */
    bool trusted;
    bool refuses_uploads; /* see build_check_not_uploaded */
};

struct bot_list_entry {
    int64_t version_id;
    bool variant; /* one of the first bot's sweep */
};

struct bot_list;

/* Refuses two entries that turn out to be the same version. Keeps no pointer into the request,
 * except to its game. */
struct bot_list *bot_list_read(struct db *db, const struct bot_list_request *request,
                               struct error *error);
/* Stores the versions that are new. */
bool bot_list_register(struct bot_list *list, struct db *db, struct error *error);
/* After bot_list_register: in the order typed, with the first bot's variants in its place. */
const struct bot_list_entry *bot_list_entries(const struct bot_list *list, size_t *count);
/* The first entry's name, and the parameters that it declares. Both are valid
 * until bot_list_destroy. */
const char *bot_list_first_name(const struct bot_list *list);
const struct probe *bot_list_first_probe(const struct bot_list *list);
/* How to start the first entry without registering it. The cache owns the launch. */
const struct launch *bot_list_launch_first(const struct bot_list *list, struct unpack_cache *cache,
                                           const struct db *db, struct error *error);
/* Accepts NULL. */
void bot_list_destroy(struct bot_list *list);

#endif
