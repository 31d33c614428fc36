/* A ladder's part of the host's pages. */
#ifndef WEB_LADDER_HOST_PAGE_H
#define WEB_LADDER_HOST_PAGE_H

#include "web/players/host_pages.h"

extern const struct host_pages ladder_host_pages;
extern const struct route ladder_host_routes[];

#endif
