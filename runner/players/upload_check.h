/* Decides whether an upload becomes a version: it must build, and play the start of a game.
 * That test game has the upload in every seat, so any fault in it is the upload's own. */
#ifndef RUNNER_PLAYERS_UPLOAD_CHECK_H
#define RUNNER_PLAYERS_UPLOAD_CHECK_H

#include "db/tables/uploads.h"
#include "runner/games/settings.h"

struct upload {
    int64_t tournament_id;
    size_t player;
    char player_name[PLAYER_TEXT_BYTES];
    struct settings check_settings;
    bool borrows_core; /* see core_loan.h */
    struct build sent;
    size_t sent_bytes;
    bool enters; /* otherwise it is only stored */

    /* The outcome. */
    int64_t version_id;                /* 0 if the upload was refused */
    struct uploaded_versions versions; /* all of the player's, if it was accepted */
    struct error refusal;              /* if it was refused */
    char *program;          /* the main file or the command that was chosen; may be NULL */
    struct buffer messages; /* the compiler's, or the bot's log of a test game that it failed */
};

/* Builds, tries and stores the upload, and fills in its outcome. This takes seconds. */
void upload_check(struct upload *upload, const char *db_path, const _Atomic bool *cancelled);
/* Accepts NULL. */
void upload_free(struct upload *upload);

#endif
