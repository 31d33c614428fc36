/* Uploading a bot, choosing among its versions, and what only its author and the host may see of
 * it. Every change needs the player's code in its address, which no other site can know. */
#ifndef WEB_PLAYERS_UPLOAD_PAGES_H
#define WEB_PLAYERS_UPLOAD_PAGES_H

#include "web/players/player_site.h"

extern const struct route upload_routes[];

/* For GET and POST at `bot`, below the player's page. Both wait, and are `without_db`. */
route_handler upload_show_version, upload_take_choice;

/* On the loop: adds `hand_in`, the state of the player's uploads. */
void view_player_uploads(const struct player_site *site, size_t player, cJSON *page);
/* Adds what the upload form needs. */
void view_upload_form(const char *origin, const char *id, const char *code, cJSON *page);

#endif
