#include "command.h"

extern const struct command verify_command;
extern const struct command serve_command;

/* In the order of `sensei --help`. */
const struct command *const commands[] = {
    &verify_command,
    &serve_command,
    NULL,
};
