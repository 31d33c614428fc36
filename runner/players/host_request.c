#include "runner/players/host_request.h"

#include "base/format.h"
#include "base/text.h"

#include <stdio.h>

bool host_request_is_repeated(const struct accounts *accounts, const struct host_request *request)
{
    for (size_t i = 0; request->form_id && i < COUNT(accounts->done_forms); i++)
        if (text_equal(accounts->done_forms[i].text, request->form_id))
            return true;
    return false;
}

void host_request_mark_done(struct accounts *accounts, const struct host_request *request)
{
    if (!request->form_id || *request->issued.player_code.text || *request->issued.host_key.text)
        return;
    size_t at = accounts->done_form_count++ % COUNT(accounts->done_forms);
    struct secret *slot = &accounts->done_forms[at];
    snprintf(slot->text, sizeof slot->text, "%s", request->form_id);
}

bool form_read_integer(const struct fields *fields, const char *field, int64_t least, int64_t most,
                       int64_t *value, struct error *error)
{
    return (text_to_integer(fields_text(fields, field), value) && *value >= least && *value <= most)
           || fail_usage(error, "'%s' must be a whole number from %s to %s", field,
                         format_count(least).text, format_count(most).text);
}

bool form_read_either(const struct fields *fields, const char *field, const char *no,
                      const char *yes, bool *value, struct error *error)
{
    const char *text = fields_text(fields, field);
    if (!text_equal(text, no) && !text_equal(text, yes))
        return fail_usage(error, "'%s' must be '%s' or '%s'", field, no, yes);
    *value = text_equal(text, yes);
    return true;
}

bool form_read_player(const struct fields *fields, const struct accounts *accounts, size_t *player,
                      struct error *error)
{
    *player = accounts_find(accounts, fields_text(fields, "player"));
    return *player != NO_PLAYER || fail_usage(error, "there is no such player");
}
