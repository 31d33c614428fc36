/* Running a program of the user's own, such as a compiler, to its end. */
#ifndef ROSTER_TOOL_H
#define ROSTER_TOOL_H

#include "buffer.h"

/* The first word is looked up on the PATH; `folder` may be NULL for ours. Adds the start of all
 * that it prints to `output`. Fails unless it exits with status 0. */
bool tool_run(const struct strings *words, const char *folder, struct buffer *output,
              struct error *error);
bool tool_run_with(const struct strings *words, const char *folder, char *const *environment,
                   struct buffer *output, struct error *error);

#endif
