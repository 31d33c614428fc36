/* A player's own page: their standing, their uploads and their games. */
#ifndef WEB_LADDER_PLAYER_PAGE_H
#define WEB_LADDER_PLAYER_PAGE_H

#include "web/http/route.h"

extern const struct route ladder_player_routes[];

#endif
