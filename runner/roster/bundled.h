/* The bots that come with sensei. */
#ifndef ROSTER_BUNDLED_H
#define ROSTER_BUNDLED_H

#include "buffer.h"

/* Adds their names, sorted. */
bool bundled_names(const char *game, struct strings *names, struct error *error);
/* For the caller to free; or NULL. */
char *bundled_path(const char *game, const char *name, struct error *error);

#endif
