/* What the `ladder` command asks to have stored: the ladder itself, and who enters and leaves. */
#ifndef CLI_LADDER_REQUEST_H
#define CLI_LADDER_REQUEST_H

#include "cli/arguments.h"
#include "runner/tournament/description.h"

/* Those that `host` passes on when it starts a ladder. */
extern const struct flag ladder_flags[];

struct ladder_request {
    const struct arguments *arguments;
    struct tournament_request tournament;
    char *default_name;
    struct bot_list *bots;
    bool only_changes; /* it retires or restores, and neither names a bot nor asks to play */
    bool is_running;   /* in another process, when the request was read */
    /* Once it is stored: a sentence on each line, for what has changed. */
    struct buffer changes;
};

/* It compiles the bots, but writes nothing. Free the request whether or not this succeeds. */
bool ladder_request_read(const struct arguments *arguments, struct ladder_request *request,
                         struct error *error);
/* Stores all of it or nothing, and returns the database. A mistake creates no file. */
struct db *ladder_request_store(struct ladder_request *request, struct tournament *ladder,
                                struct error *error);
void ladder_request_free(struct ladder_request *request);

#endif
