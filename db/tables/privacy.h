/* What a public connection withholds (see db_make_public), for the files of db/. Whatever reads a
 * log, a cause or an attribute must ask here. */
#ifndef DB_TABLES_PRIVACY_H
#define DB_TABLES_PRIVACY_H

#include "db/tables/games.h"

/* The condition on a row's `origin` and `tournament_id`. `applies` has privacy_applies's answer. */
#define PRIVACY_SHOWS_ATTRIBUTE(applies)                                                           \
    "(origin < 2 OR NOT " applies                                                                  \
    " OR (SELECT public_attributes FROM tournament WHERE id = tournament_id))"

/* The condition on a row of `version`. An upload to a ladder is unknown until it is entered. */
#define PRIVACY_SHOWS_VERSION(applies)                                                             \
    "(NOT " applies " OR recipe ->> 'private' IS NOT 1"                                            \
    " OR EXISTS (SELECT 1 FROM entrant e WHERE e.version_id = version.id)"                         \
    " OR version.id IN (SELECT b.version_id FROM event_bot b"                                      \
    "  WHERE b.tournament_id NOT IN (SELECT tournament_id FROM ladder)))"

bool privacy_applies(const struct db *db);
/* Whether what that version prints is private, on any connection. */
bool privacy_has_version(struct db *db, int64_t version_id);
/* The seats of the player of db_show_player, with a bit for each. */
int64_t privacy_own_seats(struct db *db, int64_t game_id);
bool privacy_is_own(struct db *db, int64_t game_id, int64_t seat);
/* Whether the log and the replies of that seat are withheld. */
bool privacy_covers(struct db *db, int64_t game_id, int64_t seat);
/* For a row with a `seat`, which may have a `cause` or a `warning`. */
void privacy_hide_cause(struct db *db, int64_t game_id, cJSON *player);

#endif
