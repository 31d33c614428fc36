/* A form from the host of an event or a ladder. Refusals are usage errors, worded for the host. */
#ifndef RUNNER_PLAYERS_HOST_REQUEST_H
#define RUNNER_PLAYERS_HOST_REQUEST_H

#include "base/url.h"
#include "runner/players/accounts.h"

/* Only hashes are stored, so these must be shown at once. Each is "" unless it was issued. */
struct issued_secrets {
    struct secret player_code, host_key;
};

struct host_request {
    const struct fields *fields; /* `action` names what to do */
    const char *form_id;         /* the same for a form that is sent twice; may be NULL */
    struct issued_secrets issued;
};

/* A repeated form must change nothing, and get the same answer. */
bool host_request_is_repeated(const struct accounts *accounts, const struct host_request *request);
/* A form that has issued a secret is not remembered: it runs again, and issues the same one. */
void host_request_mark_done(struct accounts *accounts, const struct host_request *request);

bool form_read_integer(const struct fields *fields, const char *field, int64_t least, int64_t most,
                       int64_t *value, struct error *error);
/* The field must be one of two words. */
bool form_read_either(const struct fields *fields, const char *field, const char *no,
                      const char *yes, bool *value, struct error *error);
/* The position of whoever has the ID in the field `player`. */
bool form_read_player(const struct fields *fields, const struct accounts *accounts, size_t *player,
                      struct error *error);

#endif
