/* A game as one player sees it: the public page and its data, with what that player's own bots have
 * printed. */
#ifndef WEB_LADDER_OWN_GAMES_H
#define WEB_LADDER_OWN_GAMES_H

#include "web/http/route.h"

extern const struct route own_game_routes[];

#endif
