#include "web/results/routes.h"

#include "web/results/bot_pages.h"
#include "web/results/compare_page.h"
#include "web/results/game_downloads.h"
#include "web/results/game_list.h"
#include "web/results/game_page.h"
#include "web/results/ladder_view.h"
#include "web/results/tournament_list.h"
#include "web/results/tournament_page.h"

const struct route result_routes[] = {
    {"/", query_leaderboard, .template = "results/leaderboard"},
    {"/tournaments", query_tournaments, .template = "results/tournaments"},
    {"/tournaments/*", query_tournament, .template = "results/tournament",
     .form = query_tournament_form},
    {"/api/tournaments/*/history", .query = query_ladder_history},
    {"/bots", query_bots, .template = "results/bots"},
    {"/bots/*", query_bot, .template = "results/bot"},
    {"/compare", query_compare, .template = "results/compare", .form = query_compare_form},
    {"/games", query_games, .template = "results/games", .form = query_games_form},
    {"/games.csv", .handle = download_games_csv},
    {"/games.json", .handle = download_games_json},
    {"/games/*", query_game, .template = "results/game"},
    {"/api/games/*/outline", .handle = send_outline},
    {"/api/games/*/frames/*", .handle = send_frames},
    {"/api/games/*/inputs/*", .handle = send_inputs},
    {"/api/games/*/trace", .handle = download_trace},
    {"/api/games/*/log/*", .handle = download_log},
    {"/api/games/*/input/*", .handle = download_input},
    {"/api/games/*/referee-log", .handle = download_referee_log},
    {0},
};
