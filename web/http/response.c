#include "web/http/response.h"

#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { STATUS_SEE_OTHER = 303 };

void response_header(struct response *response, const char *name, const char *value)
{
    fields_add(&response->headers, name, value);
}

void respond_page(struct response *response, const char *template, cJSON *data)
{
    response->template = template;
    response->data = data;
    response->is_page = true;
    response_header(response, "Content-Type", "text/html; charset=utf-8");
}

void respond_json(struct response *response, cJSON *data)
{
    json_write(&response->body, data);
    response->is_page = true;
    buffer_add_byte(&response->body, '\n');
    cJSON_Delete(data);
    response_header(response, "Content-Type", "application/json");
}

void respond_download(struct response *response, const char *type, const char *file_name)
{
    struct buffer value = {0};
    buffer_add_text(&value, "attachment; filename=\"");
    for (const char *at = file_name; *at; at++)
        buffer_add_byte(&value, isalnum((unsigned char)*at) || strchr("-.", *at) ? *at : '_');
    buffer_add_byte(&value, '"');
    response_header(response, "Content-Disposition", value.bytes);
    response_header(response, "Content-Type", type);
    buffer_free(&value);
}

void respond_redirect(struct response *response, const char *location)
{
    response->status = STATUS_SEE_OTHER;
    response_header(response, "Location", location);
}

void response_cookie(struct response *response, const char *name, const char *value,
                     int64_t max_age_s, bool is_secure)
{
    struct buffer cookie = {0};
    buffer_printf(&cookie, "%s=", name);
    url_add_encoded(&cookie, value);
    buffer_printf(&cookie, "; Max-Age=%lld; HttpOnly; SameSite=Lax%s", (long long)max_age_s,
                  is_secure ? "; Secure" : "");
    response_header(response, "Set-Cookie", cookie.bytes);
    buffer_free(&cookie);
}

void response_put_under(struct response *response, const char *path)
{
    const struct fields *headers = &response->headers;
    for (size_t i = 0; i < headers->names.count; i++) {
        char *before = headers->values.items[i];
        if (text_equal(headers->names.items[i], "Location") && *before == '/')
            headers->values.items[i] = alloc_format("%s%s", path, before);
        else if (text_equal(headers->names.items[i], "Set-Cookie"))
            headers->values.items[i] = alloc_format("%s; Path=%s/", before, path);
        else
            continue;
        free(before);
    }
}

void response_free(struct response *response)
{
    fields_free(&response->headers);
    buffer_free(&response->body);
    cJSON_Delete(response->data);
    if (response->stream.close)
        response->stream.close(response->stream.state);
    *response = (struct response){0};
}
