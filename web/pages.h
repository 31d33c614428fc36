/* The pages of results. docs/api.md describes what each query gives. */
#ifndef WEB_PAGES_H
#define WEB_PAGES_H

#include "route.h"

extern const struct route page_routes[];

#endif
