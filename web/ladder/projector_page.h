/* A ladder on one screen: its standings, then its final, and then the podium. */
#ifndef WEB_LADDER_PROJECTOR_PAGE_H
#define WEB_LADDER_PROJECTOR_PAGE_H

#include "web/http/route.h"

extern const struct route ladder_projector_routes[];

#endif
