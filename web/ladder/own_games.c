/* The public routes do the work, on a connection that shows the player their own bots. The routes
 * here are handlers, so that the page cache never has their answers. */
#include "web/ladder/own_games.h"

#include "base/text.h"
#include "db/tables/ladder_trials.h"
#include "web/ladder/ladder_site.h"
#include "web/results/game_page.h"
#include "web/results/routes.h"

#include <stdlib.h>

#define GAMES_PATH LADDER_PLAYER_PATH "*/games/"
#define TRIAL_GAMES_PATH LADDER_PLAYER_PATH "*/trials/*/games/"

/* `trial` is its number, or 0 for one of the ladder's games. */
static void add_viewer(const struct request *request, int64_t trial, cJSON *game)
{
    cJSON *viewer = cJSON_AddObjectToObject(game, "viewer");
    json_set_text(viewer, "id", request->wildcards.items[0]);
    json_set_text(viewer, "code", request_parameter(request, "code"));
    json_set_number(viewer, "trial", (double)trial);
}

/* `words` has the game's id, the part's name, and perhaps a page or a seat. */
static bool send_part(struct request *game_request, struct response *response, struct error *error)
{
    struct strings words = game_request->wildcards;
    char *path = alloc_format("/api/games/*/%s%s", words.items[1], words.count > 2 ? "/*" : "");
    const struct route *route = result_routes;
    while (route->path && !text_equal(route->path, path))
        route++;
    free(path);
    if (!route->handle || words.count > 3)
        return fail_not_found(error, "there is no page at this address");
    char *numbers[] = {words.items[0], words.items[words.count - 1]};
    game_request->wildcards = (struct strings){numbers, words.count - 1};
    return route->handle(game_request, response, error);
}

static bool answer_from(struct db *db, int64_t trial, const struct request *request,
                        struct response *response, struct error *error)
{
    size_t first = trial ? 2 : 1;
    struct request game_request = *request;
    game_request.db = db;
    game_request.wildcards =
        (struct strings){request->wildcards.items + first, request->wildcards.count - first};
    if (game_request.wildcards.count > 1)
        return send_part(&game_request, response, error);
    cJSON *game = query_game(&game_request, error);
    if (game && request->api) {
        respond_json(response, game);
    } else if (game) {
        add_viewer(request, trial, game);
        respond_page(response, "results/game", game);
    }
    return game;
}

static bool check_access(struct page_call *call, struct response *response, struct error *error)
{
    response_header(response, "Referrer-Policy", "no-referrer");
    auth_keep_private(response);
    return page_call_run(call, error);
}

static bool refuse(const struct request *request, struct response *response,
                   const struct error *error)
{
    return !request->api && auth_forbid_if_denied(response, "player", error);
}

static bool show_game(const struct request *request, struct response *response, struct error *error)
{
    struct page_call call = {request, .access = ACCESS_PLAYER_OR_HOST};
    if (!check_access(&call, response, error))
        return refuse(request, response, error);
    db_show_player(request->db, request_ladder(request)->id, call.player);
    return answer_from(request->db, 0, request, response, error);
}

static bool show_trial_game(const struct request *request, struct response *response,
                            struct error *error)
{
    struct page_call call = {request, .access = ACCESS_PLAYER_OR_HOST};
    if (!check_access(&call, response, error))
        return refuse(request, response, error);
    int64_t number;
    if (!text_to_integer(request->wildcards.items[1], &number))
        return fail_not_found(error, "trials go by number");
    struct db *db = ladder_trial_open_games(request->db, request_ladder(request)->id, call.player,
                                            number, error);
    bool ok = db && db_begin(db, error)
              && db_end(db, answer_from(db, number, request, response, error), error);
    db_close(db);
    return ok;
}

const struct route own_game_routes[] = {
    {GAMES_PATH "*", .handle = show_game},
    {"/api" GAMES_PATH "**", .handle = show_game},
    {TRIAL_GAMES_PATH "*", .handle = show_trial_game},
    {"/api" TRIAL_GAMES_PATH "**", .handle = show_trial_game},
    {0},
};
