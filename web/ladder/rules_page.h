/* The game's rules and protocol as the ladder's options make them, and the starters. */
#ifndef WEB_LADDER_RULES_PAGE_H
#define WEB_LADDER_RULES_PAGE_H

#include "web/http/route.h"

extern const struct route ladder_rules_routes[];

#endif
