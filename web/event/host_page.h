/* The event's part of the host's pages, and the preview of an action. */
#ifndef WEB_EVENT_HOST_PAGE_H
#define WEB_EVENT_HOST_PAGE_H

#include "web/players/host_pages.h"

extern const struct host_pages event_host_pages;
extern const struct route host_routes[];

#endif
