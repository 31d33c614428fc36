/* What the commands that serve pages share: --listen, --public-url, and the links to print. */
#ifndef CLI_LISTEN_FLAGS_H
#define CLI_LISTEN_FLAGS_H

#include "cli/arguments.h"
#include "web/http/listener.h"

/* --public-url, which may have a path, or else this machine's address. It has no slash at its end,
 * and the caller frees it. */
char *url_for_players(const struct arguments *arguments, const struct listener *listener,
                      struct error *error);
void print_host_links(const char *name, const char *url, const char *host_key);
/* Says where it listens, if the links do not, or that only this machine can reach it. */
void print_listening(const struct listener *listener, bool is_url_given);

#endif
