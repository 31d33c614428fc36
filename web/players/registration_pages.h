/* The registration form, and the cookie "ID.CODE" that leads a player back to their own page. */
#ifndef WEB_PLAYERS_REGISTRATION_PAGES_H
#define WEB_PLAYERS_REGISTRATION_PAGES_H

#include "web/http/route.h"

extern const struct route registration_routes[];
/* Their handlers, for the form's other addresses. */
route_handler registration_show_form, registration_take_form;

void registration_set_cookie(const struct request *request, struct response *response,
                             const char *id, const char *code);
/* If the cookie holds the credentials of player `id`, or of any player for NULL, redirects to that
 * player's own page and returns true. */
bool registration_follow_cookie(const struct request *request, struct response *response,
                                const char *id);

#endif
