#include "web/players/player_site.h"

#include "base/text.h"

#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

cJSON *player_site_facts(void)
{
    return json_parse("{\"hosting\":true,\"links\":["
                      "{\"label\":\"Live\",\"href\":\"" PROJECTOR_PATH "\"},"
                      "{\"label\":\"Play\",\"href\":\"" JOIN_PATH "\"},"
                      "{\"label\":\"Rules\",\"href\":\"/rules\"}]}");
}

char *page_board_url(const struct player_site *site, const char *origin, const char *id,
                     const char *code)
{
    return alloc_format("%s%s%s?code=%s", origin, site->player_path, id, code);
}

void page_set_join_url(const struct player_site *site, cJSON *page)
{
    char *url = alloc_format("%s" JOIN_PATH, site->url);
    json_set_text(page, "join_url", url);
    free(url);
}

void page_set_printable(cJSON *object, const char *key, const char *text, size_t length,
                        size_t most_bytes)
{
    struct buffer shown = {0};
    text_add_printable(&shown, text, MIN(length, most_bytes));
    if (length > most_bytes)
        buffer_add_text(&shown, "…");
    json_set_text(object, key, buffer_text(&shown));
    buffer_free(&shown);
}

void page_add_refusal(const struct request *request, struct response *response,
                      const struct error *refusal)
{
    response->status =
        refusal->kind == ERROR_FAILED ? MHD_HTTP_SERVICE_UNAVAILABLE : MHD_HTTP_BAD_REQUEST;
    page_set_printable(response->data, "problem", refusal->text, strlen(refusal->text), SIZE_MAX);
    cJSON *form = cJSON_AddObjectToObject(response->data, "form");
    for (size_t i = 0; i < request->form.names.count; i++)
        json_set_text(form, request->form.names.items[i], request->form.values.items[i]);
}
