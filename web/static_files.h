/* web/static/ and Chart.js, as the program carries them. */
#ifndef WEB_STATIC_FILES_H
#define WEB_STATIC_FILES_H

#include "embedded.h"
#include "route.h"

extern const struct embedded web_static_files[];
/* Serves them under /static. */
extern const struct route static_routes[];

#endif
