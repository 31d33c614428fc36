#include "web/players/kit_downloads.h"

#include "base/text.h"
#include "runner/starters/kit_zip.h"
#include "web/players/page_call.h"

#include <stdlib.h>

cJSON *kit_list(void)
{
    cJSON *kits = cJSON_CreateArray();
    for (const struct starter *starter = starters; starter->game; starter++) {
        if (!starter->play_command)
            continue;
        cJSON *kit = json_add_object(kits);
        json_set_text(kit, "language", starter->language);
        json_set_text(kit, "title", starter->title);
        json_set_text(kit, "needs", starter->needs);
        json_set_text(kit, "command", starter->play_command);
    }
    return kits;
}

static bool send_kit(const char *language, const char *board_url, struct response *response,
                     struct error *error)
{
    const struct starter *kit = starters;
    while (kit->game && !(kit->play_command && text_equal(kit->language, language)))
        kit++;
    if (!kit->game)
        return fail_not_found(error, "there is no kit in '%s'", language);
    if (!kit_zip(kit, board_url, &response->body, error))
        return false;
    char *folder = kit_folder_name(kit), *file_name = alloc_format("%s.zip", folder);
    respond_download(response, "application/zip", file_name);
    free(file_name);
    free(folder);
    return true;
}

static bool download_kit(const struct request *request, struct response *response,
                         struct error *error)
{
    auth_keep_private(response);
    if (!page_call_run(&(struct page_call){request, .access = ACCESS_PLAYER}, error))
        return auth_forbid_if_denied(response, "player", error);
    char *origin = auth_origin(request);
    char *url = page_board_url(request->context, origin, request->wildcards.items[0],
                               request_parameter(request, "code"));
    bool ok = send_kit(request->wildcards.items[1], url, response, error);
    free(url);
    free(origin);
    return ok;
}

const struct route kit_routes[] = {
    {BOARD_PATH "*/kits/*", .handle = download_kit, .without_db = true, .waits = true},
    {0},
};
