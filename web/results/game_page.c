#include "web/results/game_page.h"

#include "base/text.h"
#include "db/queries/game_details.h"
#include "runner/games/outside_games.h"
#include "runner/replay/referee_log.h"
#include "web/results/page_data.h"
#include "web/results/replay_data.h"
#include "web/results/reproduce.h"

#include "base/format.h"
#include <inttypes.h>
#include <stdlib.h>

static bool read_number(const struct request *request, size_t wildcard, const char *noun,
                        int64_t *number, struct error *error)
{
    const char *text = request->wildcards.items[wildcard];
    return (text_to_integer(text, number) && *number >= 0)
           || fail_not_found(error, "there is no %s '%s'; they go by number", noun, text);
}

/* `sensei run` can repeat a game that has a seed, unless somebody played it from their own
 * machine, or its referee ignores the seed. */
static bool is_repeatable(const cJSON *game)
{
    const cJSON *player;
    cJSON_ArrayForEach (player, json_get(game, "players"))
        if (text_equal(json_text(player, "kind"), "person"))
            return false;
    return json_text(game, "seed")[0] != '\0'
           && !json_flag(json_get(json_get(game, "options"), REFEREE_KEY), "ignores_seed");
}

static void add_view(cJSON *game)
{
    char *lineup = reproduce_lineup(game);
    json_set_text(game, "lineup", lineup);
    free(lineup);
}

cJSON *query_game(const struct request *request, struct error *error)
{
    int64_t id, turn;
    if (!read_number(request, 0, "game", &id, error))
        return NULL;
    cJSON *game = game_details(request->db, id, error);
    bool ok = game && request_integer(request, "turn", 0, json_integer(game, "turns"), &turn, error)
              && page_describe_game(game, error);
    if (ok)
        json_set_flag(game, "repeatable", is_repeatable(game));
    if (ok && !request->api)
        add_view(game);
    return json_keep_if(ok, game);
}

static bool send_part(replay_writer *write, const struct request *request,
                      struct response *response, struct error *error)
{
    int64_t id, page = 0;
    response_header(response, "Content-Type", "application/json");
    return read_number(request, 0, "game", &id, error)
           && (write == replay_write_outline || read_number(request, 1, "page", &page, error))
           && replay_data_write(request->db, id, write, page, &response->body, error);
}

bool send_outline(const struct request *request, struct response *response, struct error *error)
{
    return send_part(replay_write_outline, request, response, error);
}

bool send_frames(const struct request *request, struct response *response, struct error *error)
{
    return send_part(replay_write_frames, request, response, error);
}

bool send_inputs(const struct request *request, struct response *response, struct error *error)
{
    return send_part(replay_write_inputs, request, response, error);
}

bool download_trace(const struct request *request, struct response *response, struct error *error)
{
    int64_t id;
    if (!read_number(request, 0, "game", &id, error)
        || !replay_data_open_trace(request->db, id, WHOLE_TRACE, &response->stream, error))
        return false;
    respond_download(response, "application/jsonl",
                     format_short("game-%" PRId64 ".jsonl", id).text);
    return true;
}

bool download_log(const struct request *request, struct response *response, struct error *error)
{
    int64_t id, seat;
    if (!read_number(request, 0, "game", &id, error)
        || !read_number(request, 1, "seat", &seat, error)
        || !game_read_log(request->db, id, seat, &response->body, error))
        return false;
    respond_download(response, "text/plain; charset=utf-8",
                     format_short("game-%" PRId64 "-%" PRId64 ".log", id, seat).text);
    return true;
}

bool download_input(const struct request *request, struct response *response, struct error *error)
{
    int64_t id, seat;
    if (!read_number(request, 0, "game", &id, error)
        || !read_number(request, 1, "seat", &seat, error)
        || !replay_data_open_trace(request->db, id, seat, &response->stream, error))
        return false;
    respond_download(response, "text/plain; charset=utf-8",
                     format_short("game-%" PRId64 "-%" PRId64 ".in", id, seat).text);
    return true;
}

bool download_referee_log(const struct request *request, struct response *response,
                          struct error *error)
{
    int64_t id;
    if (!read_number(request, 0, "game", &id, error)
        || !referee_log_read(request->db, id, &response->body, error))
        return false;
    respond_download(response, "text/plain; charset=utf-8",
                     format_short("game-%" PRId64 "-referee.txt", id).text);
    return true;
}
