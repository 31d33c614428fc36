/* cli is the program `sensei`: it parses a command line, calls the layers below, and prints.
 *
 *   main, commands                 the entry point, and the table of commands
 *   arguments                      what a command declares, and parsing its words and flags
 *   help, man_page, completion     all generated from that table
 *   *_flags, run_common            flags and steps that several commands share
 *   run_request, ladder_request    from a command line to a stored tournament or ladder
 *   reply_diff                     for `debug`: new replies against the stored ones
 *   commands/                      a file for each command
 *   print/                         tables, JSON and CSV, reports and progress
 */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/arguments.h"

/* The list ends with NULL. */
extern const struct command *const commands[];

#endif
