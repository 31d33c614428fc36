/* The pages about players and their uploads, for any tournament that people can join.
 *
 *   auth                credentials, cookies and origins, as a request presents them
 *   form_id             recognises a form that is sent twice
 *   page_call           runs a route's function on the loop, if the visitor has access
 *   tetris_rules        a view for the pages with the rules
 *   host_pages          the host's login and forms
 *   registration_pages, upload_pages, kit_downloads   routes, each with its view
 *
 * This file has what those routes share. */
#ifndef WEB_PLAYERS_PLAYER_SITE_H
#define WEB_PLAYERS_PLAYER_SITE_H

#include "runner/loop/loop_call.h"
#include "runner/players/house_bot.h"
#include "runner/players/uploads.h"
#include "web/http/route.h"

#define JOIN_PATH "/join"
#define PROJECTOR_PATH "/projector"
#define HOST_PATH "/host"
#define BOARD_PATH "/codenjoy-contest/board/player/"

/* The context of the routes. */
struct player_site {
    struct loop_calls *loop_calls;
    const char *url;   /* for players, without a slash at its end */
    bool is_url_given; /* otherwise a player is shown the address that they came by */
    int port;
    const char *player_path; /* a player's ID follows it in the address of their page */
    const char *join_template;
    const struct host_pages *host_pages;
    struct bot_reader bot_reader; /* for the house bots that the host adds */

    /* Only functions that run on the loop may use these. The tournament supplies the callbacks. */
    struct accounts *accounts;
    struct uploads *uploads;
    void (*view_tournament)(const struct player_site *site, cJSON *page);
    /* May be NULL. */
    void (*view_playing_bot)(const struct player_site *site, size_t player, cJSON *view);
};

/* The `facts` of site_options, with the links in the header of every page. */
cJSON *player_site_facts(void);
/* The address of a player's own page, for the caller to free. */
char *page_board_url(const struct player_site *site, const char *origin, const char *id,
                     const char *code);
/* Sets `join_url`, the address to give to new players. */
void page_set_join_url(const struct player_site *site, cJSON *page);
/* Sets a member to any bytes, made printable and cut short after `most_bytes`. */
void page_set_printable(cJSON *object, const char *key, const char *text, size_t length,
                        size_t most_bytes);
/* For a page that shows a refused form again: sets the status, `problem` and `form`. */
void page_add_refusal(const struct request *request, struct response *response,
                      const struct error *refusal);

#endif
