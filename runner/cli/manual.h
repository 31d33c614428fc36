/* The man page, written from the table of commands. */
#ifndef CLI_MANUAL_H
#define CLI_MANUAL_H

void manual_print(void);

#endif
