#include "web/results/bot_pages.h"

#include "base/text.h"
#include "db/queries/bot_history.h"
#include "db/queries/game_search.h"
#include "runner/standings/appearances.h"
#include "runner/standings/standings.h"
#include "runner/standings/weak_spots.h"
#include "web/results/game_selection.h"
#include "web/results/page_data.h"
#include "web/results/plot.h"

#include "base/format.h"
#include <stdlib.h>

enum {
    PAGE_BOTS = 100,
    MOST_VERSIONS = 100,
    MOST_APPEARANCES = 20,
    EXTREME_GAMES = 5,
    LISTED_FAULTS = 5,
    TIMED_GAMES = 100,
};

cJSON *query_bots(const struct request *request, struct error *error)
{
    (void)error;
    const char *name = request_parameter(request, "after");
    const char *game = request_parameter(request, "game");
    cJSON *rows = bot_history_bots(request->db, name ? name : "", game ? game : "", PAGE_BOTS + 1);
    struct buffer next = {0};
    if (page_trim(rows, PAGE_BOTS)) {
        const cJSON *last = cJSON_GetArrayItem(rows, PAGE_BOTS - 1);
        buffer_printf(&next, "game=%s&after=", json_text(last, "game"));
        url_add_encoded(&next, json_text(last, "bot"));
    }
    cJSON *page = cJSON_CreateObject();
    json_set(page, "bots", rows);
    json_set_text(page, "next", next.bytes);
    if (!request->api)
        json_set_flag(page, "left_out", totals_leave_out_duels(request->db, 0));
    buffer_free(&next);
    return page;
}

/* The version that the address means: the newest that is in the tournament, if one is given. */
static cJSON *choose_version(const struct request *request, const struct tournament *tournament,
                             struct error *error)
{
    const char *label = request->wildcards.items[0], *game = request_parameter(request, "game");
    cJSON *rows = bot_history_find_versions(request->db, label,
                                            tournament->id ? tournament->game : game, error);
    cJSON *row = rows ? rows->child : NULL;
    while (row && tournament->id && !tournament_entrant(tournament, json_integer(row, "id")))
        row = row->next;
    if (rows && !row)
        error_set(error, ERROR_NOT_FOUND, "'%s' is not in '%s'", label, tournament->name);
    cJSON *page = cJSON_Duplicate(row, true);
    cJSON_Delete(rows);
    return page;
}

static bool add_games(struct db *db, cJSON *page, const char *key, struct game_filter filter,
                      size_t limit, struct error *error)
{
    return page_add(page, key,
                    game_search(db, &filter, &(struct search_position){0}, limit, error));
}

static bool add_notable_games(struct db *db, cJSON *page, const struct tournament *tournament,
                              struct error *error)
{
    int64_t tournament_id = tournament->id;
    struct short_text bots = format_short("[%lld]", (long long)json_integer(page, "id"));
    /* None of a withdrawn bot's duels count, and its page still shows them. */
    bool counted = cJSON_IsObject(json_get(page, "standing"));
    struct game_filter worst = {tournament_id, bots.text, .counted = counted,
                                .order = game_order_by_merit(tournament, false)};
    struct game_filter best = {tournament_id, bots.text, .counted = counted,
                               .order = game_order_by_merit(tournament, true)};
    struct game_filter faults = {tournament_id, bots.text, .counted = counted, .status = "fault"};
    return add_games(db, page, "worst", worst, EXTREME_GAMES, error)
           && add_games(db, page, "best", best, EXTREME_GAMES, error)
           && add_games(db, page, "faults", faults, LISTED_FAULTS, error);
}

/* NULL if they have not met. */
static cJSON *describe_duels(struct db *db, int64_t tournament_id, int64_t version_id,
                             int64_t opponent_id)
{
    static const char *const keys[] = {"wins", "draws", "losses"};
    cJSON *counts = totals_of_duels(db, tournament_id, version_id, opponent_id);
    if (!counts)
        return NULL;
    cJSON *duels = cJSON_CreateObject();
    json_set_number(duels, "version_id", (double)opponent_id);
    for (size_t i = 0; i < COUNT(keys); i++)
        json_set(duels, keys[i], cJSON_DetachItemFromArray(counts, 0));
    cJSON_Delete(counts);
    return duels;
}

/* The other bots in the standings. In a duel, only those that this bot met, with the results.
 * `own` is NULL for a withdrawn bot. */
static cJSON *list_opponents(struct db *db, const struct standings *standings, int64_t version_id,
                             const struct standing *own)
{
    static const char *const keys[] = {"rank", "bot", "version", "parameters", "rating"};
    cJSON *opponents = cJSON_CreateArray();
    for (const struct standing *bot = standings->bots; bot < standings->bots + standings->count;
         bot++) {
        if (bot == own)
            continue;
        cJSON *opponent =
            standings->kind == STANDINGS_DUEL
                ? describe_duels(db, standings->tournament->id, version_id, bot->version_id)
                : cJSON_CreateObject();
        if (!opponent)
            continue;
        for (size_t i = 0; i < COUNT(keys); i++)
            json_set(opponent, keys[i], cJSON_Duplicate(json_get(bot->row, keys[i]), true));
        struct standing_lead lead =
            own ? standings_lead(standings, own, bot) : (struct standing_lead){NAN, 0};
        json_set_number(opponent, "lead", lead.value);
        json_set_number(opponent, "lead_round", lead.round ? (double)lead.round : NAN);
        cJSON_AddItemToArray(opponents, opponent);
    }
    return opponents;
}

/* Of a ladder's retired versions, only this one. */
static bool load_standings(struct db *db, const struct tournament *tournament, int64_t version_id,
                           struct standings *standings, struct error *error)
{
    if (!tournament_is_ladder(tournament))
        return standings_load(db, tournament, true, standings, error);
    cJSON *own = cJSON_CreateArray();
    json_set_number(json_add_object(own), "version_id", (double)version_id);
    bool ok = standings_load_playing_and(db, tournament, own, standings, error);
    cJSON_Delete(own);
    return ok;
}

static bool add_standing(struct db *db, cJSON *page, const struct tournament *tournament,
                         struct error *error)
{
    struct standings standings;
    int64_t version_id = json_integer(page, "id");
    bool ok = load_standings(db, tournament, version_id, &standings, error);
    if (ok) {
        const struct standing *own = standings_find(&standings, version_id);
        json_set(page, "standing", own ? cJSON_Duplicate(own->row, true) : NULL);
        json_set_number(page, "field", (double)(standings.count - standings.retired_count));
        json_set_flag(page, "duel", tournament->seats > 1);
        json_set(page, "opponents", list_opponents(db, &standings, version_id, own));
    }
    standings_free(&standings);
    return ok;
}

/* The latest in which its games count, or else the latest in which it played, if there is one. */
static bool load_latest(struct db *db, const cJSON *page, struct tournament *tournament,
                        struct error *error)
{
    const cJSON *latest = json_get(page, "appearances")->child;
    char *name = latest ? alloc_text(json_text(latest, "tournament"))
                        : bot_history_last_tournament(db, json_integer(page, "id"));
    bool ok = !*name || tournament_load(db, name, tournament, error);
    free(name);
    return ok;
}

/* Loads the tournament, unless it was given. A version that has not played is left without one. */
static bool add_tournament(struct db *db, cJSON *page, struct tournament *tournament,
                           struct error *error)
{
    if (!tournament->id && !load_latest(db, page, tournament, error))
        return false;
    json_set_text(page, "tournament", tournament->name);
    return !tournament->id
           || (add_standing(db, page, tournament, error)
               && add_notable_games(db, page, tournament, error)
               && page_add(page, "weak_spots",
                           weak_spots_of_version(db, tournament, json_integer(page, "id")))
               && page_add(page, "thinking",
                           bot_history_thinking(db, json_integer(page, "id"), tournament->id,
                                                TIMED_GAMES)));
}

static void add_history(struct db *db, cJSON *page)
{
    json_set(
        page, "versions",
        appearances_by_version(db, json_text(page, "game"), json_text(page, "bot"), MOST_VERSIONS));
    json_set(page, "appearances",
             appearances_of_version(db, json_integer(page, "id"), MOST_APPEARANCES));
}

static bool is_live(const cJSON *appearance)
{
    const char *kind = json_text(appearance, "kind");
    return text_equal(kind, "event") || text_equal(kind, "remote");
}

/* Adds `changed_options`, except in live play, whose games each have their own. */
static bool add_options(const cJSON *page, cJSON *appearance, struct error *error)
{
    if (!cJSON_IsObject(appearance) || is_live(appearance))
        return true;
    json_set_text(appearance, "game", json_text(page, "game"));
    return page_describe_game(appearance, error);
}

/* A share of points depends on the opponents, and a score on the options. */
static bool on_equal_terms(const cJSON *one, const cJSON *other)
{
    bool together = text_equal(json_text(one, "tournament"), json_text(other, "tournament"));
    if (json_flag(one, "duel"))
        return together;
    if (is_live(one) || is_live(other))
        return together && json_integer(one, "round") == json_integer(other, "round");
    return cJSON_Compare(json_get(one, "changed_options"), json_get(other, "changed_options"),
                         true);
}

/* Draws the versions that can be set beside this one, or beside the newest that has played. */
static bool plot_versions(cJSON *page, struct error *error)
{
    cJSON *row, *versions = json_get(page, "versions");
    const cJSON *reference = NULL;
    cJSON_ArrayForEach (row, versions) {
        cJSON *latest = json_get(row, "latest");
        bool current = json_integer(row, "version_id") == json_integer(page, "id");
        json_set_flag(row, "current", current);
        if (!add_options(page, latest, error))
            return false;
        if (cJSON_IsObject(latest) && (current || !reference))
            reference = latest;
    }
    cJSON_ArrayForEach (row, versions)
        if (on_equal_terms(json_get(row, "latest"), reference))
            json_set(row, "drawn", cJSON_Duplicate(json_get(row, "latest"), true));
    if (reference) /* it may be of another version, if this one has not played */
        json_set_flag(page, "duel", json_flag(reference, "duel"));
    json_set_flag(page, "in_elo", json_flag(reference, "elo"));
    plot_intervals(page, versions, "drawn");
    return true;
}

static bool add_view(struct db *db, cJSON *page, const struct tournament *tournament,
                     struct error *error)
{
    static const char *const lists[] = {"worst", "best", "faults"};
    for (size_t i = 0; i < COUNT(lists); i++)
        if (!page_arrange_games(db, json_get(page, lists[i]), error))
            return false;
    json_set_text(page, "worst_sort", selection_sort_name(game_order_by_merit(tournament, false)));
    json_set_text(page, "best_sort", selection_sort_name(game_order_by_merit(tournament, true)));
    page_describe_seats(page, tournament);
    cJSON *row, *appearances = json_get(page, "appearances");
    cJSON_ArrayForEach (row, appearances) {
        json_set_flag(row, "left_out",
                      totals_leave_out_duels(db, json_integer(row, "tournament_id")));
        if (!add_options(page, row, error))
            return false;
    }
    if (cJSON_IsObject(json_get(page, "standing"))) {
        json_set_flag(page, "left_out", totals_leave_out_duels(db, tournament->id));
        json_set_text(page, "rating_title",
                      tournament_is_event(tournament)    ? "Score"
                      : tournament_is_remote(tournament) ? "Points gained"
                                                         : "Mean score");
    }
    return plot_versions(page, error);
}

cJSON *query_bot(const struct request *request, struct error *error)
{
    struct tournament tournament = {0};
    const char *name = request_parameter(request, "tournament");
    if (name && !tournament_load(request->db, name, &tournament, error))
        return NULL;
    cJSON *page = choose_version(request, &tournament, error);
    if (page)
        add_history(request->db, page);
    bool ok = page && add_tournament(request->db, page, &tournament, error)
              && (request->api || add_view(request->db, page, &tournament, error));
    tournament_free(&tournament);
    return json_keep_if(ok, page);
}
