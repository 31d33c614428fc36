/* A bot's parameters, as a list of NAME=VALUE that is sorted by name. */
#ifndef RUNNER_VERSIONS_PARAMETERS_H
#define RUNNER_VERSIONS_PARAMETERS_H

#include "runner/seat/probe.h"

enum { SWEEP_MOST_VARIANTS = 256 };

/* Reads "width=20,depth=3" into the list, replacing earlier values. A NULL text adds nothing. */
bool parameters_read(struct strings *parameters, const char *text, struct error *error);
/* "depth=3,width=20", for the caller to free. */
char *parameters_text(const struct strings *parameters) NEVER_NULL;
/* "width=0.25", in the fewest digits that give the number back. The caller frees it. */
char *parameter_assignment(const char *name, double number) NEVER_NULL;

/* Refuses what the bot does not declare or allow, and normalises numbers so that 8 and 08 give
 * one version. If the probe has no description, everything is accepted. */
bool parameters_check(struct strings *parameters, const struct probe *probe, struct error *error);
/* Adds the default of each declared parameter that has one, and is not in the list. */
void parameters_add_defaults(struct strings *parameters, const struct probe *probe);

/* Adds a text such as "depth=3,width=4" for each combination of sweeps such as "width=1,4,16" and
 * "depth=3..9". No sweeps give one empty text. */
bool sweeps_combine(const struct strings *sweeps, struct strings *combinations,
                    struct error *error);

#endif
