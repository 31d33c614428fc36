/* Players' uploads: who may upload, the quotas, the outcome of each player's latest upload, and the
 * version that each has chosen to play. */
#ifndef RUNNER_PLAYERS_UPLOADS_H
#define RUNNER_PLAYERS_UPLOADS_H

#include "runner/players/accounts.h"
#include "runner/players/upload_queue.h"

struct player_uploads {
    struct uploaded_versions versions;
    int64_t playing_id;    /* the version that plays now, or 0; the tournament sets it */
    bool is_queued;        /* an upload is in the upload queue */
    struct upload *latest; /* the last to be checked; may be NULL */
    uint64_t ticket;       /* the db writer's, for the choice of the last accepted upload */
    struct rate_limit upload_rate, choice_rate;
};

struct uploads {
    struct accounts *accounts;
    const char *db_path;
    struct settings check_settings; /* of the game that checks an upload; set by the tournament */
    size_t most_versions;           /* for each player; the tournament may raise it */
    bool borrows_core;              /* for each check, since the tournament keeps all cores busy */
    struct error obstacle;          /* why uploads cannot be switched on; no text if they can */
    struct player_uploads *by_player;
    struct upload_queue *queue; /* opened when first needed */
    size_t queued_bytes;
};

/* Reads the players' versions, so call it before the db writer has the connection. Call
 * uploads_close whether or not this succeeds. */
bool uploads_open(struct uploads *uploads, struct accounts *accounts, struct db *db,
                  bool is_trusted, struct error *error);
void uploads_close(struct uploads *uploads);
/* Fails where bots cannot be confined. */
bool uploads_check_possible(const struct uploads *uploads, struct error *error);
/* Switching off leaves the uploaded bots playing. The caller saves the accounts' `registration`. */
bool uploads_switch(struct uploads *uploads, bool on, struct error *error);

/* Whether the latest upload is being checked, or is accepted but would not yet survive a crash. */
bool uploads_is_pending(const struct uploads *uploads, size_t player);
/* Fails unless the player may upload now. Each success counts against the rate limit. */
bool uploads_permit(struct uploads *uploads, size_t player, struct error *error);
/* Queues an upload, which is chosen once it is accepted, if it `enters`. On success it owns the
 * files, and `sent` is left empty. */
bool uploads_add(struct uploads *uploads, size_t player, struct build *sent, bool enters,
                 struct error *error);
/* Collects checked uploads. Call it several times a second. */
void uploads_poll(struct uploads *uploads);

/* The player's version whose number is `text`, or NULL. Valid until uploads_poll. */
const struct uploaded_version *uploads_find_version(const struct uploads *uploads, size_t player,
                                                    const char *text);
/* `choice` is a version's number, or else "none" or "own", which leave an event's glass to the
 * player's own client. */
bool uploads_choose(struct uploads *uploads, size_t player, const char *choice,
                    struct error *error);

#endif
