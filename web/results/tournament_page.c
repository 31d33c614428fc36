#include "web/results/tournament_page.h"

#include "db/queries/attribute_filter.h"
#include "db/queries/bot_history.h"
#include "db/queries/game_rows.h"
#include "db/tables/brackets.h"
#include "db/tables/finals.h"
#include "runner/standings/comparison_report.h"
#include "runner/standings/cross_table.h"
#include "runner/standings/event_report.h"
#include "runner/standings/filter.h"
#include "runner/standings/ladder_result.h"
#include "runner/tune/tuning_report.h"
#include "web/results/ladder_view.h"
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
    if (tournament_is_ladder(tournament)) /* its games follow no schedule that could be repeated */
        return true;
    cJSON *entrants = bot_history_entrants(request->db, tournament->id, INT_MAX);
    char *command = reproduce_command(tournament, entrants, json_get(page, "changed_options"),
                                      json_get(json_get(page, "tuning"), "ranges"));
    json_set_text(page, "command", command);
    free(command);
    cJSON_Delete(entrants);
    return true;
}

static bool is_league(const struct tournament *tournament)
{
    return !tournament_is_live(tournament) && !tournament_is_comparison(tournament)
           && !tournament_is_knockout(tournament);
}

/* What the page shows beside the standings, which no filter changes. */
static bool add_details(struct db *db, const struct tournament *tournament, cJSON *page,
                        struct error *error)
{
    if (tournament_is_ladder(tournament))
        return page_add(page, "ladder", ladder_view_describe(db, tournament, error))
               && page_add(page, "final", ladder_result_describe(db, tournament, error));
    if (is_league(tournament))
        return page_add(page, "final_of", event_final_played_as(db, tournament->id, error));
    if (tournament_is_event(tournament))
        return page_add(page, "event", event_report(db, tournament, error));
    if (tournament_is_comparison(tournament))
        return page_add(page, "comparison", comparison_report(db, tournament, error));
    return !tournament_is_knockout(tournament)
           || page_add(page, "bracket", bracket_rows(db, tournament->id, error));
}

/* What the form shows: the conditions as they were typed, and the names that it suggests. */
static void add_filter_form(const struct request *request, const struct tournament *tournament,
                            cJSON *page)
{
    struct strings where = {0}, names = {0};
    fields_get_all(&request->parameters, "where", &where);
    if (!tournament_is_live(tournament))
        attribute_filter_names(request->db, tournament->id, &names);
    json_set(page, "where", json_from_strings(&where));
    json_set(page, "attribute_names", json_from_strings(&names));
    strings_free(&where);
    strings_free(&names);
}

static void add_filter(cJSON *page, const struct standings_filter *filter)
{
    cJSON *out = cJSON_AddObjectToObject(page, "filter");
    json_set(out, "where", json_from_strings(&filter->where));
    json_set_number(out, "games", (double)filter->size.games);
    json_set_number(out, "unpaired_games", (double)filter->size.unpaired_games);
    json_set_number(out, "all_games", json_number(page, "games"));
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

/* A ladder's retired versions are many, so they are listed only on request. */
static bool load_standings(const struct request *request, const struct tournament *tournament,
                           struct standings *standings, struct error *error)
{
    return tournament_is_ladder(tournament) && !request_parameter(request, "retired")
               ? standings_load_playing(request->db, tournament, standings, error)
               : standings_load(request->db, tournament, true, standings, error);
}

static bool add_standings(const struct request *request, const struct tournament *tournament,
                          struct standings_filter *filter, cJSON *page, struct error *error)
{
    struct standings standings = {0};
    bool ok = add_details(request->db, tournament, page, error)
              && standings_filter_begin(filter, request->db, tournament, error)
              && load_standings(request, tournament, &standings, error)
              && page_add(page, "standings", standings_take_rows(&standings))
              && (!is_league(tournament)
                  || page_add(page, "cross_table",
                              cross_table(request->db, &standings, CROSS_TABLE_BOTS, error)));
    if (ok && filter->is_applied)
        add_filter(page, filter);
    if (ok && !request->api) {
        add_filter_form(request, tournament, page);
        json_set_text(page, "standings_template", standings_templates[standings.kind]);
        json_set_flag(page, "left_out", standings.leaves_out_duels);
        page_describe_seats(page, tournament);
        tournament_view_arrange(page);
        if (tournament_is_ladder(tournament))
            ladder_view_arrange(page);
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
                       bool may_filter, struct error *error)
{
    struct standings_filter filter = {0};
    if (may_filter)
        fields_get_all(&request->parameters, "where", &filter.where);
    cJSON *page = tournament_heading(request->db, tournament->id, error);
    bool ok = page
              && (tournament_is_tuning(tournament) && filter.where.count == 0
                      ? describe_tuning(request, tournament, page, error)
                      : add_description(request, tournament, page, error)
                            && add_standings(request, tournament, &filter, page, error));
    standings_filter_end(&filter, request->db);
    tournament_free(tournament);
    return json_keep_if(ok, page);
}

static cJSON *describe_named(const struct request *request, bool may_filter, struct error *error)
{
    struct tournament tournament;
    if (!tournament_load(request->db, request->wildcards.items[0], &tournament, error))
        return NULL;
    return describe(request, &tournament, may_filter, error);
}

cJSON *query_tournament(const struct request *request, struct error *error)
{
    return describe_named(request, true, error);
}

cJSON *query_tournament_form(const struct request *request, struct error *error)
{
    return describe_named(request, false, error);
}

cJSON *query_leaderboard(const struct request *request, struct error *error)
{
    struct tournament tournament;
    if (tournament_load_for_leaderboard(request->db, &tournament, error))
        return describe(request, &tournament, true, error);
    if (error->kind != ERROR_NOT_FOUND)
        return NULL;
    cJSON *page = cJSON_CreateObject();
    json_set_text(page, "name", NULL);
    json_set(page, "standings", cJSON_CreateArray());
    return page;
}
