/* runner/starters fills in the templates in bots/starters, for `sensei new` and for a player's
 * download (kit_zip.h). A kit is a starter that can also join a live event by itself. */
#ifndef RUNNER_STARTERS_STARTER_H
#define RUNNER_STARTERS_STARTER_H

#include "base/json.h"

/* The file in which a kit finds its player's board URL. The URL is secret, and no part of the
 * bot. */
#define KIT_ADDRESS_FILE "board-url.txt"

struct starter {
    const char *game, *language;
    const char *source; /* the file to work on; it may hold placeholders, as may `played` */
    const char *played; /* what to hand to `run`, from within the folder */
    bool needs_make;    /* whether `played` exists only after `make` */
    const char *title;  /* of its language */

    /* Only a kit has these. */
    const char *needs;
    const char *play_command, *test_command;
};

/* The last entry has a NULL game. */
extern const struct starter starters[];

/* ERROR_USAGE, with the choices, if there is none. */
const struct starter *starter_find(const char *game, const char *language, struct error *error);

/* One copy of a starter. Everything is borrowed. */
struct starter_copy {
    const struct starter *starter;
    const char *name;                /* it has passed starter_check_name */
    const char *game_title, *rivals; /* a kit's files use neither, so they may be NULL */
    const char *home;                /* sensei's prefix; NULL to look for it on the PATH */
    bool is_for_ladder;              /* its README then says how to upload it */
};

bool starter_check_name(const char *name, struct error *error);
/* The text with its placeholders filled in, for the caller to free. */
char *starter_fill(const struct starter_copy *copy, const char *template) NEVER_NULL;
/* An object with each file's text under its path. The caller deletes it. */
cJSON *starter_files(const struct starter_copy *copy) NEVER_NULL;
/* The same for a game that has no starters: in a few languages, one file that reads a line and
 * prints a line. */
cJSON *starter_skeletons(void) NEVER_NULL;

#endif
