#include "web/http/request.h"

#include "base/format.h"
#include "base/text.h"

bool request_is_abandoned(const struct request *request)
{
    return request->is_abandoned && request->is_abandoned(request->client);
}

const char *request_parameter(const struct request *request, const char *name)
{
    return fields_get_filled(&request->parameters, name);
}

bool request_integer(const struct request *request, const char *name, int64_t least, int64_t most,
                     int64_t *value, struct error *error)
{
    const char *text = request_parameter(request, name);
    if (!text || (text_to_integer(text, value) && *value >= least && *value <= most))
        return true;
    return fail_usage(error, "'%s' must be a whole number from %s to %s, not '%s'", name,
                      format_count(least).text, format_count(most).text, text);
}

void request_free(struct request *request)
{
    strings_free(&request->wildcards);
    fields_free(&request->parameters);
    fields_free(&request->form);
    fields_free(&request->headers);
    fields_free(&request->cookies);
}
