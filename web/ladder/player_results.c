#include "web/ladder/player_results.h"

#include "base/text.h"
#include "db/queries/ladder_results.h"
#include "db/tables/ladders.h"
#include "runner/standings/standings.h"

#include <inttypes.h>

enum { SHOWN_GAMES = 10, SHOWN_FAULTS = 5 };

static void copy_members(cJSON *to, const cJSON *from, const char *const *keys)
{
    for (; *keys; keys++)
        json_set(to, *keys, cJSON_Duplicate(json_get(from, *keys), true));
}

static void set_rating(cJSON *row, struct estimate rating)
{
    json_set_number(row, "rating", rating.value);
    json_set_number(row, "low", rating.low);
    json_set_number(row, "high", rating.high);
    json_set_number(row, "margin", (rating.high - rating.low) / 2);
}

static const struct standing *find_standing(const struct standings *standings, int64_t version_id)
{
    for (size_t i = 0; i < standings->count; i++)
        if (standings->bots[i].version_id == version_id)
            return &standings->bots[i];
    return NULL;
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
            copy_members(json_get(row, "earlier"), sums, outcomes);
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
        copy_members(row, bot->row,
                     (const char *const[]){"bot", "version", "house", "rank", "provisional", NULL});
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

static void add_games(struct db *db, int64_t ladder_id, const cJSON *version, cJSON *page)
{
    int64_t id = json_integer(version, "version_id");
    json_set(page, "games", ladder_results_games(db, ladder_id, id, RESULTS_LATEST, SHOWN_GAMES));
    json_set(page, "losses", ladder_results_games(db, ladder_id, id, RESULTS_LOST, SHOWN_GAMES));
    json_set(page, "faults",
             json_integer(version, "faults")
                 ? ladder_results_games(db, ladder_id, id, RESULTS_FAULTY, SHOWN_FAULTS)
                 : cJSON_CreateArray());
}

static void finish_version(const struct standings *standings, cJSON *version)
{
    const struct standing *bot = find_standing(standings, json_integer(version, "version_id"));
    set_rating(version, bot ? bot->rating : NO_ESTIMATE);
    json_set_number(version, "rank", bot && bot->ranked ? (double)bot->rank : NAN);
    json_set_flag(version, "is_being_placed", bot && bot->provisional && !bot->retired);
    if (standings->tournament->seats <= 2)
        json_set(version, "mean_place", NULL);
}

bool view_player_results(struct db *db, const struct tournament *ladder, size_t player,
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
    add_games(db, ladder->id, shown, page);
    standings_free(&standings);
    return ok
           && (shown || !number
               || fail_usage(error, "this player has no version '%" PRId64 "'", number));
}
