/* What a request says about its sender: cookies, the host's key and the origin. page_call.h checks
 * the credentials. */
#ifndef WEB_PLAYERS_AUTH_H
#define WEB_PLAYERS_AUTH_H

#include "web/players/player_site.h"

/* `role` is "host" or "player". Returns "" if there is no such cookie. */
const char *auth_cookie(const struct request *request, const char *role);
void auth_set_cookie(const struct request *request, struct response *response, const char *role,
                     const char *value);
/* The key in the Authorization header, or NULL. */
const char *auth_bearer_key(const struct request *request);
/* The bearer key, or else the one in the host's cookie, or else "". */
const char *auth_host_key(const struct request *request);

/* What to put in front of a route's path in the visitor's links. The caller frees it. */
char *auth_origin(const struct request *request);
/* The same for a redirect, where it may be "". A browser must stay at the address that it came by:
 * its cookies are there, and our Content-Security-Policy lets a form lead nowhere else. */
char *auth_redirect_origin(const struct request *request);
/* True if the browser says that another site's page has sent the form. */
bool auth_is_cross_site(const struct request *request);

/* Answers 403 and returns true. `reason` is "host", "player" or "cross-site". */
bool auth_forbid(struct response *response, const char *reason);
/* The same if `error` comes from a page call that denied access. Otherwise returns false. */
bool auth_forbid_if_denied(struct response *response, const char *reason,
                           const struct error *error);
/* Forbids caching, for an answer that holds a secret. */
void auth_keep_private(struct response *response);

#endif
