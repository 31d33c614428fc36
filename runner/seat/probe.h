/* Asks a plugin what it is, without running any of its code in our own process. */
#ifndef RUNNER_SEAT_PROBE_H
#define RUNNER_SEAT_PROBE_H

#include "runner/seat/seat.h"

enum probe_outcome {
    PROBE_DESCRIBED,
    PROBE_REFUSED, /* it is no usable plugin */
    PROBE_CRASHED, /* or hung, while loading; its games will record the fault */
};

enum { MOST_PARAMETERS = 256, PARAMETER_NAME_BYTES = 64, PARAMETER_VALUE_BYTES = 1000 };
#define PARAMETER_NUMBER_LIMIT 1e15 /* whole numbers are exact up to here */

/* The length of the name that starts the text: letters, digits, - and _. 0 if it is too long. */
size_t parameter_name_length(const char *text);

/* A `struct sensei_parameter`, checked. */
struct probed_parameter {
    char *name;     /* letters, digits, - and _; unique */
    uint32_t kind;  /* SENSEI_INTEGER, SENSEI_NUMBER or SENSEI_TEXT */
    char *fallback; /* "" if the plugin gave NULL, as for `help` */
    double least, most;
    char *help;
};

/* Every text in here is printable UTF-8. */
struct probe {
    enum probe_outcome outcome;
    char *cause; /* unless described: "it is not a shared library" and the like */

    /* The rest is set if described. */
    char *game;
    struct probed_parameter *parameters;
    size_t parameter_count;
};

/* Loads `launch->plugin` in a child, which is confined unless `trusted`. Fails only if the runner
 * did. Call probe_free either way. */
bool probe_plugin(const struct launch *launch, bool trusted, struct probe *probe,
                  struct error *error);
/* The last step of probe_plugin: parses the child's reply, which a NUL must follow. */
void probe_read_description(struct probe *probe, struct reply reply);
void probe_free(struct probe *probe);

#endif
