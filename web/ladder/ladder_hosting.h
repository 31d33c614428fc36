/* web/ladder has the pages of a running ladder, and the loop that runs it. Its standings are among
 * the results' pages, so that `serve` shows them too.
 *
 *   ladder_hosting   the loop, and the server
 *   own_games        a replay with what the player's own bot printed
 *   trial_pages      asking for a private trial
 *   ladder_site      what the pages share
 *   *_page           routes, each with its view
 */
#ifndef WEB_LADDER_LADDER_HOSTING_H
#define WEB_LADDER_LADDER_HOSTING_H

#include "runner/ladder/ladder.h"
#include "runner/players/house_bot.h"
#include "web/http/listener.h"

struct ladder_hosting_options {
    struct ladder_options ladder;
    struct listener *listener; /* NULL serves no pages; the server takes its descriptor */
    const char *url;           /* see player_site */
    bool is_url_given;
    /* Called once it runs. `host_key` is NULL unless people can join. */
    void (*on_open)(const struct ladder_hosting_options *options, const struct ladder *ladder,
                    const struct secret *host_key);
    struct bot_reader bot_reader; /* for the house bots that the host adds */
};

/* Runs the ladder, which the caller has claimed on `db`, until Ctrl-C or until it has played the
 * games that the options ask for. */
bool ladder_hosting_run(struct db *db, const struct tournament *tournament,
                        const struct ladder_hosting_options *options, struct error *error);

#endif
