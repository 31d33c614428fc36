#include "game_page.h"

#include "game_details.h"
#include "modules.h"
#include "packing.h"
#include "static_files.h"
#include "text.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>

/* An exported page carries no more of a game than this. */
enum { MOST_EXPORTED_PAGES = 100 };

static const struct replay_source *source_of(const struct request *request)
{
    return request->context;
}

static bool read_number(const struct request *request, size_t wildcard, const char *noun,
                        int64_t *number, struct error *error)
{
    const char *text = request->wildcards.items[wildcard];
    return (text_to_integer(text, number) && *number >= 0)
           || fail_not_found(error, "there is no %s '%s'; they go by number", noun, text);
}

/* `sensei run` can play it again if it has a seed and nobody played from their own machine. */
static bool is_repeatable(const cJSON *game)
{
    const cJSON *player;
    cJSON_ArrayForEach (player, json_get(game, "players"))
        if (text_equal(json_text(player, "kind"), "person"))
            return false;
    return json_text(game, "seed")[0] != '\0';
}

static cJSON *query_game(const struct request *request, struct error *error)
{
    int64_t id, turn;
    if (!read_number(request, 0, "game", &id, error))
        return NULL;
    cJSON *game = game_details(request->db, id, error);
    if (!game || !request_integer(request, "turn", 0, json_integer(game, "turns"), &turn, error)
        || !source_of(request)->describe(game, error)) {
        cJSON_Delete(game);
        return NULL;
    }
    json_set_flag(game, "repeatable", is_repeatable(game));
    return game;
}

static bool send_outline(const struct request *request, struct response *response,
                         struct error *error)
{
    int64_t id;
    response_header(response, "Content-Type", "application/json");
    return read_number(request, 0, "game", &id, error)
           && source_of(request)->outline(request->db, id, &response->body, error);
}

static bool send_page(replay_pager *pager, const struct request *request, struct response *response,
                      struct error *error)
{
    int64_t id, page;
    response_header(response, "Content-Type", "application/json");
    return read_number(request, 0, "game", &id, error)
           && read_number(request, 1, "page", &page, error)
           && pager(request->db, id, page, &response->body, error);
}

static bool send_frames(const struct request *request, struct response *response,
                        struct error *error)
{
    return send_page(source_of(request)->frames, request, response, error);
}

static bool send_inputs(const struct request *request, struct response *response,
                        struct error *error)
{
    return send_page(source_of(request)->inputs, request, response, error);
}

static bool send_trace(const struct request *request, struct response *response,
                       struct error *error)
{
    int64_t id;
    if (!read_number(request, 0, "game", &id, error)
        || !source_of(request)->trace(request->db, id, &response->stream, error))
        return false;
    char *name = alloc_format("game-%" PRId64 ".jsonl", id);
    respond_download(response, "application/jsonl", name);
    free(name);
    return true;
}

struct route_table game_routes(const struct replay_source *source)
{
    static const struct route routes[] = {
        {"/games/*", query_game, .template = "game"},
        {"/api/games/*/outline", .handle = send_outline},
        {"/api/games/*/frames/*", .handle = send_frames},
        {"/api/games/*/inputs/*", .handle = send_inputs},
        {"/api/games/*/trace", .handle = send_trace},
        {0},
    };
    return (struct route_table){routes, (void *)source};
}

/* Deflated to save room, and in base64 to need no escaping. Empties `json`. */
static void add_part(cJSON *parts, const char *name, struct buffer *json)
{
    struct buffer packed = {0};
    pack(json, PACK_TEXT, &packed);
    size_t size = sodium_base64_encoded_len(packed.length, sodium_base64_VARIANT_ORIGINAL);
    char *text = alloc_zeroed(size, 1);
    sodium_bin2base64(text, size, (const unsigned char *)packed.bytes, packed.length,
                      sodium_base64_VARIANT_ORIGINAL);
    json_set_text(parts, name, text);
    free(text);
    buffer_free(&packed);
    buffer_free(json);
}

static bool add_pages(struct db *db, cJSON *game, const char *kind, replay_pager *pager,
                      struct error *error)
{
    int64_t last_page = (json_integer(game, "turns") - 1) / REPLAY_PAGE_TURNS;
    bool ok = true;
    for (int64_t page = 0; ok && page <= last_page && page < MOST_EXPORTED_PAGES; page++) {
        char *name = alloc_format("%s/%" PRId64, kind, page);
        struct buffer json = {0};
        ok = pager(db, json_integer(game, "id"), page, &json, error);
        add_part(json_get(game, "parts"), name, &json);
        free(name);
    }
    return ok;
}

static bool add_parts(const struct request *request, cJSON *game, struct error *error)
{
    const struct replay_source *source = source_of(request);
    cJSON *parts = cJSON_AddObjectToObject(game, "parts");
    struct buffer json = {0};
    bool ok = source->outline(request->db, json_integer(game, "id"), &json, error);
    add_part(parts, "outline", &json);
    return ok && add_pages(request->db, game, "frames", source->frames, error)
           && add_pages(request->db, game, "inputs", source->inputs, error);
}

static cJSON *query_exported_game(const struct request *request, struct error *error)
{
    cJSON *game = query_game(request, error);
    if (!json_flag(game, "has_replay") || add_parts(request, game, error))
        return game;
    cJSON_Delete(game);
    return NULL;
}

static bool send_joined_player(const struct request *request, struct response *response,
                               struct error *error)
{
    (void)request;
    return modules_join(web_static_files, "replay/player.js", &response->body, error);
}

struct route_table exported_game_routes(const struct replay_source *source)
{
    static const struct route routes[] = {
        {"/games/*", query_exported_game, .template = "game"},
        {"/" EXPORTED_PLAYER_PATH, .handle = send_joined_player, .without_db = true},
        {0},
    };
    return (struct route_table){routes, (void *)source};
}
