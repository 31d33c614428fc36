#include "web/results/tournament_page.h"

#include "db/queries/bot_history.h"
#include "db/queries/game_rows.h"
#include "db/tables/brackets.h"
#include "db/tables/finals.h"
#include "runner/standings/comparison_report.h"
#include "runner/standings/cross_table.h"
#include "runner/standings/event_report.h"
#include "runner/tune/tuning_report.h"
#include "web/results/page_data.h"
#include "web/results/reproduce.h"
#include "web/results/tournament_list.h"
#include "web/results/tournament_view.h"
#include "web/results/tuning_view.h"

#include <limits.h>
#include <stdlib.h>

enum { CROSS_TABLE_BOTS = 12 };

/* Which of its templates page.html shows the standings with. */
static const char *const standings_templates[] = {
    [STANDINGS_SOLO] = "standings",
    [STANDINGS_DUEL] = "standings",
    [STANDINGS_EVENT] = "event",
    [STANDINGS_REMOTE] = "remote_standings",
};

static bool add_description(const struct request *request, const struct tournament *tournament,
                            cJSON *page, struct error *error)
{
    json_set_number(page, "seats", tournament->seats);
    json_set(page, "options", cJSON_Duplicate(tournament->options, true));
    if (!page_describe_game(page, error))
        return false;
    cJSON *entrants = bot_history_entrants(request->db, tournament->id, INT_MAX);
    char *command = reproduce_command(tournament, entrants, json_get(page, "changed_options"),
                                      json_get(json_get(page, "tuning"), "ranges"));
    json_set_text(page, "command", command);
    free(command);
    cJSON_Delete(entrants);
    return true;
}

/* What the page shows beside the standings. */
static bool add_details(struct db *db, const struct standings *standings, cJSON *page,
                        struct error *error)
{
    const struct tournament *tournament = standings->tournament;
    if (standings->kind == STANDINGS_EVENT)
        return page_add(page, "event", event_report(db, tournament, error));
    if (standings->kind == STANDINGS_REMOTE) /* its bots share no seeds */
        return true;
    if (tournament_is_comparison(tournament))
        return page_add(page, "comparison", comparison_report(db, tournament, error));
    if (tournament_is_knockout(tournament))
        return page_add(page, "bracket", bracket_rows(db, tournament->id, error));
    return page_add(page, "final_of", event_final_played_as(db, tournament->id, error))
           && page_add(page, "cross_table", cross_table(db, standings, CROSS_TABLE_BOTS, error));
}

/* Gives each row that has one its `first_warning`. */
static bool add_warnings(struct db *db, int64_t tournament_id, cJSON *rows, struct error *error)
{
    for (cJSON *row = rows->child; row; row = row->next) {
        cJSON *first =
            game_rows_first_warning(db, tournament_id, json_integer(row, "version_id"), error);
        if (!first)
            return false;
        if (first->child)
            json_set(row, "first_warning", first);
        else
            cJSON_Delete(first);
    }
    return true;
}

static bool add_standings(const struct request *request, const struct tournament *tournament,
                          cJSON *page, struct error *error)
{
    struct standings standings = {0};
    bool ok = standings_load(request->db, tournament, true, &standings, error)
              && page_add(page, "standings", standings_take_rows(&standings))
              && add_details(request->db, &standings, page, error);
    if (ok && !request->api) {
        json_set_text(page, "standings_template", standings_templates[standings.kind]);
        json_set_flag(page, "left_out", standings.leaves_out_duels);
        page_describe_seats(page, tournament);
        tournament_view_arrange(page);
        ok = add_warnings(request->db, tournament->id, json_get(page, "standings"), error);
    }
    standings_free(&standings);
    return ok;
}

static bool describe_tuning(const struct request *request, const struct tournament *tuning,
                            cJSON *page, struct error *error)
{
    json_set(page, "standings", cJSON_CreateArray());
    if (!page_add(page, "tuning", tuning_report(request->db, tuning, error))
        || !add_description(request, tuning, page, error))
        return false;
    if (!request->api)
        tuning_view_arrange(json_get(page, "tuning"));
    return true;
}

/* Frees the tournament. */
static cJSON *describe(const struct request *request, struct tournament *tournament,
                       struct error *error)
{
    cJSON *page = tournament_heading(request->db, tournament->id, error);
    bool ok = page
              && (tournament_is_tuning(tournament)
                      ? describe_tuning(request, tournament, page, error)
                      : add_description(request, tournament, page, error)
                            && add_standings(request, tournament, page, error));
    tournament_free(tournament);
    return json_keep_if(ok, page);
}

cJSON *query_tournament(const struct request *request, struct error *error)
{
    struct tournament tournament;
    if (!tournament_load(request->db, request->wildcards.items[0], &tournament, error))
        return NULL;
    return describe(request, &tournament, error);
}

cJSON *query_leaderboard(const struct request *request, struct error *error)
{
    struct tournament tournament;
    if (tournament_load_for_leaderboard(request->db, &tournament, error))
        return describe(request, &tournament, error);
    if (error->kind != ERROR_NOT_FOUND)
        return NULL;
    cJSON *page = cJSON_CreateObject();
    json_set_text(page, "name", NULL);
    json_set(page, "standings", cJSON_CreateArray());
    return page;
}
