/* The rules as the event's options make them. */
#ifndef WEB_EVENT_RULES_PAGE_H
#define WEB_EVENT_RULES_PAGE_H

#include "web/http/route.h"

extern const struct route rules_routes[];

#endif
