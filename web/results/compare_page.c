#include "web/results/compare_page.h"

#include "base/format.h"
#include "base/text.h"
#include "db/queries/bot_history.h"
#include "db/queries/game_details.h"
#include "db/queries/totals.h"
#include "runner/standings/comparison_report.h"
#include "runner/standings/head_to_head.h"
#include "web/results/page_data.h"
#include "web/results/plot.h"

#include <inttypes.h>
#include <stdlib.h>

enum { LISTED_TOURNAMENTS = 20 };

/* If several games have a bot of that name, `game` decides, or else the other side's game. */
static bool find_sides(const struct request *request, const char *a, const char *b, cJSON *page,
                       struct error *error)
{
    const char *game = request_parameter(request, "game");
    if (!a || !b)
        return fail_usage(error, "name two bots, as in /compare?a=my@2&b=my@1");
    cJSON *as = bot_history_find_versions(request->db, a, game, error), *first, *second = NULL;
    cJSON *bs = as ? bot_history_find_versions(request->db, b, game, error) : NULL;
    for (first = bs ? as->child : NULL; first; first = first->next)
        if ((second = page_find(bs, "game", json_get(first, "game"))))
            break;
    bool ok = bs && (second || fail_usage(error, "'%s' and '%s' play different games", a, b));
    if (ok && json_integer(first, "id") == json_integer(second, "id"))
        ok = fail_usage(error, "'%s' and '%s' are the same version", a, b);
    if (ok) {
        json_set_text(page, "game", json_text(first, "game"));
        json_set(page, "a", cJSON_Duplicate(first, true));
        json_set(page, "b", cJSON_Duplicate(second, true));
    }
    cJSON_Delete(as);
    cJSON_Delete(bs);
    return ok;
}

static bool choose_source(const struct request *request, const cJSON *sources, cJSON **source,
                          struct error *error)
{
    const char *a_name = request_parameter(request, "tournament");
    const char *b_name = request_parameter(request, "b_tournament");
    for (*source = sources->child; *source && a_name; *source = (*source)->next)
        if (text_equal(json_text(*source, "a_tournament"), a_name)
            && text_equal(json_text(*source, "b_tournament"), b_name ? b_name : a_name))
            return true;
    return !a_name || fail_not_found(error, "they share no games in '%s'", a_name);
}

static bool is_comparison(const cJSON *source)
{
    return text_equal(json_text(source, "kind"), "comparison");
}

static bool add_verdict(struct db *db, cJSON *page, const cJSON *source, struct error *error)
{
    if (!is_comparison(source))
        return page_add(page, "comparison", cJSON_CreateNull());
    struct tournament tournament;
    bool ok = tournament_load(db, json_text(source, "a_tournament"), &tournament, error)
              && page_add(page, "comparison", comparison_report(db, &tournament, error));
    tournament_free(&tournament);
    return ok;
}

/* A solo seed's two games, to be played side by side. */
static bool add_replays(struct db *db, cJSON *page, const cJSON *shown, struct error *error)
{
    static const char *const keys[] = {"game", "other_game"};
    cJSON *replays = cJSON_AddArrayToObject(page, "replays");
    bool playable = true;
    for (size_t i = 0; i < COUNT(keys); i++) {
        cJSON *game = game_details(db, json_integer(shown, keys[i]), error);
        if (!game)
            return false;
        playable = playable && json_flag(game, "has_replay");
        json_set_flag(page, "refereed", json_flag(game, "refereed"));
        cJSON_AddItemToArray(replays, game);
    }
    return playable || page_add(page, "replays", cJSON_CreateArray());
}

static bool add_view(struct db *db, cJSON *page, const cJSON *source, struct error *error)
{
    cJSON *shared = json_get(page, "shared"), *rows = cJSON_AddArrayToObject(page, "gap");
    cJSON *gap = json_add_object(rows);
    json_set_number(gap, "low", json_number_or_nan(shared, "low"));
    json_set_number(gap, "rating", json_number_or_nan(shared, "difference"));
    json_set_number(gap, "high", json_number_or_nan(shared, "high"));
    json_set_flag(page, "told_apart",
                  json_number(shared, "low") > 0 || json_number(shared, "high") < 0);
    json_set_flag(page, "ahead", json_number(shared, "difference") > 0);
    /* A verdict heads the page only if it is about `a`, on these very games. */
    bool has_own_verdict = is_comparison(source) && !json_flag(source, "reversed");
    json_set_flag(page, "has_own_verdict", has_own_verdict);
    json_set_flag(page, "shows_results", !has_own_verdict || json_get(shared, "by_seed")->child);
    json_set_flag(page, "met", json_flag(source, "duel") && !json_flag(source, "pool"));
    plot_intervals(page, rows, NULL);
    const cJSON *shown = json_get(shared, "shown");
    return json_flag(source, "duel") || text_equal(json_text(source, "kind"), "remote")
           || !cJSON_IsObject(shown) || add_replays(db, page, shown, error);
}

/* A source is a tournament, or a pair of them, in which both bots played the same seeds; the JSON
 * calls it a `ground`. Scores under different options cannot be pooled, so the page shows each
 * source's options. */
static bool describe_sources(cJSON *sources, cJSON *chosen, struct error *error)
{
    bool ok = page_describe_game(chosen, error);
    for (cJSON *source = sources->child; ok && source; source = source->next) {
        json_set_flag(source, "current",
                      json_integer(source, "a_id") == json_integer(chosen, "a_id")
                          && json_integer(source, "b_id") == json_integer(chosen, "b_id"));
        ok = page_describe_game(source, error);
    }
    return ok;
}

static bool add_results(const struct request *request, int64_t a, int64_t b, const cJSON *source,
                        cJSON *page, struct error *error)
{
    const char *typed = request_parameter(request, "seed");
    uint64_t seed = 0;
    int64_t game_id = 0;
    if ((typed && !page_read_seed(typed, &seed, error))
        || !request_integer(request, "game_id", 1, INT64_MAX, &game_id, error))
        return false;
    struct short_text stored = format_short("%" PRIu64, seed);
    struct seed_choice choice = {game_id, typed ? stored.text : NULL};
    return page_add(page, "shared", head_to_head(request->db, a, b, source, choice, error));
}

static bool add_shared(const struct request *request, cJSON *page, struct error *error)
{
    struct db *db = request->db;
    int64_t a = json_integer(json_get(page, "a"), "id"),
            b = json_integer(json_get(page, "b"), "id");
    cJSON *sources = comparisons_sources(db, a, b), *source;
    json_set(page, "grounds", sources);
    if (!choose_source(request, sources, &source, error)
        || !add_verdict(db, page, is_comparison(source) ? source : sources->child, error))
        return false;
    json_set(page, "ground", cJSON_Duplicate(source, true));
    if (!source && !request->api)
        json_set_flag(page, "left_out", totals_leave_out_duels(db, 0));
    if (!source)
        return page_add(page, "shared", cJSON_CreateNull());
    bool ok = add_results(request, a, b, source, page, error)
              && (request->api || add_view(db, page, source, error));
    while (page_trim(sources, LISTED_TOURNAMENTS))
        continue;
    return ok && (request->api || describe_sources(sources, json_get(page, "ground"), error));
}

cJSON *query_compare(const struct request *request, struct error *error)
{
    cJSON *page = cJSON_CreateObject();
    char *a = page_read_name(request->db, &request->parameters, "a", spelling_of_bot);
    char *b = page_read_name(request->db, &request->parameters, "b", spelling_of_bot);
    bool ok = find_sides(request, a, b, page, error) && add_shared(request, page, error);
    free(a);
    free(b);
    return json_keep_if(ok, page);
}

cJSON *query_compare_form(const struct request *request, struct error *error)
{
    (void)error;
    cJSON *page = cJSON_CreateObject(), *typed = cJSON_AddObjectToObject(page, "typed");
    json_set_text(typed, "a", request_parameter(request, "a"));
    json_set_text(typed, "b", request_parameter(request, "b"));
    json_set(page, "bots", page_suggest_bots(request->db));
    return page;
}
