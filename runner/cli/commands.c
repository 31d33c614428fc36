#include "command.h"

extern const struct command verify_command;

/* In the order of `sensei --help`. */
const struct command *const commands[] = {
    &verify_command,
    NULL,
};
