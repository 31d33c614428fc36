#include "web/ladder/player_results.h"

#include "base/text.h"
#include "db/queries/ladder_results.h"
#include "db/tables/ladder_finals.h"
#include "db/tables/ladders.h"
#include "runner/standings/ladder_result.h"
#include "runner/standings/standings.h"
#include "web/ladder/ladder_site.h"
#include "web/results/ladder_view.h"
#include "web/results/page_data.h"

#include <inttypes.h>

enum { SHOWN_GAMES = 10, SHOWN_FAULTS = 5, MOST_LISTED_GAMES = 200 };

static void set_rating(cJSON *row, struct estimate rating)
{
    json_set_number(row, "rating", rating.value);
    json_set_number(row, "low", rating.low);
    json_set_number(row, "high", rating.high);
    json_set_number(row, "margin", (rating.high - rating.low) / 2);
}

static void add_results_against(const struct standing *rival, const cJSON *met, cJSON *row)
{
    static const char *const outcomes[] = {"wins", "draws", "losses", NULL};
    const cJSON *now = NULL;
    json_set(row, "earlier", NULL);
    for (const cJSON *sums = met->child; sums; sums = sums->next) {
        int64_t playing_id = json_integer(sums, "playing_id");
        if (playing_id == rival->version_id) {
            now = sums;
        } else if (playing_id == 0 && text_equal(json_text(sums, "bot"), rival->name)) {
            json_set(row, "earlier", cJSON_CreateObject());
            page_copy_members(json_get(row, "earlier"), sums, outcomes);
        }
    }
    json_set_flag(row, "has_met", now);
    for (const char *const *key = outcomes; *key; key++)
        json_set_number(row, *key, json_number(now, *key));
}

/* Every version that plays, best first, with the shown version's results against it. */
static void add_rivals(struct db *db, const struct standings *standings, const cJSON *shown,
                       cJSON *page)
{
    int64_t shown_id = json_integer(shown, "version_id");
    bool is_solo = standings->tournament->seats == 1;
    cJSON *met = is_solo ? NULL : ladder_results_by_rival(db, standings->tournament->id, shown_id);
    cJSON *rows = cJSON_AddArrayToObject(page, "rivals");
    for (size_t i = 0; i < standings->count - standings->retired_count; i++) {
        const struct standing *bot = &standings->bots[i];
        cJSON *row = json_add_object(rows);
        page_copy_members(
            row, bot->row,
            (const char *const[]){"bot", "version", "house", "rank", "provisional", NULL});
        json_set_text(row, "other_name", ladder_view_other_name(bot->row));
        set_rating(row, bot->rating);
        json_set_flag(row, "is_shown", bot->version_id == shown_id);
        double gap = json_number_or_nan(shown, "rating") - bot->rating.value;
        json_set_number(row, "lead",
                        is_solo && tournament_lower_is_better(standings->tournament) ? -gap : gap);
        if (!is_solo)
            add_results_against(bot, met, row);
    }
    cJSON_Delete(met);
}

/* A `limit` of 0 gives each list its usual length. */
static void add_games(struct db *db, int64_t ladder_id, const cJSON *version, int limit,
                      cJSON *page)
{
    int64_t id = json_integer(version, "version_id");
    int games = limit ? limit : SHOWN_GAMES, faults = limit ? limit : SHOWN_FAULTS;
    json_set(page, "games", ladder_results_games(db, ladder_id, id, RESULTS_LATEST, games));
    json_set(page, "losses", ladder_results_games(db, ladder_id, id, RESULTS_LOST, games));
    json_set(page, "faults",
             json_integer(version, "faults")
                 ? ladder_results_games(db, ladder_id, id, RESULTS_FAULTY, faults)
                 : cJSON_CreateArray());
    bool has_more = games < MOST_LISTED_GAMES && json_integer(version, "games") > games;
    json_set_number(page, "longer_limit", has_more ? MOST_LISTED_GAMES : NAN);
}

/* The final's own pages are public, so only this one leads to its replays with the bot's log. */
static bool add_final(struct db *db, const struct tournament *ladder, int limit, cJSON *page,
                      struct error *error)
{
    struct ladder_final final;
    if (!ladder_final_load(db, ladder->id, &final, error)
        || !page_add(page, "final", ladder_result_describe(db, ladder, error)))
        return false;
    const cJSON *id = json_get(json_get(page, "shown"), "version_id");
    cJSON *place = page_find(json_get(json_get(page, "final"), "places"), "version_id", id);
    json_set_number(page, "place", json_number_or_nan(place, "rank"));
    if (place)
        json_set_flag(place, "is_shown", true);
    json_set(page, "final_losses",
             json_flag(place, "in_final")
                 ? ladder_results_games(db, final.id, json_integer(place, "version_id"),
                                        RESULTS_LOST, limit ? limit : SHOWN_GAMES)
                 : cJSON_CreateArray());
    return true;
}

static void finish_version(const struct standings *standings, cJSON *version)
{
    const struct standing *bot = standings_find(standings, json_integer(version, "version_id"));
    set_rating(version, bot ? bot->rating : NO_ESTIMATE);
    json_set_number(version, "rank", bot && bot->ranked ? (double)bot->rank : NAN);
    json_set_flag(version, "is_being_placed", bot && bot->provisional && !bot->retired);
    if (standings->tournament->seats <= 2)
        json_set(version, "mean_place", NULL);
}

/* Shows the version with that `number`, or for 0 the one that was entered last. */
static bool add_versions(struct db *db, const struct tournament *ladder, size_t player,
                         int64_t number, cJSON *page, struct error *error)
{
    int64_t last_id = ladder_results_last_entered(db, ladder->id, player);
    cJSON *shown = NULL, *version, *versions = ladder_results_versions(db, ladder->id, player);
    json_set(page, "versions", versions);
    struct standings standings;
    bool ok = standings_load_playing_and(db, ladder, versions, &standings, error);
    cJSON_ArrayForEach (version, versions) {
        int64_t id = json_integer(version, "version_id");
        finish_version(&standings, version);
        if (number ? json_integer(version, "version") == number : id == last_id)
            shown = version;
    }
    json_set_number(page, "placement_games", LADDER_PLACEMENT_GAMES);
    json_set(page, "shown", cJSON_Duplicate(shown, true));
    add_rivals(db, &standings, shown, page);
    standings_free(&standings);
    return ok
           && (shown || !number
               || fail_usage(error, "this player has no version '%" PRId64 "'", number));
}

bool view_player_results(struct db *db, const struct page_call *call, struct error *error)
{
    const struct tournament *ladder = request_ladder(call->request);
    cJSON *page = call->page;
    int64_t number = 0, limit = 0;
    if (!request_integer(call->request, "version", 1, INT32_MAX, &number, error)
        || !request_integer(call->request, "limit", 1, MOST_LISTED_GAMES, &limit, error)
        || !add_versions(db, ladder, call->player, number, page, error))
        return false;
    add_games(db, ladder->id, json_get(page, "shown"), (int)limit, page);
    return !json_flag(json_get(page, "ladder"), "has_ended")
           || add_final(db, ladder, (int)limit, page, error);
}
